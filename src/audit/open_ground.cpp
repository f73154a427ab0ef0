#include "audit/open_ground.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::audit {
namespace {

constexpr double widestMargin = 24;  // Cells.

/// Room for a run-up, and for a jump to rise to its top.
int marginFor(const Course& course) {
    const MoverSettings& settings = course.settings();
    const double speed = course.topSpeed();
    const double reach =
        speed * speed / (2 * settings.feel.acceleration) + speed * settings.takeOffSpeed() / -settings.gravity;
    return static_cast<int>(std::clamp(std::ceil((reach + settings.radius) / course.cell), 4.0, widestMargin));
}

/// Examines one square and its margin. Rays a cell apart find any hole that the capsule fits through, and boxes find
/// whatever stands on the ground or hangs over it, however thin.
class GroundProbe {
public:
    GroundProbe(const Course& course, int margin, Clearing& square)
        : course_(course),
          square_(square),
          margin_(margin),
          last_(Clearing::cells + 2 * margin),
          bump_(std::max(course.settings().stepHeight, 2 * course.settings().skinWidth) / 2),
          headroom_(2 * course.standingHeight() + course.highestLedge() + course.cell),
          gentleY_(math::cos(0.85 * course.settings().slopeLimit)),
          samples_(static_cast<size_t>(last_ + 1) * (last_ + 1)) {}

    /// `feet` is on the ground within the square.
    void judge(const Vec3& feet) {
        const auto nearest = [&](double offset) {
            return margin_ + static_cast<int>(std::round(offset / course_.cell));
        };
        if (!sampleFrom(nearest(feet.x - square_.corner.x), nearest(feet.z - square_.corner.z), feet.y)) return;
        if (!isSeamless() || !isUndisturbed() || !isBare(0, last_, 0, last_)) return;
        square_.open = true;
        for (int x = 0; x <= Clearing::cells; ++x) {
            for (int z = 0; z <= Clearing::cells; ++z) {
                square_.heights[x * (Clearing::cells + 1) + z] =
                    static_cast<float>(at(margin_ + x, margin_ + z).height - square_.base);
            }
        }
    }

private:
    struct Sample {
        double height = 0;
        Vec2 gradient;
    };

    Sample& at(int x, int z) { return samples_[x * (last_ + 1) + z]; }
    /// Levels are built on round numbers, so the points are a little off them, where they meet no edges.
    [[nodiscard]] Vec3 pointAt(double x, double height, double z) const {
        return {square_.corner.x + (x - margin_ + 0.0003) * course_.cell, height,
                square_.corner.z + (z - margin_ + 0.0011) * course_.cell};
    }

    bool sample(int x, int z, double nearHeight) {
        const double slack = 2 * course_.cell;
        const auto hit = course_.cast({pointAt(x, nearHeight + headroom_, z), {0, -1, 0}, headroom_ + slack});
        if (!hit || hit->normal.y < gentleY_ || hit->point.y > nearHeight + slack) return false;
        const SurfaceMaterial& material = course_.surroundings.material(hit->surface, hit->material);
        if (!material.walkable || material.oneWay || material.velocity != Vec3{}) return false;
        const bool slips = material.traction < 1 && course_.settings().feel.braking < infinity;
        if (slips || material.speedScale < 0.25 || material.speedScale > 2) return false;
        at(x, z) = {hit->point.y, {-hit->normal.x / hit->normal.y, -hit->normal.z / hit->normal.y}};
        low_ = std::min(low_, hit->point.y);
        high_ = std::max(high_, hit->point.y);
        return true;
    }

    /// Each ray starts from its neighbour's height, and so keeps to one storey.
    bool sampleFrom(int firstX, int firstZ, double height) {
        if (!sample(firstX, firstZ, height)) return false;
        for (const int way : {1, -1}) {
            for (int x = firstX + way; x >= 0 && x <= last_; x += way) {
                if (!sample(x, firstZ, at(x - way, firstZ).height)) return false;
            }
        }
        for (int x = 0; x <= last_; ++x) {
            for (const int way : {1, -1}) {
                for (int z = firstZ + way; z >= 0 && z <= last_; z += way) {
                    if (!sample(x, z, at(x, z - way).height)) return false;
                }
            }
        }
        return true;
    }

