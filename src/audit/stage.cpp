#include "audit/stage.hpp"

#include <algorithm>

#include "audit/placing.hpp"
#include "audit/wording.hpp"
#include "base/checks.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/physics/volumes.hpp"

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

bool canUse(const MoverSettings& settings, VolumeKind kind) {
    return (kind == VolumeKind::water ? settings.abilities.swimSpeed : settings.abilities.climbSpeed) > 0;
}

bool isProp(Node node) {
    const std::optional<RigidBody> body = node.get<RigidBody>();
    return body && (body->type() == BodyType::dynamic || node.has<SweptCharacter>() || node.has<PlaneCharacter>());
}

}  // namespace

Stage::~Stage() {
    if (!start_.empty()) simulation_.restore(start_).orAbort();
}

Status Stage::chooseCharacter(const std::string& id) {
    const Scene& scene = simulation_.scene();
    const Node node = id.empty() ? scene.findWith<SweptCharacter>() : scene.find(id);
    if (!node && id.empty()) return Error{"", "has no swept character to explore with; `import --spawn` adds one"};
    if (!node) return Error{"node", "there is no node " + json::toText(id)};
    id_ = node.id();
    self_ = node.handle().bits();
    if (const Status fit = checkExplorer(node, simulation_.dt()); !fit) {
        return fit.error().within("node " + json::toText(id_));
    }
    mover_ = node.get<SweptCharacter>()->mover();
    spawn_ = node.get<SweptCharacter>()->moverState();
    if (node.parent()) parentHeading_ = headingOf(node.parent().worldPose().rotation);
    return {};
}

Status Stage::prepare(const AuditOptions& options) {
    if (simulation_.stepNumber() != 0) return Error{"", "an audit needs a simulation that has not stepped"};
    SUREFOOT_TRY(chooseCharacter(options.node));
    if (const Status placed = placeMarks(simulation_, options.marks, mover_.settings().radius, zones_, lifts_);
        !placed) {
        return placed.error().within("marks");
    }
    const Node character = simulation_.scene().find(id_);
    // Children come first, so that each still exists when it is removed.
    simulation_.scene().traverse([&](Node each) {
        const auto mustStay = [&](Node inside) {
            return inside == character || std::ranges::count(lifts_, inside.id(), &Input::node) > 0;
        };
        if (isProp(each) && !each.findIf(mustStay)) props_.push_back(each.id());
    });
    std::ranges::reverse(props_);
    SUREFOOT_TRY(simulation_.save(start_));
    SUREFOOT_TRY(rewind());
    SUREFOOT_TRY(platforms_.watch(simulation_, self_));
    return simulation_.stepNumber() == 0 ? Status() : rewind();
}

Status Stage::rewind() {
    if (simulation_.stepNumber() != 0) SUREFOOT_TRY(simulation_.restore(start_));
    for (const Input& input : lifts_) SUREFOOT_TRY(simulation_.apply(input));
    for (const std::string& prop : props_) SUREFOOT_TRY(simulation_.apply({prop, input::Remove{}}));
    return simulation_.world().refresh();
}

void Stage::forEachSurface(FunctionRef<void(const Collider&, const SurfaceDef&)> visit) const {
    simulation_.scene().forEach<Collider>([&](const Collider& collider) {
        const SurfaceDef* surface = simulation_.world().surfaces().find(SurfaceId{collider.host().handle().bits()});
        if (surface != nullptr && surface->owner != self_ && surface->filter.meets(mover_.settings().filter)) {
            visit(collider, *surface);
        }
    });
}

Course Stage::course(const AuditOptions& options) const {
    Course course({simulation_.world().surfaces(), self_}, mover_, simulation_.dt(), zones_, platforms_);
    course.mayCrouch = options.crouch;
    course.mayDropThrough = options.dropThrough;
    forEachSurface([&](const Collider& collider, const SurfaceDef& surface) {
        const std::optional<MovementVolume> volume = collider.host().get<MovementVolume>();
        if (volume && canUse(mover_.settings(), volume->def().kind)) {
            course.volumes.push_back(boundsOfShape(*collider.def().shape, surface.pose));
        }
        if (const SurfaceMaterials* materials = collider.def().surfaceMaterials.get()) {
            course.hasOneWayFaces |= std::ranges::any_of(materials->list, &SurfaceMaterial::oneWay);
        }
    });
    return course;
}

