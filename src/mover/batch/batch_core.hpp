#pragma once

#include <bit>

#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "mover/batch/batch_log.hpp"
#include "mover/batch/memo.hpp"
#include "mover/mover_step.hpp"
#include "mover/reports.hpp"

namespace surefoot::detail {

enum class Half : uint8_t { walk, ride };

/// A character whose capsule is a surface of the world.
struct Solid {
    uint32_t row = 0;
    SurfaceId capsule = SurfaceId::none;
    uint64_t owner = 0;
    Vec3 start;  ///< Of the half that it has `stepped` in.
    bool stepped = false;
    bool isRedone = false;
    bool walked = false;           ///< Of its own accord, and not only to part from others.
    uintptr_t surfaceAddress = 0;  ///< Where its capsule last was in memory, only to prefetch it.
    uintptr_t motionAddress = 0;
};

/// Owners are ordered by their lower half first, so that a scene's nodes are ordered by their index.
inline uint64_t rankOf(uint64_t owner) { return std::rotl(owner, 32); }

struct LoggedContact {
    MoverContact contact;
    Vec3 wantedVelocity;
};

/// What a batch keeps from call to call, so as not to allocate. `Saved` is all that a half can change of one row.
template <class Saved>
struct BatchWorkspace {
    static constexpr uint32_t notSolid = UINT32_MAX;

    BatchWorkspace(Simd itsSimd, FastPaths itsFastPaths) : simd(itsSimd), fastPaths(itsFastPaths) {}

    void prepare(size_t workers) {
        while (scratch.size() < workers) scratch.emplace_back(simd);
        contacts.prepare(workers);
        impulses.prepare(workers);
    }
    /// Call it once `solids` has been filled.
    void indexSolids(size_t rowCount) {
        std::ranges::sort(solids, {}, [](const Solid& solid) { return std::pair(rankOf(solid.owner), solid.row); });
        solidOfRow.assign(solids.empty() ? 0 : rowCount, notSolid);
        for (uint32_t i = 0; i < solids.size(); ++i) solidOfRow[solids[i].row] = i;
        before.resize(solids.size());
    }
    [[nodiscard]] uint32_t solidOf(uint32_t row) const { return solids.empty() ? notSolid : solidOfRow[row]; }

    Simd simd;
    FastPaths fastPaths;
    std::vector<MoverScratch> scratch;
    BatchLog<LoggedContact> contacts;
    BatchLog<BodyImpulse> impulses;
    std::vector<Solid> solids;
    std::vector<uint32_t> solidOfRow;
    std::vector<Saved> before;  ///< By solid.
};

/// Takes one half of a step for many characters. `Rows` says where they are kept:
///
///     size(), mover(row), state(row), memo(row), self(row)
///     takesPart(worker, row)       false leaves the row to `runOn`, or out
///     isUnchanged(row)             whether its state, input and mover are as when `noteRest(row)` was last called
///     catchUp(row)                 brings its state up to date with whatever else has moved it
///     open(row, half)              before its half: gives its `input`, and whether it `mayRest`
///     ownInput(row)                its input, if `open` would give that as it is; otherwise null
///     closePlainly(worker, row, report)    in place of `open` and `close`, for a walk on a fast path
///     prefetchRow(row)             starts loading its state and input
///     noteRider()                  some row may need to ride, even if nothing in the world can move
///     close(worker, row, half, opened, report)
///     save(row), restore(row, saved), forget(isRow), flush()    for taking a half again
///     place(solid), setMotion(solid, motion)    for its capsule, on one thread; the second gives its surface, or null
///
/// All characters move at once, each clear of where the others were. Two solid ones can therefore collide only by both
/// moving into the same free space. Of such a pair the later one is put back, which is certain to be clear, and moves
/// again against where the others are now.
template <class Rows, Half half>
class BatchHalf {
public:
    using Workspace = BatchWorkspace<typename Rows::Saved>;

    BatchHalf(const Rows& rows, Workspace& workspace, const CollisionWorld& world, const GeometrySource* source,
              double dt, Executor* executor)
        : rows_(rows),
          workspace_(workspace),
          world_(world),
          store_(world.store()),
          source_(source),
          dt_(dt),
          executor_(executor) {
        store_.changes().watch();
        workspace.prepare(workerCount(executor));
        // Among a few props it is quicker to weigh them all than for each character to look for a heavy one.
        if (half == Half::ride && workspace.fastPaths == FastPaths::on)
            leastInverseMass_ = store_.moving().leastInverseMass(rows.size());
    }

