#include "physics/jolt/backend.hpp"

namespace surefoot {
namespace {

constexpr JPH::EStateRecorderState allButBodies = JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts;

}  // namespace

Solver::Backend::Backend(const SolverSettings& settings)
    : settings_(settings), shapes_(settings.flat), rules_(entries_, headroom_, settings.flat) {
    filler_.SetShape(shapes_.make({}).whole);
    filler_.mMotionType = JPH::EMotionType::Static;
    openSystem({});
    save({}, noContacts_);
}

void Solver::Backend::openSystem(const jolt::Capacity& capacity) {
    system_.reset();
    system_ = std::make_unique<jolt::System>(settings_, capacity, headroom_);
    system_->physics().SetBodyActivationListener(this);
}

void Solver::Backend::grow(const jolt::Capacity& capacity) {
    std::vector<JPH::BodyID> ids;
    std::vector<uint32_t> dynamic;
    for (uint32_t slot = 0; slot < entries_.size(); ++slot) {
        if (entries_[slot].body != nullptr) ids.emplace_back(slot);
        if (entries_[slot].role == SolverRole::dynamic) dynamic.push_back(slot);
    }
    std::vector<std::byte> state;
    save(dynamic, state);

    std::vector<JPH::BodyID> leaving = ids;
    std::vector<JPH::Body*> loose(ids.size());
    if (const auto count = static_cast<int>(ids.size()); count > 0) {
        bodies().RemoveBodies(leaving.data(), count);
        bodies().UnassignBodyIDs(ids.data(), count, loose.data());
    }
    openSystem(capacity);
    for (uint32_t slot = 0; slot < entries_.size(); ++slot) {
        if (entries_[slot].body == nullptr) {
            fillEmptySlot(slot);
        } else {
            bodies().AssignBodyID(entries_[slot].body, JPH::BodyID(slot));
        }
    }
    system_->add(ids);
    restore(dynamic, state);
}

void Solver::Backend::save(std::span<const uint32_t> slots, std::vector<std::byte>& bytes) {
    jolt::StateWriter writer(bytes);
    for (const uint32_t slot : slots) system_->physics().SaveBodyState(*entries_[slot].body, writer);
    system_->physics().SaveState(writer, allButBodies);
}

void Solver::Backend::restore(std::span<const uint32_t> slots, std::span<const std::byte> bytes) {
    if (bytes.empty()) return restoreContacts(noContacts_);
    system_->add(unadded_);
    jolt::StateReader reader(bytes);
    for (const uint32_t slot : slots) system_->physics().RestoreBodyState(*entries_[slot].body, reader);
    restoreContacts(reader.rest());
}

// The contacts may come from a solver that had made more room than this one has.
void Solver::Backend::restoreContacts(std::span<const std::byte> bytes) {
    for (;;) {
        jolt::StateReader reader(bytes);
        if (system_->physics().RestoreState(reader)) return;
        jolt::StateReader nothing(noContacts_);
        system_->physics().RestoreState(nothing);
        const jolt::Capacity larger = system_->capacity().doubled();
        if (reader.IsFailed() || larger == system_->capacity()) return;
        grow(larger);
    }
}

}  // namespace surefoot
