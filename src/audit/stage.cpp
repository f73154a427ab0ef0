#include "audit/stage.hpp"

#include <algorithm>
#include <map>

#include "base/checks.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/simulation/input.hpp"

namespace surefoot::audit {
namespace {

/// With more than this, it would take too long to simulate them for each finding.
constexpr size_t mostPropsKept = 100;

Status checkExplorer(Node node, double dt) {
    const std::optional<SweptCharacter> character = node.get<SweptCharacter>();
    if (!character) return Error{"", "is not a swept character"};
    if (!node.enabled() || node.authority() != Authority::kinematic || node.has<PlaneCharacter>()) {
        return Error{"", "cannot move: it must be enabled, have kinematic authority and have no plane controller"};
    }
    const MoverSettings& settings = character->mover().settings();
    if (settings.gravity >= 0) return outOfRange("gravity", "below 0 for an audit", settings.gravity);
    if (settings.maxFallSpeed == 0) return outOfRange("maxFallSpeed", "above 0 for an audit", 0);
    if (settings.radius < 1e-3) return outOfRange("radius", "at least 0.001 for an audit", settings.radius);
    const double slowest = settings.radius / (1000 * dt);
    if (settings.moveSpeed < slowest) {
        return outOfRange("moveSpeed", "enough to cover its radius in 1000 steps for an audit", settings.moveSpeed);
    }
    return {};
}

bool isProp(Node node) {
    const std::optional<RigidBody> body = node.get<RigidBody>();
    return body && (body->type() == BodyType::dynamic || node.has<SweptCharacter>() || node.has<PlaneCharacter>());
}

}  // namespace

Stage::~Stage() {
    if (!start_.empty()) simulation_.restore(start_).orAbort();
}

Status Stage::prepare(const std::string& id) {
    if (simulation_.stepNumber() != 0) return Error{"", "an audit needs a simulation that has not stepped"};
    const Scene& scene = simulation_.scene();
    const Node node = id.empty() ? scene.findWith<SweptCharacter>() : scene.find(id);
    if (!node && id.empty()) return Error{"", "has no swept character to explore with; `import --spawn` adds one"};
    if (!node) return Error{"node", "there is no node " + json::toText(id)};
    id_ = node.id();
    if (const Status fit = checkExplorer(node, simulation_.dt()); !fit) {
        return fit.error().within("node " + json::toText(id_));
    }
    mover_ = node.get<SweptCharacter>()->mover();
    spawn_ = node.get<SweptCharacter>()->moverState();
    if (node.parent()) parentHeading_ = headingOf(node.parent().worldPose().rotation);

    // Children come first, so that each still exists when it is removed.
    scene.traverse([&](Node each) {
        if (isProp(each) && !each.findIf([&](Node inside) { return inside == node; })) props_.push_back(each.id());
    });
    std::ranges::reverse(props_);
    SUREFOOT_TRY(simulation_.save(start_));
    return removeProps();
}

Status Stage::removeProps() {
    for (const std::string& prop : props_) SUREFOOT_TRY(simulation_.apply({prop, input::Remove{}}));
    return simulation_.world().refresh();
}

Course Stage::course() const {
    const Surroundings surroundings(simulation_.world().surfaces(), simulation_.scene().find(id_).handle().bits());
    return {surroundings, mover_, simulation_.dt()};
}

Node Stage::nodeOf(SurfaceId surface) const {
    return simulation_.scene().node(NodeId::fromBits(static_cast<uint64_t>(surface)));
}

std::vector<Solid> Stage::solids() const {
    const Surroundings surroundings = course().surroundings;
    std::vector<Solid> solids;
    simulation_.scene().forEach<Collider>([&](const Collider& collider) {
        const Node node = collider.host();
        const SurfaceDef* surface = surroundings.world->find(SurfaceId{node.handle().bits()});
        if (surface == nullptr || surface->sensor || surface->owner == surroundings.self) return;
        if (!surface->filter.meets(mover_.settings().filter)) return;
        solids.push_back({triangulate(*collider.def().shape), node.id(), node.name()});
        for (Vec3& vertex : solids.back().mesh.vertices) vertex = surface->pose * vertex;
    });
    return solids;
}

std::string Stage::inputsFor(const Route& route, bool withoutProps) const {
    std::string text;
    for (size_t i = 0; withoutProps && i < props_.size(); ++i) appendInputLine(text, 0, {props_[i], input::Remove{}});
    Control held{.yaw = infinity};
    for (size_t step = 0; step < route.log.controls.size(); ++step) {
        const Control& control = route.log.controls[step];
        json::Value line = json::Value::object({{"step", step}, {"node", id_}});
        if (control.pace > 0 && control.yaw != held.yaw) line.append("yaw", (held.yaw = control.yaw) - parentHeading_);
        if (control.pace != held.pace) line.append("move", json::Value::array({held.pace = control.pace, 0}));
        if (control.crouch != held.crouch) line.append("crouch", held.crouch = control.crouch);
        if (control.jump) line.append("jump", true);
        if (line.size() > 2) text += json::toText(line) + '\n';
    }
    return text;
}

Result<bool> Stage::follows(const Route& route, const std::string& inputs) {
    SUREFOOT_TRY(simulation_.restore(start_));
    const Result<std::vector<TimedInput>> parsed = parseInputs(inputs);
    SUREFOOT_TRY(parsed);
    const Node node = simulation_.scene().find(id_);
    auto next = parsed->begin();
    for (const Vec3& expected : route.log.positions) {
        for (; next != parsed->end() && next->step == simulation_.stepNumber(); ++next) {
            SUREFOOT_TRY(simulation_.apply(next->input));
        }
        SUREFOOT_TRY(simulation_.step());
        if (!node || length(node.worldPose().position - expected) > mover_.settings().radius / 8) return false;
    }
    return true;
}

Result<bool> Stage::rehearse(const Route& route, Finding& finding) {
    if (!props_.empty() && props_.size() <= mostPropsKept) {
        finding.inputs = inputsFor(route, false);
        Result<bool> amongProps = follows(route, finding.inputs);
        if (!amongProps || *amongProps) return amongProps;
    }
    finding.inputs = inputsFor(route, true);
    return follows(route, finding.inputs);
}

Result<std::vector<bool>> Stage::findVisited(std::span<const Bounds> regions) {
    std::vector<bool> visited(regions.size());
    SUREFOOT_TRY(simulation_.restore(start_));
    SUREFOOT_TRY(removeProps());
    const uint64_t self = course().surroundings.self;
    const CollisionWorld& world = simulation_.world().surfaces();
    std::map<SurfaceId, Pose> platforms;
    world.forEachSurface(world.bounds(), [&](const SurfaceDef& surface) {
        if (surface.kind == SurfaceKind::moving && surface.owner != self) platforms[surface.id] = surface.pose;
    });
    if (platforms.empty() || regions.empty()) return visited;

    for (uint32_t left = course().stepsIn(60); left > 0; --left) {
        SUREFOOT_TRY(simulation_.step());
        for (size_t i = 0; i < regions.size(); ++i) {
            world.forEachSurface(regions[i], [&](const SurfaceDef& surface) {
                const auto platform = platforms.find(surface.id);
                if (platform != platforms.end() && platform->second != surface.pose) visited[i] = true;
            });
        }
    }
    return visited;
}

}  // namespace surefoot::audit
