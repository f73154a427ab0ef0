#pragma once

#include <memory>
#include <span>

#include "surefoot/character/swept_character.hpp"

// A `Simulation` sets all of this up for you.

namespace surefoot {

class PhysicsWorld;
class Schedule;
class Serializers;
class SnapshotParticipant;

namespace detail {
class Crowd;
}

enum class CharacterEventKind : uint8_t { jumped, leftGround, stepped, hitCeiling, landed, crushed, hit, modeChanged };

/// Something that happened to a swept character in a step. See `MoverReport`.
struct CharacterEvent {
    NodeId character;
    CharacterEventKind kind = CharacterEventKind::jumped;
    /// The speed into the ground for `landed`, in m/s; the height for `stepped`, in metres; the size of the impulse for
    /// `hit`, in N s; the new `ModeId` for `modeChanged`; otherwise 0.
    double amount = 0;
    NodeId body;   ///< The node of the body that it was `hit` or `crushed` by, if any.
    Vec3 impulse;  ///< For `hit`: what the character was given, in N s.

    friend bool operator==(const CharacterEvent&, const CharacterEvent&) = default;
};

/// Something that was in a character's way. `PhysicsWorld::colliderOf` names the surface.
struct CharacterContact {
    NodeId character;
    MoverContact contact;
    Vec3 wantedVelocity;  ///< The character's, horizontally, before anything got in the way, in m/s.
};

/// Steps all the swept characters of one scene, in batches across the step's executor.
class CharacterSystem {
public:
    explicit CharacterSystem(Simd simd = Simd::automatic, FastPaths fastPaths = FastPaths::on);
    ~CharacterSystem();
    CharacterSystem(CharacterSystem&& other) noexcept;
    CharacterSystem& operator=(CharacterSystem&& other) noexcept;

    /// Walks characters at `priority::movement` and carries them at `priority::riding`. Add it after the motion
    /// systems. Moving this object keeps them good.
    void addSystems(Schedule& schedule);
    /// Gives the characters of `scene` a world to walk in, which is borrowed and must stay where it is. Call it again
    /// for another world, or with null for none: each character then warns once and stays as it is.
    /// Refuses a 2D world if the scene has a swept character, and a character that asks for a mode that is not there.
    Status bind(const Scene& scene, PhysicsWorld* world);
    /// The modes that characters may ask for by name, which are borrowed. Refuses a null one, and a name used twice.
    Status setModes(std::span<const MovementMode* const> modes);

    // What the last step reported: from walking and then from riding, each in the order in which the characters were
    // created. The spans last until the next step or restore, and snapshots hold them.

    [[nodiscard]] std::span<const CharacterEvent> events() const;
    [[nodiscard]] std::span<const CharacterContact> contacts() const;

    /// For the library's own use.
    [[nodiscard]] SnapshotParticipant& participant() const;

private:
    std::unique_ptr<detail::Crowd> crowd_;
};

/// Lets documents hold swept characters. Refuses if they have a serializer already.
Status addCharacterSerializers(Serializers& serializers);

}  // namespace surefoot