    /// Whether the lean of the ground explains each rise from one sample to the next, so that there is no step.
    bool isSeamless() {
        const auto joins = [&](const Sample& from, const Sample& to, double Vec2::* axis) {
            const double rise = to.height - from.height;
            const double a = from.gradient.*axis * course_.cell, b = to.gradient.*axis * course_.cell;
            return rise >= std::min(a, b) - bump_ && rise <= std::max(a, b) + bump_;
        };
        for (int line = 0; line <= last_; ++line) {
            for (int i = 0; i < last_; ++i) {
                if (!joins(at(i, line), at(i + 1, line), &Vec2::x) || !joins(at(line, i), at(line, i + 1), &Vec2::y))
                    return false;
            }
        }
        return true;
    }

    bool isEmptyBox(const Vec3& halfExtents, const Pose& pose) {
        const SurfaceQuery query{.filter = course_.settings().filter,
                                 .ignoreOwners = {&course_.surroundings.self, 1},
                                 .ignoreSurfaces = course_.platforms->repeatingIds(),
                                 .maxHits = 1};
        return overlapShape(*course_.surroundings.world, Box{halfExtents}, pose, hits_, query) && hits_.empty();
    }

    /// Whether there is nothing overhead, and no volume, platform or edge of a zone.
    bool isUndisturbed() {
        const Bounds space{pointAt(0, low_, 0), pointAt(last_, high_ + headroom_, last_)};
        const Bounds centres{pointAt(0, low_ + course_.standingHeight(), 0),
                             pointAt(last_, high_ + course_.standingHeight(), last_)};
        if (course_.zones->divide(grown(space, bump_), centres) || course_.periodIn(grown(space, bump_)) > 0)
            return false;
        if (std::ranges::any_of(course_.volumes, [&](const Bounds& each) { return overlaps(each, space); }))
            return false;
        const Bounds air{pointAt(0, high_ + bump_, 0), space.high};
        return isEmptyBox((air.high - air.low) / 2, {centreOf(air)});
    }

    /// Whether nothing stands on a patch. A box that leans with the ground shows that, in smaller patches if it curves.
    bool isBare(int x0, int x1, int z0, int z1) {
        const double width = x1 - x0, depth = z1 - z0, midX = (x0 + x1) / 2.0, midZ = (z0 + z1) / 2.0;
        const double h00 = at(x0, z0).height, h10 = at(x1, z0).height, h01 = at(x0, z1).height, h11 = at(x1, z1).height;
        const Vec2 rise{(h10 + h11 - h00 - h01) / (2 * width), (h01 + h11 - h00 - h10) / (2 * depth)};
        double least = infinity, most = -infinity;
        for (int x = x0; x <= x1; ++x) {
            for (int z = z0; z <= z1; ++z) {
                const double height = at(x, z).height - rise.x * (x - midX) - rise.y * (z - midZ);
                least = std::min(least, height);
                most = std::max(most, height);
            }
        }
        if (most - least <= bump_) {
            const Vec3 alongX{course_.cell, rise.x, 0}, alongZ{0, rise.y, course_.cell};
            const Vec3 xAxis = normalized(alongX), up = normalized(cross(alongZ, alongX)), zAxis = cross(xAxis, up);
            const Vec3 half{(width * length(alongX) + depth * std::abs(dot(alongZ, xAxis))) / 2,
                            course_.standingHeight(), depth * dot(alongZ, zAxis) / 2};
            const Vec3 centre = pointAt(midX, least + 1.9 * bump_, midZ) + up * half.y;
            if (isEmptyBox(half, {centre, rotationFromAxes(xAxis, up, zAxis)})) return true;
        }
        if (width == 1 && depth == 1) return false;
        if (width >= depth) return isBare(x0, (x0 + x1) / 2, z0, z1) && isBare((x0 + x1) / 2, x1, z0, z1);
        return isBare(x0, x1, z0, (z0 + z1) / 2) && isBare(x0, x1, (z0 + z1) / 2, z1);
    }

