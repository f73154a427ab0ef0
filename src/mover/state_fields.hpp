#pragma once

#include "surefoot/mover/state.hpp"

// The one list of each record's fields, from which come their byte forms, validation, snapshots, checksums and document
// keys. Append to them, and never reorder: documents and byte forms keep this order.

namespace surefoot::detail {

/// Whether a document holds a field. It leaves out what the node gives, and what the next step finds.
enum class InDocument : uint8_t { no, yes };

/// Calls `visit(name, pointerToMember, inDocument)`.
void forEachField(const MoverState* /*record*/, const auto& visit) {
    using enum InDocument;
    visit("position", &MoverState::position, no);
    visit("verticalVelocity", &MoverState::verticalVelocity, yes);
    visit("grounded", &MoverState::grounded, yes);
    visit("wedged", &MoverState::wedged, no);
    visit("riding", &MoverState::riding, no);
    visit("crouched", &MoverState::crouched, yes);
    visit("jumping", &MoverState::jumping, yes);
    visit("airJumpsUsed", &MoverState::airJumpsUsed, yes);
    visit("ground", &MoverState::ground, no);
    visit("groundNormal", &MoverState::groundNormal, no);
    visit("walkVelocity", &MoverState::walkVelocity, yes);
    visit("momentum", &MoverState::momentum, yes);
    visit("coyoteTimeLeft", &MoverState::coyoteTimeLeft, yes);
    visit("jumpBufferLeft", &MoverState::jumpBufferLeft, yes);
    visit("eyeLag", &MoverState::eyeLag, yes);
    visit("groundVelocity", &MoverState::groundVelocity, yes);
    visit("groundPose", &MoverState::groundPose, no);
    visit("instantVelocity", &MoverState::instantVelocity, no);
    visit("groundFaceNormal", &MoverState::groundFaceNormal, no);
    visit("slideVelocity", &MoverState::slideVelocity, yes);
    visit("frame", &MoverState::frame, yes);
    visit("resizedHalfHeight", &MoverState::resizedHalfHeight, yes);
    visit("weightVelocity", &MoverState::weightVelocity, yes);
    visit("pressNormal", &MoverState::pressNormal, yes);
    visit("mode", &MoverState::mode, yes);
    visit("lastPlatform", &MoverState::lastPlatform, no);
    visit("pressedBy", &MoverState::pressedBy, no);
    visit("modeState", &MoverState::modeState, yes);
    visit("groundVelocityGuessed", &MoverState::groundVelocityGuessed, no);
    visit("upSettled", &MoverState::upSettled, yes);
    visit("groundMaterial", &MoverState::groundMaterial, no);
    visit("modeVector", &MoverState::modeVector, yes);
    visit("wallRunSpent", &MoverState::wallRunSpent, yes);
}

/// The same for an input, none of which is in documents.
void forEachField(const MoverInput* /*record*/, const auto& visit) {
    using enum InDocument;
    visit("forward", &MoverInput::forward, no);
    visit("right", &MoverInput::right, no);
    visit("yaw", &MoverInput::yaw, no);
    visit("displacement", &MoverInput::displacement, no);
    visit("launch", &MoverInput::launch, no);
    visit("jump", &MoverInput::jump, no);
    visit("jumpReleased", &MoverInput::jumpReleased, no);
    visit("crouch", &MoverInput::crouch, no);
    visit("weightless", &MoverInput::weightless, no);
    visit("buttons", &MoverInput::buttons, no);
    visit("up", &MoverInput::up, no);
    visit("dropThrough", &MoverInput::dropThrough, no);
    visit("rise", &MoverInput::rise, no);
    visit("sprint", &MoverInput::sprint, no);
    visit("fly", &MoverInput::fly, no);
    visit("noclip", &MoverInput::noclip, no);
    visit("rootMotion", &MoverInput::rootMotion, no);
}

/// Keeps `grounded`, and leaves it to the next step to find what bears the character.
inline void forgetGround(MoverState& state) {
    state.ground = SurfaceId::none;
    state.groundMaterial = 0;
    state.riding = false;
    state.groundPose = {};
}

}  // namespace surefoot::detail
