#include "mover/motor/up_sources.hpp"

#include "surefoot/geometry/volumes.hpp"

namespace surefoot::detail {
namespace {

std::optional<Vec3> pullOn(const StepContext& context) {
    const View& view = context.view();
    if (view.world == nullptr) return std::nullopt;
    return gravityDirectionAt(*view.world, view.pointToWorld(context.state.position), {view.filter, view.self});
}

/// Zero if it is to stay as it is.
Vec3 wantedUp(StepContext& context, const MoverInput& input) {
    switch (context.settings.upSource) {
        case UpSource::parent:
        case UpSource::manual:
            return normalized(input.up);
        case UpSource::ground:
            return {};
        case UpSource::gravity:
            if (const auto pull = pullOn(context)) return -*pull;
            break;
        case UpSource::world:
            break;
    }
    return upBy(1);
}

}  // namespace

void turnBeforeMove(StepContext& context, OwnFrame& frame, const MoverInput& input) {
    if (const Vec3 up = wantedUp(context, input); up != Vec3{}) frame.turnTo(up);
    context.state.upSettled = true;
}

std::optional<Vec3> upFromGround(const StepContext& context) {
    const auto isWalkedOn = [](const Surface* surface) {
        return surface == nullptr || (surface->def.kind != SurfaceKind::character && surface->inverseMass() == 0);
    };
    const MoverState& state = context.state;
    const Vec3 heading = normalized(context.report.wantedVelocity);
    for (size_t i = 0; i < context.report.contacts.size(); ++i) {
        const Vec3& normal = context.report.contacts[i].normal;
        if (context.workspace.contactDetails[i].walkable && isWalkedOn(context.workspace.contactDetails[i].surface) &&
            dot(heading, normal) < -tolerance::headOnCos)
            return context.view().directionToWorld(normalized(normal));
    }
    if (!state.grounded || !isWalkedOn(context.nearby.find(state.ground))) return std::nullopt;
    // The ground's normal is found in floats, so following it any closer would never come to rest.
    if (horizontalLength(state.groundNormal) < context.slop / context.reach) return std::nullopt;
    return context.view().directionToWorld(normalized(state.groundNormal));
}

}  // namespace surefoot::detail
