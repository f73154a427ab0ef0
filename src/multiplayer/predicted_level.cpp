#include "surefoot/multiplayer/predicted_level.hpp"

#include <map>
#include <unordered_map>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "mover/mover_step.hpp"
#include "mover/reports.hpp"
#include "multiplayer/surface_fields.hpp"
#include "physics/character_bodies.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/multiplayer/hosting.hpp"

namespace surefoot {
namespace {

constexpr uint64_t rememberedTicks = 256;
/// Metres beyond which another player cannot be met within a step.
constexpr double nearbyCharacterDistance = 8;
/// Set in the id of another player's capsule. No node's index is high enough for a collider's id to have it.
constexpr uint64_t otherCharacterBit = uint64_t{1} << 31;

struct PlacedSurface {
    SurfaceId id;
    Pose pose;
    SurfaceMotion motion;
};
using Placement = std::vector<PlacedSurface>;

/// How the server's characters find the platforms in each half of one step.
struct StepPlacements {
    Placement walking, riding;
};

struct FollowedBody {
    NodeId node;
    bool heardOf = false, heardOfNow = false;
    std::vector<NodeId> silenced;  ///< Its colliders that are sensors for as long as it has no replica.
};

void setSensor(const Collider& collider, bool sensor) {
    ColliderDef def = collider.def();
    def.sensor = sensor;
    // Refused only for a shape that cannot be a sensor, which then stays solid.
    static_cast<void>(collider.configure(std::move(def)));
}

}  // namespace

class PredictedLevel::Parts {
public:
    Parts(Simulation itsSimulation, const PredictedLevelDef& def)
        : simulation(std::move(itsSimulation)),
          characterRadius_(def.characterRadius),
          firstTick_(def.tick),
          nextTick_(def.tick),
          steps_(rememberedTicks) {
        simulation.schedule().add(priority::movement, [this](const Step& /*step*/) { note(at(nextTick_).walking); });
        simulation.schedule().add(priority::riding, [this](const Step& /*step*/) { note(at(nextTick_).riding); });
    }

    void startFollowing(const RigidBody& body) {
        body.setType(BodyType::kinematicPosition).orAbort();
        body.host().setAuthority(Authority::manual);
        followed_[stableId(body.host().id())] = {body.host().handle()};
    }

    /// Takes in what has been spawned or removed.
    void review() {
        const Scene& scene = simulation.scene();
        const auto revisions = [&] {
            return std::pair(scene.components<RigidBody>().revision, scene.components<Collider>().revision);
        };
        if (reviewed_ == revisions()) return;
        std::erase_if(followed_, [&](const auto& each) { return !scene.node(each.second.node); });
        scene.forEach<RigidBody>([&](RigidBody body) {
            if (body.type() == BodyType::dynamic) startFollowing(body);
        });
        surfaceOfStableId_.clear();
        platforms_.clear();
        const CollisionWorld& world = surfaces();
        scene.forEach<Collider>([&](Collider collider) {
            const SurfaceDef* surface = world.find(SurfaceId{collider.host().handle().bits()});
            if (surface == nullptr) return;
            surfaceOfStableId_[stableId(collider.host().id())] = surface->id;
            if (surface->kind != SurfaceKind::fixed && !followed_.contains(stableId(collider.body()->host().id())))
                platforms_.push_back(surface->id);
        });
        reviewed_ = revisions();
    }

    Status runTo(uint64_t tick) {
        review();
        for (uint64_t taken = 0; nextTick_ <= tick && taken < rememberedTicks; ++taken, ++nextTick_)
            SUREFOOT_TRY(simulation.step());
        const uint64_t oldest = nextTick_ - std::min(nextTick_ - firstTick_, rememberedTicks);
        if (tick >= oldest && tick < nextTick_) return {};
        return outOfRange("tick", "from " + std::to_string(oldest) + " to " + std::to_string(nextTick_),
                          static_cast<double>(tick));
    }

    MoverReport step(const Mover& mover, MoverState& state, const MoverInput& input, uint64_t tick) {
        const StandardFloatMode floatMode;
        detail::renameSurfaces(state, [&](SurfaceId stable) {
            const auto found = surfaceOfStableId_.find(static_cast<uint64_t>(stable));
            return found != surfaceOfStableId_.end() ? found->second : SurfaceId::none;
        });
        CollisionWorld& world = surfaces();
        note(present_);
        const uint64_t capsules = addCharactersNear(state.position, world);
        place(at(tick).walking);
        MoverReport walked = mover.walk(state, input, world, simulation.dt(), scratch_);
        kept_.keep(walked);
        place(at(tick).riding);
        const MoverReport ridden = mover.ride(state, world, simulation.dt(), scratch_);
        place(present_);
        for (uint64_t i = 0; i < capsules; ++i) world.remove(SurfaceId{otherCharacterBit | i});
        state = withStableIds(state, simulation.scene());
        return detail::MoverStep(mover, world, scratch_).joined(walked, ridden);
    }