    /// Steps every row that takes part and is not at rest.
    void run() const {
        if constexpr (half == Half::walk) tellMotions();
        forEachBatch(executor_, rows_.size(), rowsInABatch, [&](size_t worker, size_t first, size_t end) {
            if (half == Half::walk && rows_.size() > largeCrowd) touchPages(first, end);
            bool hasRiders = false;
            for (auto row = static_cast<uint32_t>(first); row < end; ++row) {
                if (half == Half::ride && row + rowsAhead < end) prefetchPlace(row + rowsAhead);
                if (!rows_.takesPart(worker, row)) continue;
                if (needsStep(worker, row)) {
                    if (half == Half::walk) prefetchAfter(row, end);
                    stepFirst(worker, row);
                }
                hasRiders = hasRiders || rows_.memo(row).rides;
            }
            if (hasRiders) rows_.noteRider();
        });
    }

    /// Steps further rows, given in rising order.
    void runOn(std::span<const uint32_t> listed) const {
        flush();
        forEachBatch(executor_, listed.size(), rowsInABatch, [&](size_t worker, size_t first, size_t end) {
            for (const uint32_t row : listed.subspan(first, end - first)) {
                if constexpr (half == Half::ride) rows_.catchUp(row);
                if (half == Half::walk || mayBeMoved(worker, row)) stepFirst(worker, row);
            }
        });
    }

    /// Moves the capsules of those that were stepped, and settles their collisions.
    void settleSolids() const {
        std::vector<Solid>& solids = workspace_.solids;
        if (solids.empty()) return;
        for (size_t i = 0; i < solids.size(); ++i) {
            if (!solids[i].stepped) continue;
            if (i + rowsAhead < solids.size()) {
                prefetchLine(&rows_.state(solids[i + rowsAhead].row).groundVelocity);
                prefetchSurface(solids[i + rowsAhead]);
            }
            rows_.place(solids[i]);
        }
        forEachBatch(executor_, solids.size(), 4 * rowsInABatch, [&](size_t /*worker*/, size_t first, size_t end) {
            for (size_t i = first; i < end; ++i) {
                if (half == Half::walk && i + rowsAhead < end) {
                    prefetchPlace(solids[i + rowsAhead].row);
                    prefetchAt<sizeof(SurfaceDef)>(solids[i + rowsAhead].surfaceAddress);
                }
                solids[i].isRedone = solids[i].stepped && mustMoveAgain(i);
            }
        });

        const auto isRedone = [&](uint32_t row) {
            return workspace_.solidOf(row) != Workspace::notSolid && solids[workspace_.solidOf(row)].isRedone;
        };
        workspace_.contacts.forget(isRedone);
        workspace_.impulses.forget(isRedone);
        rows_.forget(isRedone);
        for (size_t i = 0; i < solids.size(); ++i) {
            if (!solids[i].isRedone) continue;
            rows_.restore(solids[i].row, workspace_.before[i]);
            rows_.place(solids[i]);
        }
        uint32_t lastRow = 0;
        for (Solid& solid : solids) {
            solid.stepped = false;
            if (!solid.isRedone) continue;
            // Ranks mostly rise with rows, but not always.
            if (solid.row < std::exchange(lastRow, solid.row)) flush();
            step(0, solid.row);
            if (rows_.memo(solid.row).rides) rows_.noteRider();
            rows_.place(solid);
        }
    }

private:
    static constexpr size_t rowsInABatch = 64;
    static constexpr uint32_t rowsAhead = 8;
    /// More than this walk on more pages of memory than a processor keeps the addresses of.
    static constexpr size_t largeCrowd = 4096;

    [[nodiscard]] Surroundings surroundingsOf(uint32_t row) const {
        Surroundings surroundings(world_, rows_.self(row));
        surroundings.source = source_;
        return surroundings;
    }

    void flush() const {
        workspace_.contacts.flush();
        workspace_.impulses.flush();
        rows_.flush();
    }

    [[nodiscard]] bool isAtRest(uint32_t row, Rest least) const {
        return source_ == nullptr && rows_.memo(row).isAtRest(least, store_.changes()) && rows_.isUnchanged(row);
    }

