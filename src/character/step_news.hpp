#pragma once

#include "surefoot/character/character_system.hpp"
#include "surefoot/scene/observer.hpp"

namespace surefoot::detail {

/// What the last step reported. A game acts on it in the next, so snapshots hold it.
class StepNews final : public SnapshotParticipant {
public:
    std::vector<CharacterEvent> events;
    std::vector<CharacterContact> contacts;

    void save(ByteWriter& bytes) const override;
    /// No bytes at all stand for no news.
    [[nodiscard]] Status validate(std::span<const std::byte> bytes) const override;
    void restore(std::span<const std::byte> bytes) override;
    void hash(Hasher& hasher) const override;

private:
    bool read(std::span<const std::byte> bytes);

    mutable std::vector<std::byte> hashed_;
};

}  // namespace surefoot::detail
