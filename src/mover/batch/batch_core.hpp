#pragma once

#include <bit>

#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "mover/batch/batch_workspace.hpp"
#include "mover/mover_step.hpp"
#include "mover/reports.hpp"

namespace surefoot::detail {

enum class Half : uint8_t { walk, ride };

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
            bool hasRiders = false;
            RowQueue queue;
            for (auto row = static_cast<uint32_t>(first); row < end; ++row) {
                if (half == Half::ride && row + rowsAhead < end) prefetchPlace(row + rowsAhead);
                if (!rows_.takesPart(worker, row)) continue;
                if (!needsStep(worker, row)) {
                    hasRiders = hasRiders || rows_.memo(row).rides;
                } else if constexpr (half == Half::walk) {
                    queue.rows[queue.count++] = row;
                    if (queue.count == queue.rows.size()) hasRiders = walkAll(worker, queue, end) || hasRiders;
                } else {
                    begin(row);
                    step(worker, row);
                    hasRiders = hasRiders || rows_.memo(row).rides;
                }
            }
            if (queue.count > 0) hasRiders = walkAll(worker, queue, end) || hasRiders;
            if (hasRiders) rows_.noteRider();
        });
    }

    /// Steps further rows, given in rising order.
    void runOn(std::span<const uint32_t> listed) const {
        flush();
        forEachBatch(executor_, listed.size(), rowsInABatch, [&](size_t worker, size_t first, size_t end) {
            for (const uint32_t row : listed.subspan(first, end - first)) {
                if constexpr (half == Half::ride) rows_.catchUp(row);
                if (half == Half::ride && !mayBeMoved(worker, row)) continue;
                begin(row);
                step(worker, row);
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

    /// Comes before a row's first try at this half.
    void begin(uint32_t row) const {
        if constexpr (half == Half::walk) rows_.catchUp(row);
        if (const uint32_t solid = workspace_.solidOf(row); solid != Workspace::notSolid) {
            workspace_.before[solid] = rows_.save(row);
            workspace_.solids[solid].start = rows_.state(row).position;
            workspace_.solids[solid].stepped = true;
        }
    }

    /// Rows that are about to walk, in rising order.
    struct RowQueue {
        std::array<uint32_t, walkersInBlock> rows;
        size_t count = 0;
    };

    /// Empties the queue, and returns whether any of its rows now rides. Rows from `end` on are another thread's.
    bool walkAll(size_t worker, RowQueue& queue, size_t end) const {
        const std::span<const uint32_t> rows = std::span(queue.rows).first(std::exchange(queue.count, 0));
        StrideBlock* block = workspace_.strides.empty() || source_ != nullptr ? nullptr : &workspace_.strides[worker];
        std::array<const Walker*, walkersInBlock> walkers;
        Facing facing;
        for (size_t i = 0; i < rows.size(); ++i) {
            prefetchRow(rows[i] + rowsAhead, end);
            begin(rows[i]);
            walkers[i] = addToStride(block, facing, rows[i]);
        }
        facing.flush();
        if (block != nullptr) block->walk(world_, dt_, workspace_.scratch[worker]);
        bool hasRiders = false;
        for (size_t i = 0; i < rows.size(); ++i) {
            if (walkers[i] != nullptr && walkers[i]->strides) {
                closeStride(worker, rows[i], *walkers[i]);
                hasRiders = hasRiders || walkers[i]->state->riding;
                continue;
            }
            Memo& memo = rows_.memo(rows[i]);
            if (!standStill(worker, rows[i])) {
                if (i + 1 < rows.size()) prefetchPacks(rows[i + 1]);
                const bool wasHindered = memo.wasHindered;
                step(worker, rows[i]);
                if (walkers[i] != nullptr && wasHindered) memo.stridePause = Memo::pauseAfterVainStride;
                if (!memo.wasHindered) memo.stridePause = 0;
            }
            hasRiders = hasRiders || memo.rides;
        }
        return hasRiders;
    }

    void noteWalked(uint32_t row, bool walked) const {
        if (const uint32_t solid = workspace_.solidOf(row); solid != Workspace::notSolid)
            workspace_.solids[solid].walked = walked;
    }

    [[nodiscard]] bool standStill(size_t worker, uint32_t row) const {
        Memo& memo = rows_.memo(row);
        if (!memo.standsStill()) return false;
        if (source_ != nullptr || workspace_.fastPaths == FastPaths::off ||
            store_.changes().changedSince(memo.changeCount, memo.watched) || !rows_.isUnchanged(row)) {
            memo.holdHints();
            return false;
        }
        const Standstill& last = memo.standstill;
        noteWalked(row, true);
        rows_.closePlainly(worker, row, {.slides = last.slides, .wantedVelocity = last.wantedVelocity});
        for (const MoverContact& contact : std::span(last.contacts).first(last.contactCount))
            workspace_.contacts.add(worker, row, {contact, last.wantedVelocity});
        return true;
    }

    /// Null if the stride is not worth trying.
    [[nodiscard]] SUREFOOT_INLINE const Walker* addToStride(StrideBlock* block, Facing& facing, uint32_t row) const {
        Memo& memo = rows_.memo(row);
        const MoverInput* input = rows_.ownInput(row);
        if (input == nullptr || memo.standsStill()) return nullptr;
        // Only the general path finds out whether a character has come to rest, or to a standstill.
        const bool mayStay = (input->forward == 0 && input->right == 0) || (memo.wasStopped && input->yaw == memo.yaw);
        facing.add(memo, input->yaw);
        if (block != nullptr && !mayStay && memo.stridePause == 0)
            return &block->add(rows_.mover(row), rows_.state(row), *input, memo, rows_.self(row));
        if (memo.stridePause > 0) --memo.stridePause;
        if (const LevelHints* hints = freshHints(row))
            hints->forEachCluster([](const Cluster& each) { prefetch(each); });
        return nullptr;
    }

    SUREFOOT_INLINE void closeStride(size_t worker, uint32_t row, const Walker& walker) const {
        Memo& memo = rows_.memo(row);
        const MoverReport& report = walker.report;
        memo.rest = Rest::none;
        memo.rides = walker.state->riding;
        memo.wasHindered = !report.contacts.empty();
        memo.wasStopped = memo.wasHindered && walker.state->position == walker.before.position;
        noteWalked(row, true);
        rows_.closePlainly(worker, row, report);
        for (const MoverContact& contact : report.contacts)
            workspace_.contacts.add(worker, row, {contact, report.wantedVelocity});
    }

    void step(size_t worker, uint32_t row) const {
        Memo& memo = rows_.memo(row);
        MoverState& state = rows_.state(row);
        memo.holdHints();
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
        memo.floorPause = Memo::pauseAfterVainSearch;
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
        return memo.holds == Memo::Holds::hints && memo.hints.levelStamp == store_.levelStamp() ? &memo.hints : nullptr;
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

    /// Starts loading a row that is to walk. Rows from `end` on may be changing on another thread.
    SUREFOOT_INLINE void prefetchRow(uint32_t row, size_t end) const {
        if (row >= rows_.size()) return;
        prefetch(rows_.memo(row));
        rows_.prefetchRow(row);
        if (const uint32_t solid = workspace_.solidOf(row); solid != Workspace::notSolid && row < end) {
            prefetch(workspace_.before[solid]);
            prefetchAt<sizeof(SurfaceDef)>(workspace_.solids[solid].surfaceAddress);
        }
    }
    void prefetchPacks(uint32_t row) const {
        if (const LevelHints* hints = freshHints(row))
            hints->forEachUsedPack([](const TrianglePack& each) { prefetch(each); });
    }

    const Rows rows_;
    Workspace& workspace_;
    const CollisionWorld& world_;
    const SurfaceStore& store_;
    const GeometrySource* source_;
    double dt_;
    Executor* executor_;
    double leastInverseMass_ = 0;  ///< No moving surface has less.
};

}  // namespace surefoot::detail
