#include "surefoot/replay/lag_compensation.hpp"

#include <algorithm>
#include <climits>

#include "base/checks.hpp"
#include "physics/poses.hpp"
#include "surefoot/character/swept_character.hpp"

namespace surefoot {
namespace {

/// Set in the id of a character's own capsule. No node's index is high enough for a collider's id to have it.
constexpr uint64_t bareCapsuleBit = uint64_t{1} << 31;

NodeId pastColliderOf(SurfaceId surface) {
    const auto bits = static_cast<uint64_t>(surface);
    return (bits & bareCapsuleBit) != 0 ? NodeId{} : NodeId::fromBits(bits);
}

/// The result borrows `query`.
SurfaceQuery pastSurfaceQueryOf(const PastQuery& query) {
    const auto wanted = [&query](const SurfaceDef& surface) {
        const NodeId collider = pastColliderOf(surface.id), body = NodeId::fromBits(surface.owner);
        const auto names = [&](NodeId node) { return node && (node == collider || node == body); };
        return std::ranges::none_of(query.ignore, names) && (!query.predicate || query.predicate(collider, body));
    };
    return {
        .filter = query.filter, .includeSensors = query.includeSensors, .predicate = wanted, .maxHits = query.maxHits};
}

}  // namespace

class LagCompensator::Past {
public:
    Past(Simulation& simulation, SurfaceHistory itsHistory)
        : history(std::move(itsHistory)),
          simulation_(simulation),
          system_(simulation.schedule().add(INT_MAX, [this](const Step& step) { record(step.number); })) {
        record(simulation.stepNumber());
    }
    ~Past() { simulation_.schedule().remove(system_); }
    Past(const Past&) = delete;
    Past& operator=(const Past&) = delete;

    [[nodiscard]] const CollisionWorld& surfaces() const { return simulation_.world().surfaces(); }

    Status check(const Ray& ray, const PastTime& time) const {
        // Until the step after a restore, the history still holds the ticks that were undone.
        const uint64_t now = simulation_.stepNumber();
        if (time.tick > now || (time.tick == now && time.fraction > 0)) {
            return outOfRange("tick", "at most the present step, " + std::to_string(now),
                              static_cast<double>(time.tick) + time.fraction);
        }
        if (!flat()) return {};
        SUREFOOT_TRY(requireInPlane("origin", ray.origin));
        return requireInPlane("direction", ray.direction);
    }

    [[nodiscard]] BodyHit named(const SurfaceHit& hit) const {
        BodyHit result{pastColliderOf(hit.surface), NodeId::fromBits(hit.owner), hit.point, hit.normal, hit.distance};
        if (flat()) result.point.z = result.normal.z = 0;
        return result;
    }

    SurfaceHistory history;

private:
    [[nodiscard]] bool flat() const { return simulation_.world().settings().dimension == Dimension::two; }

    void record(uint64_t tick) {
        const CollisionWorld& world = surfaces();
        bareCapsules_.clear();
        simulation_.scene().forEach<SweptCharacter>([&](SweptCharacter character) {
            const SurfaceDef* collider = world.find(SurfaceId{character.host().handle().bits()});
            if (collider == nullptr || collider->sensor) addCapsule(character);
        });
        history.record(tick, world, bareCapsules_).orAbort();
    }

    void addCapsule(const SweptCharacter& character) {
        const NodeId node = character.host().handle();
        const MoverState state = character.moverState();
        const MoverSettings& settings = character.mover().settings();
        const Capsule size{settings.radius, character.mover().halfHeight(state)};
        // Leaves out one that no world could hold, and that the history would refuse.
        if (!(size.halfHeight > 0 && length(state.position) + size.radius + size.halfHeight < 1e9)) return;

        if (shapes_.size() <= node.index) shapes_.resize(node.index + size_t{1});
        std::shared_ptr<const Shape>& shape = shapes_[node.index];
        const Capsule* held = std::get_if<Capsule>(shape.get());
        if (held == nullptr || held->radius != size.radius || held->halfHeight != size.halfHeight)
            shape = shareShape(size);
        bareCapsules_.push_back({shape,
                                 {.id = SurfaceId{node.bits() | bareCapsuleBit},
                                  .pose = {state.position, state.frame},
                                  .kind = SurfaceKind::character,
                                  .filter = settings.filter,
                                  .owner = node.bits()}});
    }

    Simulation& simulation_;
    SystemId system_;
    std::vector<HitShape> bareCapsules_;
    std::vector<std::shared_ptr<const Shape>> shapes_;  ///< By node index, so that steps do not allocate.
};

LagCompensator::LagCompensator(std::unique_ptr<Past> past) : past_(std::move(past)) {}
LagCompensator::~LagCompensator() = default;
LagCompensator::LagCompensator(LagCompensator&&) noexcept = default;
LagCompensator& LagCompensator::operator=(LagCompensator&&) noexcept = default;

Result<LagCompensator> LagCompensator::create(Simulation& simulation, const HistorySettings& settings) {
    Result<SurfaceHistory> history = SurfaceHistory::create(settings);
    SUREFOOT_TRY(history);
    return LagCompensator(std::make_unique<Past>(simulation, *std::move(history)));
}

uint64_t LagCompensator::oldestTick() const { return past_->history.oldestTick(); }

Result<std::optional<BodyHit>> LagCompensator::castRay(const Ray& ray, const PastTime& time,
                                                       const PastQuery& query) const {
    SUREFOOT_TRY(past_->check(ray, time));
    const auto hit = past_->history.castRay(past_->surfaces(), ray, time, pastSurfaceQueryOf(query));
    SUREFOOT_TRY(hit);
    return *hit ? std::optional(past_->named(**hit)) : std::nullopt;
}

Status LagCompensator::castRayAll(const Ray& ray, const PastTime& time, std::vector<BodyHit>& hits,
                                  const PastQuery& query) const {
    SUREFOOT_TRY(past_->check(ray, time));
    std::vector<SurfaceHit> found;
    SUREFOOT_TRY(past_->history.castRayAll(past_->surfaces(), ray, time, found, pastSurfaceQueryOf(query)));
    hits.clear();
    for (const SurfaceHit& hit : found) hits.push_back(past_->named(hit));
    return {};
}

}  // namespace surefoot