    [[nodiscard]] bool mayBeMoved(size_t worker, uint32_t row) const {
        const Mover& mover = rows_.mover(row);
        const MoverState& state = rows_.state(row);
        if (source_ != nullptr)
            return MoverStep(mover, surroundingsOf(row), workspace_.scratch[worker]).mayBeMoved(state, dt_);
        const bool outweighsAll = mover.push().pushDynamics && leastInverseMass_ * mover.push().pushMass > 1;
        if (outweighsAll && !state.riding && state.pressNormal == Vec3{}) return false;
        return MoverStep::mayBeMoved(mover, state, surroundingsOf(row));
    }

    [[nodiscard]] bool needsStep(size_t worker, uint32_t row) const {
        if constexpr (half == Half::walk) return !isAtRest(row, Rest::walking);
        if (isAtRest(row, Rest::walkingAndRiding)) return false;
        rows_.catchUp(row);
        if (mayBeMoved(worker, row)) return true;
        if (isAtRest(row, Rest::walking)) rows_.memo(row).rest = Rest::walkingAndRiding;
        return false;
    }

    /// Lets others follow each solid character at its own speed, and give way to it by its mass.
    void tellMotions() const {
        std::vector<Solid>& solids = workspace_.solids;
        for (size_t i = 0; i < solids.size(); ++i) {
            Solid& solid = solids[i];
            if (isAtRest(solid.row, Rest::walking)) continue;
            if (i + rowsAhead < solids.size()) {
                const uint32_t later = solids[i + rowsAhead].row;
                prefetchPlace(later);
                prefetchLine(&rows_.state(later).momentum);
                prefetchLine(&rows_.state(later).groundVelocity);
                prefetchLine(&rows_.state(later).instantVelocity);
                prefetchSurface(solids[i + rowsAhead]);
                prefetchAt<sizeof(KnownMotion)>(solids[i + rowsAhead].motionAddress);
            }
            const MoverState& state = rows_.state(solid.row);
            const Vec3 velocity = state.velocity() + (state.grounded ? state.groundVelocity : Vec3{});
            const Surface* surface =
                rows_.setMotion(solid, {.linearVelocity = isFinite(velocity) ? velocity : Vec3{},
                                        .inverseMass = 1 / rows_.mover(solid.row).push().pushMass});
            if (surface == nullptr) continue;
            solid.surfaceAddress = reinterpret_cast<uintptr_t>(surface);
            solid.motionAddress = reinterpret_cast<uintptr_t>(surface->motion.get());
        }
    }

    [[nodiscard]] bool mustMoveAgain(size_t index) const {
        const Solid& solid = workspace_.solids[index];
        const MoverState& state = rows_.state(solid.row);
        if constexpr (half == Half::ride) {
            // One that stands on another has been carried before that one was.
            const Surface* ground = state.riding ? store_.find(state.ground) : nullptr;
            return ground != nullptr && ground->def.kind == SurfaceKind::character &&
                   ground->def.pose.position != state.groundPose.position;
        }
        return state.position != solid.start &&
               MoverStep::intrudes(rows_.mover(solid.row), state, surroundingsOf(solid.row),
                                   [&](uint64_t other) { return solid.walked && rankOf(other) < rankOf(solid.owner); });
    }

    void stepFirst(size_t worker, uint32_t row) const {
        if constexpr (half == Half::walk) rows_.catchUp(row);
        if (const uint32_t solid = workspace_.solidOf(row); solid != Workspace::notSolid) {
            workspace_.before[solid] = rows_.save(row);
            workspace_.solids[solid].start = rows_.state(row).position;
            workspace_.solids[solid].stepped = true;
        }
        if (half == Half::ride || !(standStill(worker, row) || stride(worker, row))) step(worker, row);
    }

    void noteWalked(uint32_t row, bool walked) const {
        if (const uint32_t solid = workspace_.solidOf(row); solid != Workspace::notSolid)
            workspace_.solids[solid].walked = walked;
    }

    [[nodiscard]] bool standStill(size_t worker, uint32_t row) const {
        Memo& memo = rows_.memo(row);
        if (!memo.standsStill) return false;
        if (source_ != nullptr || workspace_.fastPaths == FastPaths::off ||
            store_.changes().changedSince(memo.changeCount, memo.watched) || !rows_.isUnchanged(row)) {
            memo.endStandstill();
            return false;
        }
        const Standstill& last = memo.standstill;
        noteWalked(row, true);
        rows_.closePlainly(worker, row, {.slides = last.slides, .wantedVelocity = last.wantedVelocity});
        for (const MoverContact& contact : std::span(last.contacts).first(last.contactCount))
            workspace_.contacts.add(worker, row, {contact, last.wantedVelocity});
        return true;
    }

