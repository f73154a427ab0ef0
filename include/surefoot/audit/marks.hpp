#pragma once

#include <string>
#include <vector>

#include "surefoot/base/result.hpp"
#include "surefoot/math/bounds.hpp"

namespace surefoot {

/// A part of a level. The character is in it while its capsule touches it. Give `box` or `node`, and not both.
struct MarkRegion {
    Bounds box;  ///< In the world's frame.
    /// An id, or else a name. It stands for the colliders of those nodes and their descendants, where they start.
    std::string node;
};

/// Somewhere that a player must be able to get to. If the audit cannot, that is a `FindingKind::missed`.
struct ReachMark {
    std::string name;  ///< Not empty, and unlike that of any other `ReachMark` or `AvoidMark`.
    MarkRegion region;
    /// The name of another `ReachMark`, or empty. A way here that does not touch that one is a `FindingKind::skip`.
    std::string after;
};

/// Somewhere that a player must not be able to get to. If the audit can, that is a `FindingKind::skip`.
struct AvoidMark {
    std::string name;  ///< As in a `ReachMark`.
    MarkRegion region;
};

/// Puts a character that enters the region somewhere else, as `SweptCharacter::teleport` does.
struct Teleporter {
    MarkRegion region;
    Vec3 to;  ///< For the centre of the capsule, in the world's frame.
};

/// Throws a character that enters the region, as `SweptCharacter::launch` does.
struct JumpPad {
    MarkRegion region;
    Vec3 velocity;  ///< In the world's frame, in m/s.
};

/// Sends a body back and forth, in place of the game's own code. A lift that the scene moves needs none of this.
struct LiftMark {
    std::string node;    ///< The id, or else the name, of a node with a body.
    Vec3 travel;         ///< From where it starts to its other stop, in the world's frame, in metres.
    double seconds = 3;  ///< For one way, from 0.01 to 50.
    double wait = 2;     ///< At each stop, in seconds, from 0.01 to 10.
};

/// What a level's geometry does not tell an audit: where players belong, and what the game's own code does to them.
struct AuditMarks {
    std::vector<ReachMark> reach;
    std::vector<AvoidMark> avoid;
    std::vector<Teleporter> teleporters;
    std::vector<JumpPad> jumpPads;
    std::vector<LiftMark> lifts;
};

/// Refuses, by field, what breaks the rules above. Only `auditLevel` can tell whether the nodes exist.
Status validate(const AuditMarks& marks);
/// Reads a JSON file of marks, as docs/audit.md describes it. An error names the file, the place and the field.
[[nodiscard]] Result<AuditMarks> loadMarks(const std::string& path);

}  // namespace surefoot