std::vector<std::string> Stage::notes() const {
    std::vector<std::string> notes;
    const auto note = [&](std::string text) {
        if (std::ranges::count(notes, text) == 0) notes.push_back(std::move(text));
    };
    forEachSurface([&](const Collider& collider, const SurfaceDef& /*surface*/) {
        const std::optional<MovementVolume> volume = collider.host().get<MovementVolume>();
        if (!volume || canUse(mover_.settings(), volume->def().kind)) return;
        note(volume->def().kind == VolumeKind::water
                 ? "the level has water, but the character has no swimSpeed, so it walks on the bottom"
                 : "the level has ladders, but the character has no climbSpeed, so it does not use them");
    });
    if (mover_.settings().abilities.flySpeed > 0) note("the character has a flySpeed, but the search does not fly");
    if (mover_.settings().upSource != UpSource::world) {
        note("the character's up can turn, but the search takes +Y to be up when it looks for floors and falls");
    }
    for (const std::string& mode : simulation_.scene().find(id_).get<SweptCharacter>()->def().modes) {
        note("the search does not use the character's own mode " + json::toText(mode));
    }
    for (const Track& track : platforms_.irregular()) {
        const Node node = nodeOf(track.id);
        if (!node) continue;
        note(json::toText(node.name().empty() ? node.id() : node.name()) + " moves, but does not repeat within " +
             decimal(Platforms::longestWatch / 2) + " s, so the search leaves it where it starts");
    }
    return notes;
}

Node Stage::nodeOf(SurfaceId surface) const {
    return simulation_.scene().node(NodeId::fromBits(static_cast<uint64_t>(surface)));
}

std::vector<Solid> Stage::solids() const {
    std::vector<Solid> solids;
    forEachSurface([&](const Collider& collider, const SurfaceDef& surface) {
        if (surface.sensor || std::ranges::binary_search(platforms_.repeatingIds(), surface.id)) return;
        solids.push_back({triangulate(*collider.def().shape), collider.host().id(), collider.host().name()});
        for (Vec3& vertex : solids.back().mesh.vertices) vertex = surface.pose * vertex;
    });
    return solids;
}

std::string Stage::inputsFor(const Route& route, bool withoutProps) const {
    std::string text;
    for (const Input& input : lifts_) appendInputLine(text, 0, input);
    for (size_t i = 0; withoutProps && i < props_.size(); ++i) appendInputLine(text, 0, {props_[i], input::Remove{}});
    Control held{.yaw = infinity};
    for (size_t step = 0; step < route.log.steps.size(); ++step) {
        const auto& [control, position, turned, trigger] = route.log.steps[step];
        json::Value line = json::Value::object({{"step", step}, {"node", id_}});
        if (control.pace > 0 && control.yaw != held.yaw) line.append("yaw", (held.yaw = control.yaw) - parentHeading_);
        if (control.pace != held.pace) line.append("move", json::Value::array({held.pace = control.pace, 0}));
        if (control.crouch != held.crouch) line.append("crouch", held.crouch = control.crouch);
        if (control.jump) line.append("jump", true);
        if (control.dropThrough != held.dropThrough) line.append("dropThrough", held.dropThrough = control.dropThrough);
        if (control.rise != held.rise) line.append("rise", held.rise = control.rise);
        if (control.sprint != held.sprint) line.append("sprint", held.sprint = control.sprint);
        if (line.size() > 2) text += json::toText(line) + '\n';
        if (turned) held.yaw = infinity;
        if (!trigger) continue;
        const Zone& zone = zones_[*trigger];
        if (zone.kind == Zone::Kind::jumpPad) {
            appendInputLine(text, step + 1, {id_, input::Launch{zone.vector}});
        } else if (const std::optional<Pose> local = simulation_.scene().find(id_).poseFromWorld({zone.vector})) {
            appendInputLine(text, step + 1, {id_, input::Teleport{local->position}});
        }
    }
    return text;
}

Result<bool> Stage::follows(const Route& route, const std::string& inputs) {
    SUREFOOT_TRY(simulation_.restore(start_));
    const Result<std::vector<TimedInput>> parsed = parseInputs(inputs);
    SUREFOOT_TRY(parsed);
    const Node node = simulation_.scene().find(id_);
    auto next = parsed->begin();
    for (const Walker::Log::Step& expected : route.log.steps) {
        for (; next != parsed->end() && next->step == simulation_.stepNumber(); ++next) {
            SUREFOOT_TRY(simulation_.apply(next->input));
        }
        SUREFOOT_TRY(simulation_.step());
        if (!node || length(node.worldPose().position - expected.position) > mover_.settings().radius / 8) return false;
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

}  // namespace surefoot::audit