    [[nodiscard]] bool stride(size_t worker, uint32_t row) const {
        Memo& memo = rows_.memo(row);
        const MoverInput* input = rows_.ownInput(row);
        // Only the general path finds out whether an idle character has come to rest.
        if (workspace_.fastPaths == FastPaths::off || memo.wasHindered || input == nullptr ||
            (input->forward == 0 && input->right == 0))
            return false;
        memo.face(input->yaw);
        MoverReport report;
        const MoverStep mover(rows_.mover(row), surroundingsOf(row), workspace_.scratch[worker], &memo.hints);
        if (!mover.stride(rows_.state(row), *input, memo.heading, dt_, report)) return false;
        memo.rest = Rest::none;
        memo.rides = false;
        noteWalked(row, true);
        rows_.closePlainly(worker, row, report);
        return true;
    }

    void step(size_t worker, uint32_t row) const {
        Memo& memo = rows_.memo(row);
        MoverState& state = rows_.state(row);
        memo.endStandstill();
        const MoverStep mover(rows_.mover(row), surroundingsOf(row), workspace_.scratch[worker], &memo.hints);
        const bool hasWalkedAtRest = half == Half::ride && isAtRest(row, Rest::walking);
        memo.rest = Rest::none;
        const auto opened = rows_.open(row, half);
        noteWalked(row, !isIdle(opened.input) || state.velocity() != Vec3{});
        const Vec3 start = state.position;
        MoverReport report;
        const auto take = [&] {
            if constexpr (half == Half::walk) {
                memo.face(opened.input.yaw);
                mover.walk(state, opened.input, memo.heading, dt_, report);
            } else {
                mover.ride(state, dt_, report);
            }
            rows_.close(worker, row, half, opened, report);
        };
        if (!opened.mayRest || !(half == Half::walk ? isIdle(opened.input) || memo.wasStopped : hasWalkedAtRest)) {
            take();
        } else {
            const MoverState before = state;
            take();
            const bool isSame = state == before;
            if (half == Half::ride || isIdle(opened.input)) {
                if (isSame && !isEventful(report)) comeToRest(row, mover);
            } else if (isSame && isStandstill(row, opened.input, report)) {
                watch(row, patchSeenBy(row, mover));
                memo.startStandstill(report);
            }
        }
        memo.wasStopped = half == Half::walk && !report.contacts.empty() && state.position == start;
        memo.rides = state.riding || state.pressNormal != Vec3{};
        if constexpr (half == Half::walk) memo.wasHindered = !report.contacts.empty();
        for (const MoverContact& contact : report.contacts)
            workspace_.contacts.add(worker, row, {contact, report.wantedVelocity});
        for (const BodyImpulse& impulse : report.impulses) workspace_.impulses.add(worker, row, impulse);
    }

    /// Whether it holds nothing that a step uses up.
    static bool isLasting(const MoverInput& input) {
        return !input.jump && input.displacement == Vec3{} && input.launch == Vec3{};
    }
    static bool isIdle(const MoverInput& input) { return input.forward == 0 && input.right == 0 && isLasting(input); }

    /// For a walk that has left the state as it was.
    [[nodiscard]] bool isStandstill(uint32_t row, const MoverInput& input, MoverReport report) const {
        const MoverState& state = rows_.state(row);
        const auto isOnLevel = [&](const MoverContact& contact) {
            const Surface* surface = store_.find(contact.surface);
            return surface != nullptr && surface->def.kind == SurfaceKind::fixed;
        };
        // The velocities of other characters change without notice, and one that shoves them heeds those.
        if (workspace_.fastPaths == FastPaths::off || source_ != nullptr || !isLasting(input) || state.riding ||
            state.pressNormal != Vec3{} || state.frame != Quat{} || rows_.mover(row).push().characterPush > 0 ||
            report.contacts.size() > Standstill{}.contacts.size() || !std::ranges::all_of(report.contacts, isOnLevel))
            return false;
        report.contacts = {};
        report.wantedVelocity = {};
        report.slides = 0;
        return !isEventful(report) && !report.modeChanged;
    }

