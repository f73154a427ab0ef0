// The byte form of a snapshot: a mark, a version, the content, and a hash of all that.

#include <algorithm>

#include "base/checks.hpp"
#include "simulation/parts.hpp"
#include "simulation/snapshot_content.hpp"

namespace surefoot {
namespace {

constexpr std::array<char, 8> snapshotMark{'S', 'F', 'S', 'N', 'A', 'P', '\r', '\n'};
constexpr uint32_t snapshotVersion = 1;

/// The content, once the frame around it has been checked.
Result<std::span<const std::byte>> unframeSnapshot(std::span<const std::byte> bytes) {
    ByteReader frame(bytes);
    if (frame.read<std::array<char, 8>>() != snapshotMark) return Error{"", "this is not a Surefoot snapshot"};
    const auto version = frame.read<uint32_t>();
    if (frame.remaining() < sizeof(uint64_t)) return Error{"", "the snapshot is cut short"};
    if (version != snapshotVersion) {
        return Error{"version", "is " + std::to_string(version) +
                                    ", but this release reads only snapshots of version " +
                                    std::to_string(snapshotVersion)};
    }
    const auto content = frame.readBytes(frame.remaining() - sizeof(uint64_t));
    if (frame.read<uint64_t>() != hashBytes(bytes.first(bytes.size() - sizeof(uint64_t)))) {
        return Error{"checksum", "does not match: the snapshot is damaged or cut short"};
    }
    return content;
}

Status readTracked(ByteReader& bytes, const detail::SimulationParts& parts, detail::SnapshotContent& content) {
    const detail::ShapesByHash noShapes;
    detail::FieldReader fields(bytes, noShapes);
    for (size_t count = bytes.readCount(); count > 0 && bytes.ok(); --count) {
        const std::string name(bytes.readText());
        const auto live = parts.tracked.find(name);
        if (live == parts.tracked.end()) return Error{name, "is data that this simulation does not track"};
        content.tracked.push_back({name, live->second.type, detail::makeRow(*live->second.type)});
        content.tracked.back().row->describeRow(fields, 0);
    }
    return {};
}

}  // namespace

std::vector<std::byte> Snapshot::toBytes(const Snapshot* base) const {
    std::vector<std::byte> buffer;
    if (empty()) return buffer;
    ByteWriter bytes(buffer);
    bytes.write(snapshotMark);
    bytes.write(snapshotVersion);
    bytes.write(content_->dt);
    bytes.write(content_->stepNumber);
    bytes.write(content_->time);
    detail::writeScene(bytes, content_->scene, base != nullptr && !base->empty() ? &base->content_->scene : nullptr);
    detail::FieldWriter fields(bytes, *content_->scene.shapeHashes);
    bytes.writeVarint(content_->tracked.size());
    for (const auto& data : content_->tracked) {
        bytes.writeText(data.name);
        data.row->describeRow(fields, 0);
    }
    bytes.writeVarint(content_->participants.size());
    for (const auto& participant : content_->participants) {
        bytes.writeText(participant.name);
        bytes.writeBlock(participant.bytes);
    }
    bytes.write(hashBytes(buffer));
    return buffer;
}

Result<Snapshot> Simulation::readSnapshot(std::span<const std::byte> bytes) const {
    const auto framed = unframeSnapshot(bytes);
    if (!framed) return framed.error();
    ByteReader reader(*framed);
    Snapshot snapshot;
    detail::SnapshotContent& content = *(snapshot.content_ = std::make_unique<detail::SnapshotContent>());
    content.dt = reader.read<double>();
    content.stepNumber = reader.read<uint64_t>();
    content.time = reader.read<double>();
    Result<detail::SceneImage> image = detail::readScene(reader, detail::storeOf(scene()));
    if (!image) return image.error();
    content.scene = *std::move(image);
    SUREFOOT_TRY(readTracked(reader, *parts_, content));
    for (size_t count = reader.readCount(); count > 0 && reader.ok(); --count) {
        const std::string name(reader.readText());
        if (!parts_->participants.contains(name)) return Error{name, "is not a participant of this simulation"};
        const auto block = reader.readBlock();
        content.participants.push_back({name, {block.begin(), block.end()}});
    }
    if (!reader.finished()) return Error{"", "the snapshot is malformed, or its types have other fields than ours"};
    return snapshot;
}

}  // namespace surefoot