    void follow(std::span<const Replica> replicas) {
        review();
        const Scene& scene = simulation.scene();
        characters_.clear();
        for (const Replica& replica : replicas) {
            if (characterRadius_ > 0 && replica.halfHeight > 0) characters_.push_back(replica);
            const auto found = followed_.find(replica.id);
            if (found == followed_.end()) continue;
            found->second.heardOf = found->second.heardOfNow = true;
            const std::optional<RigidBody> body = scene.node(found->second.node).get<RigidBody>();
            // A pose beyond the world's edge is refused, and the body stays where it was.
            if (body && body->pose() != replica.pose) static_cast<void>(body->teleport(replica.pose));
        }
        for (auto& [id, body] : followed_) setPresent(body, std::exchange(body.heardOfNow, false) || !body.heardOf);
    }

    Simulation simulation;

private:
    StepPlacements& at(uint64_t tick) { return steps_[tick % rememberedTicks]; }
    /// The physics world never sees a change to these: `step` undoes each.
    [[nodiscard]] CollisionWorld& surfaces() const {
        return const_cast<CollisionWorld&>(simulation.world().surfaces());
    }

    /// Returns how many there are.
    uint64_t addCharactersNear(const Vec3& position, CollisionWorld& world) const {
        uint64_t count = 0;
        for (const Replica& other : characters_) {
            if (length(other.pose.position - position) > nearbyCharacterDistance + other.halfHeight) continue;
            const SurfaceDef def{SurfaceId{otherCharacterBit | count}, other.pose, SurfaceKind::character};
            if (world.add(Capsule{characterRadius_, other.halfHeight}, def)) ++count;
        }
        return count;
    }

    void note(Placement& placement) {
        review();
        detail::tellMotions(simulation.world(), simulation.dt());
        const CollisionWorld& world = surfaces();
        placement.clear();
        for (const SurfaceId id : platforms_) {
            const SurfaceMotion* motion = world.motionOf(id);
            if (const SurfaceDef* surface = world.find(id))
                placement.push_back({id, surface->pose, motion != nullptr ? *motion : SurfaceMotion{}});
        }
    }

    void place(const Placement& placement) {
        CollisionWorld& world = surfaces();
        for (const auto& [id, pose, motion] : placement) {
            const SurfaceDef* surface = world.find(id);
            if (surface == nullptr || surface->kind == SurfaceKind::fixed) continue;
            if (world.move(id, pose)) static_cast<void>(world.setMotion(id, motion, simulation.dt()));
        }
    }

    void setPresent(FollowedBody& body, bool present) const {
        if (present == body.silenced.empty()) return;
        const Scene& scene = simulation.scene();
        for (const NodeId id : std::exchange(body.silenced, {})) {
            const Node node = scene.node(id);
            if (const std::optional<Collider> collider = node ? node.get<Collider>() : std::nullopt)
                setSensor(*collider, false);
        }
        if (present) return;
        scene.node(body.node).traverse([&](Node node) {
            const std::optional<Collider> collider = node.get<Collider>();
            const std::optional<RigidBody> owner = collider ? collider->body() : std::nullopt;
            if (!owner || owner->host().handle() != body.node || collider->def().sensor) return;
            setSensor(*collider, true);
            body.silenced.push_back(node.handle());
        });
    }

    double characterRadius_;
    std::vector<Replica> characters_;
    uint64_t firstTick_, nextTick_;
    std::vector<StepPlacements> steps_;
    Placement present_;
    std::optional<std::pair<uint64_t, uint64_t>> reviewed_;
    std::vector<SurfaceId> platforms_;
    std::unordered_map<uint64_t, SurfaceId> surfaceOfStableId_;
    std::map<uint64_t, FollowedBody> followed_;
    MoverScratch scratch_;
    detail::KeptContacts kept_;
};

PredictedLevel::PredictedLevel(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
PredictedLevel::~PredictedLevel() = default;
PredictedLevel::PredictedLevel(PredictedLevel&&) noexcept = default;
PredictedLevel& PredictedLevel::operator=(PredictedLevel&&) noexcept = default;

Result<PredictedLevel> PredictedLevel::create(Simulation simulation, const PredictedLevelDef& def) {
    SUREFOOT_TRY(requireNonNegative("characterRadius", def.characterRadius));
    auto parts = std::make_unique<Parts>(std::move(simulation), def);
    const Scene& scene = parts->simulation.scene();
    scene.forEach<SweptCharacter>([](SweptCharacter character) { character.host().destroy(); });
    for (const std::string& id : def.followed) {
        const Node node = scene.find(id);
        if (!node || !node.has<RigidBody>()) return Error{"followed", "\"" + id + "\" names no body"};
        parts->startFollowing(*node.get<RigidBody>());
    }
    parts->review();
    return PredictedLevel(std::move(parts));
}

Result<MoverReport> PredictedLevel::step(const Mover& mover, MoverState& state, const MoverInput& input,
                                         uint64_t tick) {
    SUREFOOT_TRY(parts_->runTo(tick));
    return parts_->step(mover, state, input, tick);
}

void PredictedLevel::follow(std::span<const Replica> replicas) { parts_->follow(replicas); }

Simulation& PredictedLevel::simulation() const { return parts_->simulation; }

}  // namespace surefoot
