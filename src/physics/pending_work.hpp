#pragma once

#include "physics/body_store.hpp"
#include "surefoot/base/bytes.hpp"

namespace surefoot::detail {

/// What a dynamic body has been told to do in the next step.
struct Command {
    enum class Rest : uint64_t { wake, sleep };

    NodeId body;
    Rest rest = Rest::wake;
    Vec3 force, torque, impulse, angularImpulse;
};

/// What the next step must attend to. It affects results, so all of it is saved.
class PendingWork {
public:
    explicit PendingWork(const BodyStore& store) : store_(store) {}

    /// The dynamic body's command for the next step. By default it wakes the body.
    Command& commandFor(NodeId body);
    [[nodiscard]] const Command* findCommand(NodeId body) const;
    [[nodiscard]] std::span<const Command> commands() const { return commands_; }

    void markChanged(uint32_t slot) { changed_.add(slot); }
    /// Slots whose body came, went or changed since the last step.
    [[nodiscard]] const SlotQueue& changed() const { return changed_; }

    /// Notes where a collider or body stands, as it comes, goes or is teleported.
    void disturbAround(const ColliderRecord& collider);
    void disturbAround(const BodyRecord& body);
    void disturb(const Bounds& region);
    /// Commands the dynamic bodies near those places to wake. Searching at each change instead would have the
    /// surfaces' trees mended as often.
    void wakeDisturbed();

    void clear();

    void save(ByteWriter& bytes) const;
    /// With `apply` false it only reads.
    void restore(ByteReader& bytes, bool apply);

private:
    const BodyStore& store_;
    SlotQueue changed_;
    std::vector<Command> commands_;
    std::vector<uint32_t> commandOfSlot_;
    std::vector<Bounds> disturbed_;
    mutable std::vector<uint32_t> sorted_;  ///< Scratch.
};

}  // namespace surefoot::detail
