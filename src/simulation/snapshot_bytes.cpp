// The byte form of a snapshot: a mark, a version, the content, and a hash of all that. The content is the clock, the
// shapes, the layouts of rows, the scene, the tracked data and the participants.

#include <algorithm>

#include "base/checks.hpp"
#include "simulation/parts.hpp"
#include "simulation/snapshot_content.hpp"
#include "simulation/snapshot_version_1.hpp"

namespace surefoot {
namespace {

constexpr std::array<char, 8> snapshotMark{'S', 'F', 'S', 'N', 'A', 'P', '\r', '\n'};
constexpr uint32_t snapshotVersion = 2;

struct FramedSnapshot {
    uint32_t version = 0;
    std::span<const std::byte> content;
};

Result<FramedSnapshot> unframeSnapshot(std::span<const std::byte> bytes) {
    ByteReader frame(bytes);
    if (frame.read<std::array<char, 8>>() != snapshotMark) return Error{"", "this is not a Surefoot snapshot"};
    const auto version = frame.read<uint32_t>();
    if (frame.remaining() < sizeof(uint64_t)) return Error{"", "the snapshot is cut short"};
    if (version < 1 || version > snapshotVersion) {
        return Error{"version", "is " + std::to_string(version) +
                                    ", but this release reads only snapshots of versions 1 to " +
                                    std::to_string(snapshotVersion)};
    }
    const auto content = frame.readBytes(frame.remaining() - sizeof(uint64_t));
    if (frame.read<uint64_t>() != hashBytes(bytes.first(bytes.size() - sizeof(uint64_t)))) {
        return Error{"checksum", "does not match: the snapshot is damaged or cut short"};
    }
    return FramedSnapshot{version, content};
}

Status readTracked(ByteReader& bytes, detail::RowReader& rows, const detail::SimulationParts& parts,
                   detail::SnapshotContent& content) {
    for (size_t count = bytes.readCount(); count > 0 && bytes.ok(); --count) {
        const std::string name(bytes.readText());
        const auto live = parts.tracked.find(name);
        if (live == parts.tracked.end()) return Error{name, "is data that this simulation does not track"};
        content.tracked.push_back({name, live->second.type, detail::makeRow(*live->second.type)});
        detail::Column& row = *content.tracked.back().row;
        SUREFOOT_TRY(rows.read(detail::RowOf::tracked, name, [&](Fields& fields) { row.describeRow(fields, 0); }));
    }
    return {};
}

/// All that follows the layouts.
Status readRows(ByteReader& bytes, detail::RowReader& rows, const detail::SimulationParts& parts,
                detail::SnapshotContent& content) {
    Result<detail::SceneImage> image = detail::readScene(bytes, rows, detail::storeOf(parts.scene));
    SUREFOOT_TRY(image);
    content.scene = *std::move(image);
    SUREFOOT_TRY(readTracked(bytes, rows, parts, content));
    for (size_t count = bytes.readCount(); count > 0 && bytes.ok(); --count) {
        const std::string name(bytes.readText());
        if (!parts.participants.contains(name)) return Error{name, "is not a participant of this simulation"};
        const auto block = bytes.readBlock();
        content.participants.push_back({name, {block.begin(), block.end()}});
    }
    if (!bytes.finished()) return Error{"", "the snapshot is malformed"};
    // Earlier snapshots do not hold what the characters last reported.
    auto& all = content.participants;
    const auto place =
        std::ranges::find_if(all, [](const auto& each) { return each.name >= detail::charactersParticipant; });
    if (place == all.end() || place->name != detail::charactersParticipant)
        all.insert(place, {detail::charactersParticipant, {}});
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
    detail::writeShapes(bytes, content_->scene, base != nullptr && !base->empty() ? &base->content_->scene : nullptr);

    // The layouts are known only once the rows have been written.
    std::vector<std::byte> rowBuffer;
    ByteWriter rowBytes(rowBuffer);
    detail::LayoutWriter rows(rowBuffer, *content_->scene.shapeHashes);
    detail::writeScene(rowBytes, rows, content_->scene);
    rowBytes.writeVarint(content_->tracked.size());
    for (const auto& data : content_->tracked) {
        rowBytes.writeText(data.name);
        rows.write([&](Fields& fields) { data.row->describeRow(fields, 0); });
    }
    rows.writeLayouts(bytes);
    bytes.writeBytes(rowBuffer);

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
    ByteReader reader(framed->content);
    Snapshot snapshot;
    detail::SnapshotContent& content = *(snapshot.content_ = std::make_unique<detail::SnapshotContent>());
    content.dt = reader.read<double>();
    content.stepNumber = reader.read<uint64_t>();
    content.time = reader.read<double>();
    const auto shapes = detail::readShapes(reader, detail::storeOf(scene()), framed->version > 1);
    SUREFOOT_TRY(shapes);
    if (framed->version == 1) {
        detail::Version1Reader rows(reader, *shapes);
        if (const Status read = readRows(reader, rows, *parts_, content); !read) return rows.explained(read.error());
    } else {
        detail::LayoutReader rows(reader, *shapes);
        SUREFOOT_TRY(readRows(reader, rows, *parts_, content));
    }
    return snapshot;
}

}  // namespace surefoot
