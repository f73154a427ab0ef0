#include <algorithm>
#include <ranges>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "simulation/parts.hpp"
#include "simulation/snapshot_content.hpp"

namespace surefoot {
namespace {

using detail::SimulationParts;
using detail::SnapshotContent;

Status requireAtRest(const SimulationParts& parts) {
    const auto isVisited = [](const detail::Table* table) { return table->loops != 0; };
    if (parts.schedule.running() || std::ranges::any_of(detail::storeOf(parts.scene).tablesByName, isVisited)) {
        return Error{"", "a snapshot cannot be saved or restored within a step or a forEach"};
    }
    return {};
}

template <class Saved>
std::string namesIn(const std::vector<Saved>& saved) {
    std::string names;
    for (const Saved& each : saved) names += (names.empty() ? "" : ", ") + each.name;
    return "(" + names + ")";
}

template <class Saved, class Live>
Status requireSameNames(std::string_view field, const std::vector<Saved>& saved, const Live& live) {
    if (std::ranges::equal(saved, std::views::keys(live), {}, &Saved::name)) return {};
    return Error{std::string(field), "of the snapshot " + namesIn(saved) + " are not those of this simulation"};
}

Status requireRestorable(const SimulationParts& parts, const SnapshotContent& saved) {
    if (saved.dt != parts.dt) {
        return Error{"dt", "is " + numberText(saved.dt) + " in the snapshot, but " + numberText(parts.dt) + " here"};
    }
    SUREFOOT_TRY(requireSameNames("tracked data", saved.tracked, parts.tracked));
    SUREFOOT_TRY(requireSameNames("participants", saved.participants, parts.participants));
    for (const SnapshotContent::Data& data : saved.tracked) {
        if (parts.tracked.at(data.name).type != data.type) return Error{data.name, "has another type in the snapshot"};
    }
    for (const auto& [name, bytes] : saved.participants) {
        if (const Status valid = parts.participants.at(name)->validate(bytes); !valid)
            return valid.error().within(name);
    }
    return {};
}

std::optional<Difference> differenceOutsideNodes(const SnapshotContent& first, const SnapshotContent& second,
                                                 void (*describePart)(const SnapshotContent&, Fields&)) {
    detail::FieldLister firstList(*first.scene.shapeHashes), secondList(*second.scene.shapeHashes);
    describePart(first, firstList);
    describePart(second, secondList);
    return firstList.differenceFrom(secondList);
}

void describeClock(const SnapshotContent& content, Fields& fields) {
    uint64_t step = content.stepNumber;
    double dt = content.dt, time = content.time;
    std::string tracked = namesIn(content.tracked), participants = namesIn(content.participants);
    fields("step", step);
    fields("dt", dt);
    fields("time", time);
    fields("tracked data", tracked);
    fields("participants", participants);
}

struct TrackedRow {
    detail::Column* row;
    friend void describe(Fields& fields, TrackedRow& each) { each.row->describeRow(fields, 0); }
};

void describeTracked(const SnapshotContent& content, Fields& fields) {
    for (const SnapshotContent::Data& data : content.tracked) {
        TrackedRow row{data.row.get()};
        fields(data.name, row);
    }
}

std::optional<Difference> differenceInBytes(const SnapshotContent::Participant& first,
                                            const SnapshotContent::Participant& second) {
    if (first.bytes == second.bytes) return std::nullopt;
    const auto offset = static_cast<size_t>(std::ranges::mismatch(first.bytes, second.bytes).in1 - first.bytes.begin());
    const auto byteIn = [&](const std::vector<std::byte>& bytes) {
        return offset < bytes.size() ? std::to_string(std::to_integer<int>(bytes[offset])) : "absent";
    };
    return Difference{{}, first.name + " at byte " + std::to_string(offset), byteIn(first.bytes), byteIn(second.bytes)};
}

}  // namespace

std::unique_ptr<detail::Column> detail::makeRow(const Column& type) {
    std::unique_ptr<Column> row = type.makeEmpty();
    row->resize(1);
    return row;
}

Snapshot::Snapshot() = default;
Snapshot::~Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
uint64_t Snapshot::stepNumber() const { return empty() ? 0 : content_->stepNumber; }

Status Simulation::save(Snapshot& snapshot) const {
    SUREFOOT_TRY(requireAtRest(*parts_));
    const StandardFloatMode floatMode;
    if (snapshot.empty()) snapshot.content_ = std::make_unique<SnapshotContent>();
    SnapshotContent& saved = *snapshot.content_;
    saved.dt = parts_->dt;
    saved.stepNumber = parts_->stepNumber;
    saved.time = parts_->time;
    detail::saveScene(detail::storeOf(scene()), saved.scene);

    saved.tracked.resize(parts_->tracked.size());
    auto data = saved.tracked.begin();
    for (const auto& [name, live] : parts_->tracked) {
        if (data->type != live.type || data->name != name) *data = {name, live.type, detail::makeRow(*live.type)};
        live.save(live.variable, *data++->row);
    }
    saved.participants.resize(parts_->participants.size());
    auto participant = saved.participants.begin();
    for (const auto& [name, live] : parts_->participants) {
        participant->name = name;
        participant->bytes.clear();
        ByteWriter bytes(participant++->bytes);
        live->save(bytes);
    }
    return {};
}

Status Simulation::restore(const Snapshot& snapshot) {
    if (snapshot.empty()) return Error{"snapshot", "is empty"};
    const SnapshotContent& saved = snapshot.content();
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(requireAtRest(*parts_));
    SUREFOOT_TRY(requireRestorable(*parts_, saved));

    parts_->stepNumber = saved.stepNumber;
    parts_->time = saved.time;
    parts_->poses = {};
    detail::restoreScene(detail::storeOf(scene()), saved.scene);
    for (const SnapshotContent::Data& data : saved.tracked) {
        const detail::TrackedData& live = parts_->tracked.at(data.name);
        live.restore(live.variable, *data.row);
    }
    for (const auto& [name, bytes] : saved.participants) parts_->participants.at(name)->restore(bytes);
    return {};
}

uint64_t Simulation::checksum() const {
    detail::SceneStore& store = detail::storeOf(scene());
    const StandardFloatMode floatMode;
    Hasher hasher;
    hasher.add(parts_->dt);
    hasher.add(parts_->stepNumber);
    hasher.add(parts_->time);
    hasher.add(detail::hashScene(store));
    for (const auto& [name, live] : parts_->tracked) {
        const std::unique_ptr<detail::Column> row = detail::makeRow(*live.type);
        live.save(live.variable, *row);
        hasher.add(detail::hashFields(store, [&](Fields& fields) { row->describeRow(fields, 0); }));
    }
    for (const auto& [name, participant] : parts_->participants) participant->hash(hasher);
    return hasher.value();
}

std::optional<Difference> firstDifference(const Snapshot& first, const Snapshot& second) {
    if (first.empty() || second.empty()) {
        if (first.empty() == second.empty()) return std::nullopt;
        return Difference{{}, "empty", first.empty() ? "true" : "false", second.empty() ? "true" : "false"};
    }
    const SnapshotContent &one = first.content(), &other = second.content();
    std::optional<Difference> found = differenceOutsideNodes(one, other, describeClock);
    if (!found) found = detail::firstDifference(one.scene, other.scene);
    if (!found) found = differenceOutsideNodes(one, other, describeTracked);
    for (size_t index = 0; !found && index < one.participants.size(); ++index) {
        found = differenceInBytes(one.participants[index], other.participants[index]);
    }
    return found;
}

}  // namespace surefoot
