#include "mover/motor/slide.hpp"

#include <algorithm>
#include <memory>

namespace surefoot::detail {
namespace {

/// Lets the rest of the step keep an overlap that it began with, if that is a slight one with a character.
bool tolerate(StepContext& context, const Obstacle& obstacle, double depth) {
    const double whole = context.allowed[Layer::character] + depth;
    if (obstacle.layer != Layer::character || whole > tolerance::jostleDepthOf(context.settings)) return false;
    context.allowed[Layer::character] = context.allowanceFor(whole);
    return true;
}

}  // namespace

size_t Slide::indexOf(const Obstacle& obstacle) const {
    size_t index = 0;
    while (index < count_ && !blockers_.at[index].obstacle.isSameAs(obstacle)) ++index;
    return index;
}

bool Slide::clear() {
    const double noticed = context_.noticedReach();
    while (const auto found =
               context_.nearby.nearest(axisToClear(), noticed, context_.allowed, rules_.highestNormalY, rules_.lift)) {
        if (const std::optional<bool> isClear = heed(*found)) return *isClear;
    }
    return true;
}

std::optional<bool> Slide::heed(const Encounter& found) {
    const size_t index = indexOf(found.obstacle);
    const double depth = context_.reach - found.proximity.distance;
    if (index < count_ && depth <= (isCautious_ ? 4 : 3) * context_.slop) return true;
    if (++cleared_ > std::min<size_t>(rules_.budget, 2 * capacity)) return false;
    const double lift = found.obstacle.kind() == SurfaceKind::character ? 0 : rules_.lift;
    if (!take(index, found.obstacle, rules_.ground, lift, found.proximity)) return false;
    return std::nullopt;
}

bool Slide::avoid(const Obstacle& obstacle, const GroundPlane& ground) {
    if (++avoided_ > std::min<size_t>(rules_.budget, capacity)) return false;
    const Vec3 before = move_;
    return take(indexOf(obstacle), obstacle, ground, 0, measure(obstacle, ground, 0, move_)) && move_ != before;
}

bool Slide::take(size_t index, const Obstacle& obstacle, const GroundPlane& ground, double lift,
                 const Proximity& proximity) {
    if (index == capacity) return false;
    count_ = std::max(count_, index + 1);
    new (&blockers_.at[index]) Blocker{obstacle, ground, lift, proximity};
    setLimit(index, move_, ground);
    return solve(index);
}

Proximity Slide::measure(const Obstacle& obstacle, const GroundPlane& ground, double lift, const Vec3& move) const {
    return context_.nearby.measure(
        obstacle, axisAt(rules_.deflection == Deflection::sideways ? ground.lay(move) : move, lift), context_.allowed);
}

void Slide::measureAgain(size_t index, const Vec3& move, const GroundPlane& ground) {
    Blocker& blocker = blockers_.at[index];
    blocker.proximity = measure(blocker.obstacle, ground, blocker.lift, move);
    setLimit(index, move, ground);
}

// From the start, the nearest part of a face may be the seam with its neighbour, whose normal would steer the move
// aside. So a face keeps its plane, if that allows the start.
void Slide::measureAtStart(size_t index) {
    Blocker& blocker = blockers_.at[index];
    Proximity& face = blocker.proximity;
    const Axis axis = axisAt({}, blocker.lift);
    const double distance = dot(face.normal, axis.centre - face.point) - std::abs(face.normal.y) * axis.halfLength +
                            context_.allowed[blocker.obstacle.layer];
    if (!face.flat || context_.reach - distance > 4 * context_.slop) return measureAgain(index, {}, rules_.ground);
    face.distance = distance;
    setLimit(index, {}, rules_.ground);
}

void Slide::setLimit(size_t index, const Vec3& move, const GroundPlane& ground) {
    const Blocker& blocker = blockers_.at[index];
    const bool sideways = rules_.deflection == Deflection::sideways;
    // How fast the gap grows with the move. A convex obstacle lies wholly behind the plane that this gives.
    Vec3 growth = blocker.proximity.normal;
    if (sideways) growth = horizontalPart(growth) + ground.gradient * growth.y;
    if (rules_.deflection == Deflection::neverUp) growth.y = std::min(growth.y, 0.0);
    const double rate = length(growth);
    MoveLimit limit;
    if (rate > tolerance::leastClosingRate) {
        limit.normal = growth * (1 / rate);
        limit.offset = dot(limit.normal, move) + (context_.reach - blocker.proximity.distance) / rate;
    }
    std::construct_at(&limits_.at[index], limit);
}

bool Slide::solve(size_t newest) {
    // Round an edge the plane depends on where it is measured, so it is measured again where the move now ends.
    constexpr int refinements = 4;
    for (int round = 0; round < refinements; ++round) {
        bool allFlat = true;
        for (size_t i = 0; i < count_; ++i) {
            const Blocker& blocker = blockers_.at[i];
            if ((i != newest || round > 0) && !blocker.proximity.flat) measureAgain(i, move_, blocker.ground);
            allFlat = allFlat && blocker.proximity.flat;
        }
        std::optional<Vec3> next = closestAllowed({limits_.at.data(), count_}, wanted_);
        // Seated in a corner, all that is left of the move is rounding.
        const double unnoticed = context_.slop * context_.slop / 64;
        if (next && count_ > 1 && lengthSquared(*next) < unnoticed / 16) next = Vec3{};
        if (!next || dot(*next, wanted_) < 0 ||
            lengthSquared(*next) > tolerance::overshootSquared * lengthSquared(wanted_)) {
            return solveFromStart();
        }
        // A push straight out from one obstacle is exact, however that curves.
        const bool isRadial = blockers_.at[0].proximity.normal.y == 0 && cleared_ + avoided_ == 1;
        const bool settled = allFlat || isRadial || lengthSquared(*next - move_) < unnoticed;
        move_ = *next;
        if (settled) break;
    }
    return true;
}

bool Slide::solveFromStart() {
    // Planes measured at the start all allow staying there, so they always have an answer, if a cautious one.
    for (size_t i = 0; i < count_; ++i) {
        measureAtStart(i);
        const double depth = context_.reach - blockers_.at[i].proximity.distance;
        if (depth > 4 * context_.slop && !tolerate(context_, blockers_.at[i].obstacle, depth)) return false;
        limits_.at[i].offset = std::min(limits_.at[i].offset, 0.0);
    }
    isCautious_ = true;
    move_ = closestAllowed({limits_.at.data(), count_}, wanted_).value_or(Vec3{});
    return true;
}

bool Slide::isTouching(size_t index) const {
    return limits_.at[index].normal != Vec3{} && limits_.at[index].room(move_) < context_.slop;
}

uint32_t Slide::reportContacts() const {
    uint32_t touching = 0;
    for (size_t i = 0; i < count_; ++i) {
        if (!isTouching(i)) continue;
        const Blocker& blocker = blockers_.at[i];
        context_.noteContact(blocker.obstacle, blocker.proximity);
        ++touching;
    }
    return touching;
}

std::optional<Slide::Support> Slide::support() const {
    std::array<MoveLimit, capacity> touching;
    size_t count = 0;
    const Blocker* supporter = nullptr;
    for (size_t i = 0; i < count_; ++i) {
        if (!isTouching(i)) continue;
        touching[count++] = {limits_.at[i].normal};
        if (supporter == nullptr || blockers_.at[i].proximity.normal.y > supporter->proximity.normal.y)
            supporter = &blockers_.at[i];
    }
    if (supporter == nullptr) return std::nullopt;
    // Whatever of a push straight down cannot become sliding is held, and acts as the normal of one surface would.
    const Vec3 held = normalized(closestAllowed(std::span(touching).first(count), upBy(-1)).value_or(Vec3{}) + upBy(1));
    if (held.y < context_.walkableNormalY) return std::nullopt;
    // An unwalkable face bears it only together with another, as a steep one does.
    if (!supporter->obstacle.walkable && dot(held, supporter->proximity.normal) > tolerance::sameNormalCos)
        return std::nullopt;
    return Support{held + Vec3{}, supporter->obstacle};
}

Vec3 slideFreely(StepContext& context, const Vec3& start, const Vec3& move, Deflection deflection) {
    const SlideRules rules{.deflection = deflection};
    Vec3 end = start;
    tryShorter(move, [&](const Vec3& wanted) {
        Slide slide(context, start, wanted, rules);
        if (!slide.clear()) return false;
        slide.reportContacts();
        end = slide.end();
        return true;
    });
    return end;
}

}  // namespace surefoot::detail