    [[nodiscard]] ChangeGrid::Patch patchSeenBy(uint32_t row, const MoverStep& mover) const {
        const MoverState& state = rows_.state(row);
        const double reach = tolerance::reachOf(rows_.mover(row).settings());
        const double size = rows_.mover(row).halfHeight(state) + reach;
        const double width = state.frame == Quat{} ? reach : size;
        return ChangeGrid::patchUnder(merged(mover.consulted(), boundsAround(state.position, {width, size, width})));
    }

    void watch(uint32_t row, ChangeGrid::Patch seen) const {
        rows_.memo(row).watched = seen;
        rows_.memo(row).changeCount = store_.changes().count();
        rows_.noteRest(row);
    }

    void comeToRest(uint32_t row, const MoverStep& mover) const {
        Memo& memo = rows_.memo(row);
        const ChangeGrid::Patch seen = patchSeenBy(row, mover);
        if constexpr (half == Half::ride) {
            memo.rest = memo.watched.holds(seen) ? Rest::walkingAndRiding : Rest::walking;
        } else {
            memo.rest = Rest::walking;
            watch(row, seen);
        }
    }

    [[nodiscard]] const LevelHints* freshHints(size_t row) const {
        const Memo& memo = rows_.memo(static_cast<uint32_t>(row));
        return !memo.standsStill && memo.hints.levelStamp == store_.levelStamp() ? &memo.hints : nullptr;
    }

    /// Makes the processor look up the pages of the level that these rows will read. Together, the lookups overlap.
    void touchPages(size_t first, size_t end) const {
        const auto forEachWalker = [&](const auto& touch) {
            for (auto row = static_cast<uint32_t>(first); row < end; ++row) {
                if (rows_.memo(row).rest == Rest::none && freshHints(row)) touch(*freshHints(row));
            }
        };
        forEachWalker([](const LevelHints& hints) {
            hints.forEachCluster(
                [](const Cluster& cluster) { prefetchLine(static_cast<const void*>(&cluster.packs)); });
        });
        forEachWalker([](const LevelHints& hints) {
            hints.forEachUsedPack([](const TrianglePack& pack) { prefetchLine(&pack); });
        });
    }

    /// Starts loading where a row is and how it stands. Rows are too far apart for the processor to guess that.
    void prefetchPlace(uint32_t row) const {
        const MoverState& state = rows_.state(row);
        prefetchLine(&rows_.memo(row));
        prefetchLine(&state.position);
        prefetchLine(&state.ground);
        prefetchLine(&state.frame);
        prefetchLine(&state.pressNormal);
    }

    /// There need no longer be anything at `address`.
    template <size_t size>
    SUREFOOT_INLINE static void prefetchAt(uintptr_t address) {
        for (size_t offset = 0; offset < size; offset += 64) prefetchLine(std::bit_cast<const void*>(address + offset));
        prefetchLine(std::bit_cast<const void*>(address + size - 1));
    }
    /// The members of its capsule up to `slot`, which are all that moving it touches.
    SUREFOOT_INLINE static void prefetchSurface(const Solid& solid) { prefetchAt<208>(solid.surfaceAddress); }

    /// Starts loading what the next few rows will read. Rows from `end` on may be changing on another thread.
    void prefetchAfter(uint32_t row, size_t end) const {
        if (row + 4 < end) {
            prefetch(rows_.memo(row + 4));
            rows_.prefetchRow(row + 4);
            if (const uint32_t solid = workspace_.solidOf(row + 4); solid != Workspace::notSolid) {
                prefetch(workspace_.before[solid]);
                prefetchAt<sizeof(SurfaceDef)>(workspace_.solids[solid].surfaceAddress);
            }
        }
        // Two stages, since the second reads what the first fetches.
        if (const LevelHints* hints = row + 2 < end ? freshHints(row + 2) : nullptr)
            hints->forEachCluster([](const Cluster& each) { prefetch(each); });
        if (const LevelHints* hints = row + 1 < end ? freshHints(row + 1) : nullptr)
            hints->forEachUsedPack([](const TrianglePack& each) { prefetch(each); });
    }

    const Rows& rows_;
    Workspace& workspace_;
    const CollisionWorld& world_;
    const SurfaceStore& store_;
    const GeometrySource* source_;
    double dt_;
    Executor* executor_;
    double leastInverseMass_ = 0;  ///< No moving surface has less.
};

}  // namespace surefoot::detail
