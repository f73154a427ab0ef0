#include "body.hpp"
#include "engine_methods.hpp"

namespace surefoot::godot {
namespace {

constexpr uint32_t everyLayer = UINT32_MAX, lastLayer = 1U << 31;
/// A script that moves the node further than this, in metres, teleports it: it forgets its ground, timers and mode.
constexpr double longestNudge = 1;
/// Turning the node moves its capsule only if that is off its axis by more than rounding explains. In metres.
constexpr double leastSwing = 1e-4;

constexpr Transform3D identity{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {}};

void turnUpright(Transform3D& transform, const Vec3& up) {
    const Vec3 x = turned(transform, {1, 0, 0}), y = turned(transform, {0, 1, 0}), z = turned(transform, {0, 0, 1});
    const Quat turn = turnBetween(normalized(y), up, normalized(z));
    const Vec3 a = rotate(turn, x), b = rotate(turn, y), c = rotate(turn, z);
    transform.rows = {rounded(Vec3{a.x, b.x, c.x}), rounded(Vec3{a.y, b.y, c.y}), rounded(Vec3{a.z, b.z, c.z})};
}

}  // namespace

Body::Body(Object self) : self_(self) {
    sf_settings_init(&settings_, sizeof settings_);
    sf_state_init(&state_, sizeof state_, nullptr);
    // With it, the node would take each new place only after the next physics step.
    Variant(self).call("set_sync_to_physics", false);
}

void Body::notified(int32_t what) {
    constexpr int32_t enterTree = 10, exitTree = 11, disabled = 28, enabled = 29;
    if (what == enterTree && !engine().isEditor(engine().singleton)) enterWorld();
    if (what == exitTree) leaveWorld();
    if ((what == disabled || what == enabled) && world_ != nullptr) world_->requestRebuild(self_);
}

void Body::enterWorld() {
    const String path("res://addons/surefoot/internal/scene_mirror.gd");
    mirror_ = Variant(Object::singleton("ResourceLoader")).call("load", path).call("of", self_);
    world_ = Class<World>::instanceOf(mirror_.as<Object>());
    if (world_ == nullptr) return fail("the addon's scripts must be in res://addons/surefoot");
    world_->join(*this);
}

void Body::leaveWorld() {
    if (world_ == nullptr) return;
    fit_.isSolid = false;
    placeCapsule();
    std::exchange(world_, nullptr)->leave(*this);
    fit_.id = 0;
    mirror_ = {};
}

void Body::fail(const std::string& message) const {
    printError(Variant(self_).call(world_ != nullptr ? "get_path" : "get_name").text() + ": " + message + ".");
}

sf_settings Body::settingsInForce() const {
    sf_settings settings = settings_;
    if (fit_.isGiven) {
        settings.radius = fit_.radius;
        settings.half_height = fit_.halfHeight;
    }
    // In Godot only the mover's mask counts, so surfaces have every layer in theirs; but it needs one to be met.
    settings.groups = layer_ != 0 ? layer_ : lastLayer;
    settings.mask = mask_;
    if (settings.up_source == SF_UP_WORLD && upDirection_ != Vector3{0, 1, 0}) settings.up_source = SF_UP_MANUAL;
    return settings;
}

double Body::halfHeight() const {
    if (state_.resized_half_height > 0) return state_.resized_half_height;
    return isCrouched() ? inForce_.half_height * inForce_.crouch_scale : inForce_.half_height;
}

void Body::fit(const CapsuleFit& capsule) {
    if (world_ == nullptr) return;
    if (seen_ && capsule.centre != fit_.centre)
        state_.position = plain(exact(state_.position) + turned(*seen_, capsule.centre - fit_.centre));
    fit_ = capsule;
    needsMover_ = true;
    readNode();
    placeCapsule();
}

bool Body::readNode() {
    const EngineMethods& ask = engine();
    const auto layer = static_cast<uint32_t>(ask.layer(self_)), mask = static_cast<uint32_t>(ask.mask(self_));
    bool hasChanged = std::exchange(needsMover_, false) || layer != layer_ || mask != mask_;
    if (hasChanged) {
        layer_ = layer;
        mask_ = mask;
        const sf_settings settings = settingsInForce();
        if (auto mover = world_->moverFor(settings)) {
            mover_ = std::move(mover);
            inForce_ = settings;
        } else {
            fail(settingsProblem() + (mover_ ? "; it keeps its last good settings" : "; it cannot move"));
        }
    }
    if (const Transform3D transform = ask.globalTransform(self_); transform != seen_) {
        const Vec3 before = exact(state_.position);
        takePlace(transform);
        hasChanged = hasChanged || exact(state_.position) != before;
    }
    if (hasChanged) {
        world_->noteMask(mask_);
        placeCapsule();
    }
    return mover_ != nullptr;
}

void Body::takePlace(const Transform3D& transform) {
    const Vec3 offset = turned(transform, fit_.centre), before = exact(state_.position);
    Vec3 centre = exact(transform.origin) + offset - up() * capsuleDrop();
    if (seen_ && length(offset - turned(*seen_, fit_.centre)) < leastSwing) {
        // The state is more exact than the node, so it keeps each coordinate that was left alone.
        if (transform.origin.x == seen_->origin.x) centre.x = before.x;
        if (transform.origin.y == seen_->origin.y) centre.y = before.y;
        if (transform.origin.z == seen_->origin.z) centre.z = before.z;
    }
    seen_ = transform;
    if (!isFinite(centre)) return fail("its position is not finite, so it goes back to where it was");
    if (length(centre - before) > longestNudge) {
        // As with Godot's own character, the velocity outlasts a teleport.
        setVelocity(velocity());
        const sf_state old = state_;
        sf_state_init(&state_, sizeof state_, nullptr);
        state_.frame = old.frame;
        state_.crouched = old.crouched;
    }
    state_.position = plain(centre);
}

void Body::writeNode(const Quat& frameBefore) {
    Transform3D transform = *seen_;
    if (turnsNode_ && exact(state_.frame) != frameBefore) turnUpright(transform, up());
    transform.origin = rounded(standingCentre() - turned(transform, fit_.centre));
    // Most characters' parents add nothing to their transforms, and the engine then has less to do.
    const Object parent = engine().parent(self_);
    if ((!parent || engine().globalTransform(parent) == identity) && transform.rows == seen_->rows) {
        if (transform.origin != seen_->origin) engine().setPosition(self_, transform.origin);
        seen_->origin = transform.origin;
    } else if (transform != *seen_) {
        engine().setGlobalTransform(self_, transform);
        // A parent's transform may have rounded it.
        seen_ = engine().globalTransform(self_);
    }
    if (const double drop = capsuleDrop(); std::exchange(shownDrop_, drop) != drop) mirror_.call("_show_stance", self_);
    placeCapsule();
}

void Body::placeCapsule() {
    std::optional<Presence> wanted;
    if (fit_.isSolid && world_->isLookedFor(layer_) && mover_) wanted = {inForce_.radius, halfHeight(), layer_};
    if (!wanted && !presence_) return;
    sf_world* surfaces = world_->surfaces();
    const sf_pose pose{state_.position, state_.frame};
    if (wanted != presence_) {
        if (std::exchange(presence_, std::nullopt)) sf_world_remove(surfaces, fit_.id);
        if (!wanted) return;
        const sf_surface surface{.size = sizeof surface,
                                 .kind = SF_SURFACE_CHARACTER,
                                 .id = fit_.id,
                                 .owner = fit_.id,
                                 .pose = pose,
                                 .groups = layer_,
                                 .mask = everyLayer};
        sf_shape* made = nullptr;
        const bool isMade = sf_shape_create_capsule(wanted->radius, wanted->halfHeight, &made) == SF_OK;
        const Handle<sf_shape, sf_shape_destroy> shape(made);
        if (!isMade || sf_world_add(surfaces, made, &surface, nullptr) != SF_OK) return fail(sf_last_error());
        presence_ = wanted;
    }
    // Others follow it at its own speed, and give way by its mass. That comes from the state, so it is rewound too.
    const Vec3 own = exact(velocitySource_ == VelocitySource::state ? velocity_ : stateVelocity());
    const sf_motion motion{.size = sizeof motion,
                           .linear_velocity = plain(isOnFloor() ? own + exact(state_.ground_velocity) : own),
                           .inverse_mass = 1 / inForce_.push_mass,
                           .inertia_axes = plain(Quat{})};
    if (sf_world_move(surfaces, fit_.id, &pose) != SF_OK ||
        sf_world_set_motion(surfaces, fit_.id, &motion, lastDelta_) != SF_OK)
        fail(sf_last_error());
}

sf_bounds Body::surroundings() const {
    constexpr double longestMove = 4;
    const Transform3D transform = engine().globalTransform(self_);
    const Vec3 centre = exact(transform.origin) + turned(transform, fit_.centre);
    const Vec3 reach = Vec3{1, 1, 1} * (inForce_.radius + inForce_.half_height + longestMove);
    return {plain(centre - reach), plain(centre + reach)};
}

void Body::noticeIfIdle() {
    if (!std::exchange(hasMoved_, false)) readNode();
}

}  // namespace surefoot::godot
