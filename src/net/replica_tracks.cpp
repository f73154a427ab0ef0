#include "net/replica_tracks.hpp"

#include "base/checks.hpp"
#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {
namespace {

/// Seconds for which a replica that is not heard of goes on as it was.
constexpr double longestExtrapolation = 0.25;
/// Lag compensation, too, takes a longer stride for a teleport.
constexpr double longestStride = HistorySettings{}.teleportDistance;

double blendedAngle(double from, double to, double share) {
    return std::remainder(from + std::remainder(to - from, 2 * math::pi) * share, 2 * math::pi);
}

Replica withoutTeleport(Replica replica, const NetSettings& settings) {
    if (length(replica.velocity) * settings.dt > longestStride) replica.velocity = {};
    return replica;
}

/// From the end, where the samples that matter are.
auto firstAfter(const auto& track, uint64_t tick) {
    return std::find_if(track.rbegin(), track.rend(), [tick](const auto& sample) { return sample.tick <= tick; })
        .base();
}

}  // namespace

const RoundedReplica* ReplicaTracks::find(size_t slot, uint64_t tick) const {
    if (slot >= tracks_.size()) return nullptr;
    const Track& track = tracks_[slot];
    const auto after = firstAfter(track, tick);
    return after != track.begin() && after[-1].tick == tick && after[-1].replica.id != 0 ? &after[-1].replica : nullptr;
}

Result<bool> ReplicaTracks::read(BitReader& in, uint64_t tick) {
    read_.clear();
    const uint64_t usualAge = in.read(baseAgeBits);
    uint64_t nextSlot = 0;
    for (uint64_t count = in.readNumber(); count > 0 && in.ok(); --count) {
        const uint64_t slot = nextSlot + in.readNumber();
        nextSlot = slot + 1;
        if (slot >= settings_.maxReplicas) return outOfRange("slot", "below maxReplicas", static_cast<double>(slot));
        Sample sample{tick};
        if (const RecordKind kind = readKind(in); kind == RecordKind::whole) {
            const uint64_t id = in.read(64);
            if (id == 0) in.fail();
            sample.replica = readDelta(in, {.id = id}, 0, settings_);
        } else if (kind != RecordKind::gone) {
            const auto age = static_cast<uint32_t>(kind == RecordKind::delta ? in.read(baseAgeBits) : usualAge);
            if (age == 0) return damagedPacket();
            const RoundedReplica* base = find(slot, tick - age);
            if (base == nullptr) return false;
            sample.replica = readDelta(in, *base, age, settings_);
        }
        read_.emplace_back(slot, sample);
    }
    if (!in.ok() || in.remaining() >= 8) return damagedPacket();
    return true;
}

void ReplicaTracks::commit() {
    for (const auto& [slot, sample] : read_) {
        if (slot >= tracks_.size()) tracks_.resize(slot + 1);
        Track& track = tracks_[slot];
        // Old ones go in bunches, just before the track would grow. The last of them may still be in view.
        if (track.size() == track.capacity() && sample.tick > baseTicks) {
            const auto needed = std::ranges::lower_bound(track, sample.tick - baseTicks, {}, &Sample::tick);
            if (needed != track.begin()) track.erase(track.begin(), needed - 1);
        }
        track.insert(firstAfter(track, sample.tick), sample);
    }
    read_.clear();
}

Replica ReplicaTracks::beyond(const Sample& last, double time) const {
    Replica replica = withoutTeleport(replicaOf(last.replica, settings_), settings_);
    const double seconds = (time - static_cast<double>(last.tick)) * settings_.dt;
    replica.pose.position += replica.velocity * std::min(seconds, longestExtrapolation);
    return replica;
}

Replica ReplicaTracks::between(const Sample& earlier, const Sample& later, double time) const {
    Replica replica = withoutTeleport(replicaOf(earlier.replica, settings_), settings_);
    const Replica next = replicaOf(later.replica, settings_);
    const Vec3 stride = metresOf(later.replica.stride, settings_);
    const Vec3 from = replica.pose.position, lastButOne = next.pose.position - stride;
    const auto end = static_cast<double>(later.tick);
    auto start = static_cast<double>(earlier.tick);
    if (earlier.replica.stride == std::array<int64_t, 3>{}) {
        // Nothing is sent of what rests, so it has set off only lately.
        const double moving = stride == Vec3{} ? 0 : std::round(length(next.pose.position - from) / length(stride));
        start = std::max(start, end - std::max<double>(moving, settings_.updateInterval));
        if (time <= start) return replica;
    }

    if (time >= end - 1) {
        replica.velocity = withoutTeleport(next, settings_).velocity;
        replica.pose.position = lastButOne + replica.velocity * ((time - (end - 1)) * settings_.dt);
    } else {
        const double seconds = (end - 1 - start) * settings_.dt;
        if (length(lastButOne - from) > longestStride + length(replica.velocity) * seconds)
            return beyond(earlier, time);
        replica.velocity = (lastButOne - from) / seconds;
        replica.pose.position = from + replica.velocity * ((time - start) * settings_.dt);
    }
    const double share = (time - start) / (end - start);
    if (earlier.replica.rotation != later.replica.rotation)
        replica.pose.rotation = slerp(replica.pose.rotation, next.pose.rotation, share);
    replica.yaw = blendedAngle(replica.yaw, next.yaw, share);
    replica.pitch = blendedAngle(replica.pitch, next.pitch, share);
    return replica;
}

void ReplicaTracks::interpolate(double time, std::vector<Replica>& replicas) const {
    replicas.clear();
    for (const Track& track : tracks_) {
        const auto later = firstAfter(track, static_cast<uint64_t>(time));
        if (later == track.begin() || later[-1].replica.id == 0) continue;
        const bool goesOn = later != track.end() && later->replica.id == later[-1].replica.id;
        replicas.push_back(goesOn ? between(later[-1], *later, time) : beyond(later[-1], time));
    }
}

void ReplicaTracks::latest(std::vector<Replica>& replicas) const {
    replicas.clear();
    for (const Track& track : tracks_) {
        if (!track.empty() && track.back().replica.id != 0)
            replicas.push_back(withoutTeleport(replicaOf(track.back().replica, settings_), settings_));
    }
}

}  // namespace surefoot::detail
