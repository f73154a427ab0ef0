#include <algorithm>
#include <bit>

#include "body.hpp"

namespace surefoot::godot {
namespace {

/// What the node adds to the mover's own byte form, which comes first so that any other binding can read it.
struct StateTrailer {
    static constexpr uint32_t currentVersion = 1;
    static constexpr uint32_t onCeiling = 1, velocityWritten = 2;

    uint32_t version = currentVersion;
    uint32_t flags = 0;
    Vector3 velocity, wallNormal;
};
static_assert(sizeof(StateTrailer) == 32 && std::endian::native == std::endian::little);
using TrailerBytes = std::array<uint8_t, sizeof(StateTrailer)>;

/// Returns why it cannot, or nothing.
std::string readTrailer(std::span<const uint8_t> bytes, StateTrailer& trailer) {
    if (bytes.empty()) return {};
    if (bytes[0] != StateTrailer::currentVersion)
        return "the node's part has version " + std::to_string(bytes[0]) + ", and only 1 is known";
    TrailerBytes fixed{};
    if (bytes.size() != fixed.size()) return "the node's part has the wrong length";
    std::ranges::copy(bytes, fixed.begin());
    trailer = std::bit_cast<StateTrailer>(fixed);
    const bool isSound = trailer.version == StateTrailer::currentVersion &&
                         trailer.flags <= (StateTrailer::onCeiling | StateTrailer::velocityWritten) &&
                         isFinite(exact(trailer.velocity)) && isFinite(exact(trailer.wallNormal));
    return isSound ? "" : "the node's part has an unknown flag, or a number that is not finite";
}

}  // namespace

Vector3 Body::stateVelocity() const {
    sf_vec3 velocity{};
    sf_state_get_velocity(&state_, sizeof state_, &velocity);
    return rounded(velocity);
}

Vector3 Body::velocity() {
    if (velocitySource_ == VelocitySource::none) {
        velocity_ = stateVelocity();
        velocitySource_ = VelocitySource::state;
    }
    return velocity_;
}

void Body::setVelocity(const Vector3& velocity) {
    if (!isFinite(exact(velocity))) return fail("velocity must be finite");
    velocity_ = velocity;
    velocitySource_ = VelocitySource::script;
}

void Body::setUpDirection(const Vector3& direction) {
    if (!isFinite(exact(direction)) || direction == Vector3{}) return fail("up_direction must be finite and not zero");
    const Vector3 before = std::exchange(upDirection_, rounded(normalized(exact(direction))));
    needsMover_ = needsMover_ || (before == Vector3{0, 1, 0}) != (upDirection_ == Vector3{0, 1, 0});
}

void Body::setMotionMode(int64_t mode) {
    if (mode != 0 && mode != 1) return fail("motion_mode must be MOTION_MODE_GROUNDED or MOTION_MODE_FLOATING");
    isFloating_ = mode == 1;
}

double Body::floorAngle() const {
    return isOnFloor() ? std::acos(std::clamp(dot(exact(state_.ground_face_normal), up()), -1.0, 1.0)) : 0;
}

Quaternion Body::frame() const {
    const Vector3 axis = rounded(Vec3{state_.frame.x, state_.frame.y, state_.frame.z});
    return {axis.x, axis.y, axis.z, static_cast<float>(state_.frame.w)};
}

sf_view Body::view() const {
    sf_view view{.size = sizeof view};
    sf_mover_view(mover_.get(), &state_, sizeof state_, &view);
    return view;
}

Vector3 Body::eyePosition() { return prepare("get_eye_position") ? rounded(view().eye) : Vector3{}; }

PackedFloat64Array Body::exactCentre() {
    if (!prepare("get_exact_centre")) return {};
    return PackedFloat64Array::copyOf(std::array{state_.position.x, state_.position.y, state_.position.z});
}

Object Body::colliderOf(sf_surface_id surface) const {
    return world_ != nullptr ? Object::withId(world_->nodeOf(surface)) : Object{};
}

Reference<SlideCollision> Body::slideCollision(int64_t index) const {
    if (index < 0 || index >= slideCollisionCount()) {
        fail("there is no slide collision " + std::to_string(index));
        return {};
    }
    const sf_contact contact = index < std::ssize(contacts_)
                                   ? contacts_[index]
                                   : sf_contact{state_.ground, view().ground_point, state_.ground_face_normal};
    const Object object = Class<SlideCollision>::make();
    SlideCollision& collision = *Class<SlideCollision>::instanceOf(object);
    collision.point = exact(contact.point);
    collision.normal = exact(contact.normal);
    collision.up = up();
    collision.collider = world_ != nullptr ? world_->nodeOf(contact.surface) : 0;
    return {object};
}

Reference<SlideCollision> Body::lastSlideCollision() const {
    if (slideCollisionCount() == 0) return {};
    // A wall says more than the floor that it stands on anyway.
    return slideCollision(std::max<int64_t>(std::ssize(contacts_) - 1, 0));
}

PackedByteArray Body::saveState() {
    if (!prepare("save_state")) return {};
    std::array<uint8_t, SF_MAX_STATE_BYTES + sizeof(StateTrailer)> bytes{};
    uint32_t count = 0;
    if (sf_state_write(&state_, sizeof state_, bytes.data(), SF_MAX_STATE_BYTES, &count) != SF_OK) {
        fail(sf_last_error());
        return {};
    }
    StateTrailer trailer{.flags = isOnCeiling_ ? StateTrailer::onCeiling : 0, .wallNormal = wallNormal_};
    if (velocitySource_ == VelocitySource::script && velocity_ != stateVelocity()) {
        trailer.flags |= StateTrailer::velocityWritten;
        trailer.velocity = velocity_;
    }
    std::ranges::copy(std::bit_cast<TrailerBytes>(trailer), bytes.begin() + count);
    return PackedByteArray::copyOf(std::span(bytes).first(count + sizeof trailer));
}

bool Body::loadState(const PackedByteArray& saved) {
    if (!prepare("load_state")) return false;
    const std::span<const uint8_t> bytes = saved.view();
    sf_state state{};
    StateTrailer trailer;
    uint32_t used = 0;
    const bool isRead =
        sf_state_read(bytes.data(), static_cast<uint32_t>(bytes.size()), &state, sizeof state, &used) == SF_OK;
    if (const std::string problem = isRead ? readTrailer(bytes.subspan(used), trailer) : sf_last_error();
        !problem.empty()) {
        fail("load_state has changed nothing: " + problem);
        return false;
    }
    const Quat frameBefore = exact(state_.frame);
    state_ = state;
    velocity_ = trailer.velocity;
    velocitySource_ =
        (trailer.flags & StateTrailer::velocityWritten) != 0 ? VelocitySource::script : VelocitySource::none;
    isOnCeiling_ = (trailer.flags & StateTrailer::onCeiling) != 0;
    wallNormal_ = trailer.wallNormal;
    contacts_.clear();
    travel_ = {};
    platformTurn_ = 0;
    writeNode(frameBefore);
    return true;
}

}  // namespace surefoot::godot
