#include "audit/platforms.hpp"

#include <algorithm>
#include <numeric>

#include "audit/zones.hpp"
#include "base/checks.hpp"

namespace surefoot::audit {
namespace {

/// A node may start away from its path and be put on it by the first step, so comparisons begin after that.
constexpr size_t leadIn = 2;
/// Bounds the memory and the time that a very short step would take.
constexpr double mostWatchedSteps = 100'000;
constexpr uint64_t longestCycle = 1'000'000;

/// A surface that may move, while it is being watched.
class Watched {
public:
    Watched(const CollisionWorld& world, const SurfaceDef& surface)
        : track{.id = surface.id, .frames = {{surface.pose}}} {
        box_ = boundsOfShape(*world.shapeOf(surface.id));
        radius_ = length(componentMax(-box_.low, box_.high));
        sweepTo(surface.pose);
    }

    [[nodiscard]] bool hasMoved() const { return track.frames.size() > 1; }
    [[nodiscard]] bool isUnsettled() const { return hasMoved() && track.period == 0 && !gone_; }

    void note(const CollisionWorld& world, size_t step) {
        const SurfaceDef* surface = world.find(track.id);
        gone_ = gone_ || surface == nullptr;
        if (gone_ || track.period > 0 || (!hasMoved() && surface->pose == track.frames[0].pose)) return;
        const Track::Frame first = track.frames[0];
        track.frames.resize(step, first);
        const SurfaceMotion* motion = world.motionOf(track.id);
        const SurfaceMotion known = motion != nullptr ? *motion : SurfaceMotion();
        if (motion != nullptr) track.centre = known.centre;
        track.frames.push_back({surface->pose, known.linearVelocity, known.angularVelocity});
        sweepTo(surface->pose);
    }

    void findPeriod() {
        const size_t count = track.frames.size();
        bool hasLeft = false;
        for (size_t period = 2; isUnsettled() && 2 * period + leadIn + 1 < count; ++period) {
            // Otherwise anything slow would seem to repeat after a step or two.
            hasLeft = hasLeft || gap(leadIn, leadIn + period) > 2 * (gap(leadIn, leadIn + 1) + 1e-3);
            if (!hasLeft || !repeatsAfter(period)) continue;
            track.period = track.loop = static_cast<uint32_t>(period);
            double least = mismatch(period);
            for (size_t loop = period + 1; loop + period + leadIn < count; ++loop) {
                const double error = mismatch(loop);
                if (error >= least - 1e-6) continue;
                least = error;
                track.loop = static_cast<uint32_t>(loop);
                if (loop <= period + 2) track.period = track.loop;
            }
        }
    }

    Track track;

private:
    /// The most by which any point of it is apart at two steps.
    [[nodiscard]] double gap(size_t first, size_t second) const {
        const Pose &a = track.frames[first].pose, &b = track.frames[second].pose;
        const Quat turn = a.rotation * inverse(b.rotation);
        return length(a.position - b.position) + 2 * radius_ * length(Vec3{turn.x, turn.y, turn.z});
    }

    /// To within a step, since a period is seldom a whole number of them.
    [[nodiscard]] bool repeatsAfter(size_t period) const {
        for (size_t step = leadIn; step + period + 1 < track.frames.size(); ++step) {
            const size_t later = step + period;
            const double stride = std::max(gap(later - 1, later), gap(later, later + 1));
            if (gap(step, later) > stride + 1e-3) return false;
        }
        return true;
    }

    [[nodiscard]] double mismatch(size_t shift) const {
        constexpr size_t samples = 61;
        const size_t span = track.period - 2;
        double sum = 0;
        for (size_t i = 0; i < samples; ++i)
            sum += gap(leadIn + i * span / samples, leadIn + i * span / samples + shift);
        return sum / samples;
    }

    void sweepTo(const Pose& pose) {
        for (const double x : {box_.low.x, box_.high.x}) {
            for (const double y : {box_.low.y, box_.high.y}) {
                for (const double z : {box_.low.z, box_.high.z})
                    track.sweep = merged(track.sweep, pose * Vec3{x, y, z});
            }
        }
    }

    Bounds box_;
    double radius_ = 0;
    bool gone_ = false;
};

}  // namespace

const Track::Frame& Track::at(uint64_t step) const {
    const uint64_t first = frames.size() - loop;
    return frames[step < frames.size() ? step : first + (step - first) % loop];
}

Status Platforms::watch(Simulation& simulation, uint64_t self) {
    // The world is the audit's to change: `Stage` puts the platforms back, and restores the simulation.
    world_ = const_cast<CollisionWorld*>(&simulation.world().surfaces());
    dt_ = simulation.dt();
    std::vector<Watched> watched;
    world_->forEachSurface(world_->bounds(), [&](const SurfaceDef& surface) {
        if (surface.kind == SurfaceKind::moving && surface.owner != self) watched.emplace_back(*world_, surface);
    });
    std::ranges::sort(watched, {}, [](const Watched& each) { return each.track.id; });
    if (watched.empty()) return {};

    size_t step = 0;
    for (const double seconds : {shortestWatch, longestWatch / 2, longestWatch}) {
        while (static_cast<double>(step) < std::min(seconds / dt_, mostWatchedSteps)) {
            SUREFOOT_TRY(simulation.step());
            ++step;
            for (Watched& each : watched) each.note(*world_, step);
        }
        for (Watched& each : watched) each.findPeriod();
        if (std::ranges::none_of(watched, &Watched::isUnsettled)) break;
    }
    for (Watched& each : watched) {
        if (each.track.period > 0) {
            ids_.push_back(each.track.id);
            cycle_ = std::lcm(cycle_, uint64_t{each.track.loop});
            if (cycle_ > longestCycle) cycle_ = 0;
            repeating_.push_back(std::move(each.track));
        } else if (each.hasMoved()) {
            irregular_.push_back({.id = each.track.id, .sweep = each.track.sweep});
        }
    }
    return {};
}

void Platforms::place(const Track& track, uint64_t step) const {
    const Track::Frame& frame = track.at(step);
    // The world has held these values before, so it takes them again.
    world_->move(track.id, frame.pose).orAbort();
    world_->setMotion(track.id, {frame.linearVelocity, frame.angularVelocity, 0, track.centre}, dt_).orAbort();
}

void Platforms::show(uint64_t step, const Bounds& region) const {
    for (const Track& track : repeating_) {
        if (overlaps(track.sweep, region)) place(track, step);
    }
}

void Platforms::putBack() const {
    for (const Track& track : repeating_) place(track, 0);
}

}  // namespace surefoot::audit
