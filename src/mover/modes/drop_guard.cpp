// `maxDrop`. An edge is found by looking down, so it may be that of any shape, or where a slope gets too steep.

#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {
namespace {

/// These find an edge to a four-thousandth of a move, which nobody sees as shaking.
constexpr int edgeHalvings = 12;
/// As tangents of the turn: a move that is within 6 degrees of square on to an edge stops there.
constexpr double sharpestTurn = 10;
/// Bounds the time that one step can take. The rest of a longer move is dropped.
constexpr double mostGuardedPieces = 256;

class DropGuard {
public:
    /// The look down is thick, so that a crack between planks is no drop.
    explicit DropGuard(const Motor& motor) : motor_(motor), width_(armsReach(motor)), place_(feetOf(motor)) {
        // Under the axis, the steepest ground is some way below the feet.
        floor_ = look(place_, motor.settings().stepHeight + 2 * skinRadius(motor));
    }

    /// False for one who stands out over an edge already.
    [[nodiscard]] bool hasFloor() const { return floor_.has_value(); }
    [[nodiscard]] const Vec3& place() const { return place_; }
    [[nodiscard]] bool allows(const Vec3& move) const { return floorAfter(move).has_value(); }

    /// Goes as much of a short way as it may, and returns whether that was all of it.
    bool advance(const Vec3& move) {
        if (take(move)) return true;
        const double share = lastAllowed(0, 1, [&](double each) { return move * each; });
        take(move * share);
        // What is left of a move along any line is on the circle of which that move is the diameter.
        const Vec3 rest = move * (1 - share), sideways{-rest.z, 0, rest.x};
        for (const double side : {1.0, -1.0}) {
            const auto turned = [&](double part) {
                const double turn = side * sharpestTurn * part * part;
                return (rest + sideways * turn) / (1 + turn * turn);
            };
            if (!allows(turned(1))) continue;
            take(turned(lastAllowed(1, 0, turned)));
            break;
        }
        return false;
    }

private:
    [[nodiscard]] std::optional<MotorHit> look(const Vec3& from, double depth) const {
        const double above = motor_.settings().stepHeight + skinRadius(motor_);
        return motor_.findFloor(from + Vec3{0, above, 0}, above + depth, width_);
    }

    [[nodiscard]] std::optional<MotorHit> floorAfter(const Vec3& move) const {
        const double most = motor_.settings().maxDrop + motor_.settings().skinWidth, height = floor_->point.y;
        const Vec3 end{place_.x + move.x, height, place_.z + move.z};
        auto floor = look(end, most + skinRadius(motor_));
        if (floor && !motor_.isWalkable(floor->normal) && floor->point.y < height + motor_.settings().skinWidth) {
            // A bevelled kerb has floor at its foot, and a cliff has not.
            const Vec3 downhill = levelPart(floor->normal);
            const double run = std::max(most - (height - floor->point.y), 0.0) * floor->normal.y / length(downhill);
            floor = look(end + normalized(downhill) * (run + width_), most);
            if (!floor || !motor_.isWalkable(floor->normal)) return std::nullopt;
        }
        if (!floor || !motor_.material(floor->surface, floor->material).walkable) return std::nullopt;
        // What a walkable slope accounts for is no drop.
        const Vec3 way = levelPart(floor->point - floor_->point);
        const auto descent = [&](const Vec3& face) { return motor_.isWalkable(face) ? dot(way, face) / face.y : 0; };
        const double sloped = std::max({descent(floor->normal), descent(floor_->normal), 0.0});
        return height - floor->point.y - sloped <= most ? floor : std::nullopt;
    }

    bool take(const Vec3& move) {
        const auto floor = floorAfter(move);
        if (!floor) return false;
        place_ += move;
        floor_ = floor;
        return true;
    }

    [[nodiscard]] double lastAllowed(double allowed, double refused, const auto& moveAt) const {
        for (int i = 0; i < edgeHalvings; ++i) {
            const double middle = (allowed + refused) / 2;
            (allows(moveAt(middle)) ? allowed : refused) = middle;
        }
        return allowed;
    }

    const Motor& motor_;
    double width_;
    Vec3 place_;
    std::optional<MotorHit> floor_;
};

void stopAtEdge(MoverState& state, const Vec3& outward) {
    for (Vec2* part : {&state.walkVelocity, &state.instantVelocity, &state.momentum}) {
        const double over = std::max(part->x * outward.x + part->y * outward.z, 0.0);
        *part = {part->x - outward.x * over + 0.0, part->y - outward.z * over + 0.0};
    }
}

}  // namespace

void moveShortOfDrops(Motor& motor, const Vec3& displacement) {
    MoverState& state = motor.state();
    const Vec3 wanted = levelPart(displacement);
    if (wanted == Vec3{}) return motor.moveBy({});
    if (state.ground == SurfaceId::none) motor.moveBy({});
    if (!state.grounded) return motor.moveBy(wanted);
    DropGuard guard(motor);
    if (!guard.hasFloor()) {
        // The edge that bears it tells which way is out.
        const Vec3 outward = normalized(levelPart(state.groundNormal));
        stopAtEdge(state, outward);
        return motor.moveBy(wanted - outward * std::max(dot(wanted, outward), 0.0));
    }

    const Vec3 start = guard.place();
    const double pieces = std::ceil(length(wanted) / (skinRadius(motor) / 2));
    bool isFree = pieces <= mostGuardedPieces;
    if (!isFree) motor.report().budgetExhausted = true;
    for (int piece = 0; piece < std::min(pieces, mostGuardedPieces); ++piece)
        isFree = guard.advance(wanted / pieces) && isFree;
    const Vec3 allowed = isFree ? wanted : guard.place() - start;
    if (!isFree) stopAtEdge(state, normalized(wanted - allowed));

    const MoverState before = state;
    const MoverReport told = motor.report();
    motor.moveBy(allowed);
    // A wall may have turned it towards the edge.
    if (motor.report().slides == told.slides || guard.allows(levelPart(state.position - before.position) - allowed))
        return;
    state = before;
    motor.report().leftGround = told.leftGround;
    stopAtEdge(state, normalized(wanted));
}

}  // namespace surefoot::detail
