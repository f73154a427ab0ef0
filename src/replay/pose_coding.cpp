#include "replay/pose_coding.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"

namespace surefoot::replay {
namespace {

constexpr double unitsInMetre = 4096, unitsInRotation = 32768;
/// What a pose counts against a reader's limit, besides its node's id.
constexpr size_t weightOfPose = 88;

uint64_t inUnits(double value, double units) {
    return static_cast<uint64_t>(std::llround(std::clamp(value * units, -0x1p62, 0x1p62)));
}

double fromUnits(uint64_t value, double units) { return static_cast<double>(static_cast<int64_t>(value)) / units; }

/// Makes a difference of either sign a small number: 0, -1, 1, -2 become 0, 1, 2, 3.
uint64_t zigzag(uint64_t difference) { return difference << 1 ^ (0 - (difference >> 63)); }
uint64_t fromZigzag(uint64_t value) { return value >> 1 ^ (0 - (value & 1)); }

}  // namespace

RoundedPose roundedPose(const Pose& pose) {
    const auto& [at, turn] = pose;
    return {inUnits(at.x, unitsInMetre),      inUnits(at.y, unitsInMetre),      inUnits(at.z, unitsInMetre),
            inUnits(turn.x, unitsInRotation), inUnits(turn.y, unitsInRotation), inUnits(turn.z, unitsInRotation),
            inUnits(turn.w, unitsInRotation)};
}

Pose poseOf(const RoundedPose& rounded) {
    const auto metres = [&](size_t part) { return fromUnits(rounded[part], unitsInMetre); };
    const auto share = [&](size_t part) { return fromUnits(rounded[part], unitsInRotation); };
    return {{metres(0), metres(1), metres(2)}, {share(3), share(4), share(5), share(6)}};
}

void capturePoses(const Scene& scene, Poses& poses) {
    poses.clear();
    // By slot, which passes over a large static level far sooner than a walk of the tree.
    const detail::SceneCore& core = scene.core();
    for (uint32_t slot = 0; slot < core.states.size(); ++slot) {
        if (core.states[slot].authority == Authority::manual) continue;
        const Node node = scene.node({slot, core.generations[slot]});
        if (node) poses.push_back({node.id(), roundedPose(node.pose())});
    }
}

void PoseTrack::moveTo(const RoundedPose& pose) {
    for (size_t part = 0; begun && part < pose.size(); ++part) pace[part] = pose[part] - last[part];
    last = pose;
    begun = true;
}

void PoseEncoder::addState(std::span<const NodePose> poses) {
    ByteWriter order(order_), values(values_);
    order.writeVarint(poses.size());
    uint64_t expected = 0;
    for (const auto& [node, pose] : poses) {
        const auto [found, isNew] = tracks_.try_emplace(node, tracks_.size(), PoseTrack());
        auto& [number, track] = found->second;
        order.writeVarint(zigzag(number - expected));
        expected = number + 1;
        if (isNew) order.writeText(node);
        uint64_t missed = 0;
        for (size_t part = 0; part < pose.size(); ++part)
            missed |= uint64_t{pose[part] != track.foreseen(part)} << part;
        values.write(static_cast<uint8_t>(missed));
        for (size_t part = 0; part < pose.size(); ++part) {
            if ((missed >> part & 1) != 0) values.writeVarint(zigzag(pose[part] - track.foreseen(part)));
        }
        track.moveTo(pose);
        weight_ += weightOfPose + node.size();
    }
}

void PoseEncoder::finish(ByteWriter& block) {
    for (std::vector<std::byte>* part : {&order_, &values_}) {
        block.writeBlock(*part);
        part->clear();
    }
    tracks_.clear();
    weight_ = 0;
}

Result<std::vector<Poses>> decodePoses(ByteReader& block, size_t stateCount, Allowance& allowance) {
    const Error unreadable = damaged("its poses cannot be read");
    ByteReader order(block.readBlock());
    ByteReader values(block.readBlock());
    std::vector<std::pair<std::string_view, PoseTrack>> tracks;
    std::vector<Poses> states;
    while (order.remaining() > 0 && states.size() < stateCount) {
        Poses& poses = states.emplace_back();
        uint64_t number = 0;
        for (size_t left = order.readCount(); left > 0; --left, ++number) {
            number += fromZigzag(order.readVarint());
            if (number == tracks.size()) tracks.emplace_back(order.readText(), PoseTrack());
            if (number >= tracks.size() || !order.ok()) return unreadable;
            auto& [node, track] = tracks[number];
            SUREFOOT_TRY(allowance.take(weightOfPose + node.size()));
            const uint64_t missed = values.read<uint8_t>();
            RoundedPose pose;
            for (size_t part = 0; part < pose.size(); ++part) {
                pose[part] = track.foreseen(part) + ((missed >> part & 1) != 0 ? fromZigzag(values.readVarint()) : 0);
            }
            track.moveTo(pose);
            poses.push_back({std::string(node), pose});
        }
    }
    if (!order.finished() || !values.finished()) return unreadable;
    return states;
}

}  // namespace surefoot::replay
