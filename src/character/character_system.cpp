#include "surefoot/character/character_system.hpp"

#include "character/crowd.hpp"

namespace surefoot {

CharacterSystem::CharacterSystem(Simd simd, FastPaths fastPaths)
    : crowd_(std::make_unique<detail::Crowd>(simd, fastPaths)) {}
CharacterSystem::~CharacterSystem() = default;
CharacterSystem::CharacterSystem(CharacterSystem&&) noexcept = default;
CharacterSystem& CharacterSystem::operator=(CharacterSystem&&) noexcept = default;

void CharacterSystem::addSystems(Schedule& schedule) {
    schedule.add(priority::movement, [crowd = crowd_.get()](const Step& step) { crowd->walk(step); });
    schedule.add(priority::riding, [crowd = crowd_.get()](const Step& step) { crowd->ride(step); });
}

Status CharacterSystem::bind(const Scene& scene, PhysicsWorld* world) { return crowd_->bind(scene, world); }

std::span<const CharacterEvent> CharacterSystem::events() const { return crowd_->told.events; }

std::span<const CharacterContact> CharacterSystem::contacts() const { return crowd_->told.contacts; }

Status CharacterSystem::setModes(std::span<const MovementMode* const> modes) { return crowd_->movers.setModes(modes); }

SnapshotParticipant& CharacterSystem::participant() const { return crowd_->told; }

}  // namespace surefoot