    const Course& course_;
    Clearing& square_;
    int margin_, last_;
    double bump_;  ///< Half of what it walks over without noticing.
    double headroom_, gentleY_;
    double low_ = infinity, high_ = -infinity;
    std::vector<Sample> samples_;
    std::vector<SurfaceHit> hits_;
};

}  // namespace

OpenGround::OpenGround(const Course& course) : course_(course), margin_(marginFor(course)), grid_(side()) {}

std::optional<Vec3> OpenGround::feetOf(const MoverState& state) const {
    const bool standsUpright = course_.settings().upSource == UpSource::world && state.frame == Quat{};
    if (!state.grounded || state.wedged || state.riding || !standsUpright) return {};
    return course_.upright(state) - Vec3{0, course_.standingHeight(), 0};
}

void OpenGround::judge(std::span<const MoverState* const> states, Executor* executor) {
    const size_t first = squares_.size();
    std::vector<Vec3> starts;
    for (const MoverState* state : states) {
        const std::optional<Vec3> feet = feetOf(*state);
        const auto isNear = [&](uint32_t index) {
            return std::abs(squares_[index].base - feet->y) < 2 * course_.standingHeight();
        };
        if (!feet || indexAt(*feet) || std::ranges::any_of(grid_.at(*feet), isNear)) continue;
        grid_.add(*feet, static_cast<uint32_t>(squares_.size()));
        const Vec3 corner{std::floor(feet->x / side()) * side(), 0, std::floor(feet->z / side()) * side()};
        squares_.push_back({.corner = corner, .base = feet->y});
        starts.push_back(*feet);
    }
    forEachBatch(executor, starts.size(), 1, [&](size_t /*worker*/, size_t index, size_t /*end*/) {
        GroundProbe(course_, margin_, squares_[first + index]).judge(starts[index]);
    });
}

std::optional<uint32_t> OpenGround::indexAt(const Vec3& feet) const {
    for (const uint32_t index : grid_.at(feet)) {
        const Clearing& square = squares_[index];
        const auto nearest = [&](double offset) {
            return static_cast<int>(std::clamp<double>(std::round(offset / course_.cell), 0, Clearing::cells));
        };
        // No other floor lies within a character's height above it, and one below has no room.
        const double ground = square.heightAt(nearest(feet.x - square.corner.x), nearest(feet.z - square.corner.z));
        if (square.open && std::abs(feet.y - ground) < course_.standingHeight()) return index;
    }
    return {};
}

const Clearing* OpenGround::at(const Vec3& feet) const {
    const std::optional<uint32_t> index = indexAt(feet);
    return index ? &squares_[*index] : nullptr;
}

const Clearing* OpenGround::under(const MoverState& state) const {
    const std::optional<Vec3> feet = feetOf(state);
    return feet ? at(*feet) : nullptr;
}

bool OpenGround::claim(const MoverState& state, PlaceId place) {
    const std::optional<Vec3> feet = feetOf(state);
    const std::optional<uint32_t> index = feet ? indexAt(*feet) : std::nullopt;
    if (index) squares_[*index].place = place;
    return index.has_value();
}

Vec3 OpenGround::beyond(const Clearing& clearing, int sideNumber) const {
    constexpr int half = Clearing::cells / 2;
    constexpr std::array<std::array<int, 2>, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto [x, z] = ways[sideNumber];
    const double out = (half + 1) * course_.cell;
    return {clearing.corner.x + side() / 2 + x * out, clearing.heightAt(half + x * half, half + z * half),
            clearing.corner.z + side() / 2 + z * out};
}

}  // namespace surefoot::audit
