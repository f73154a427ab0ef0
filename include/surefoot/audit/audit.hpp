#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "surefoot/audit/marks.hpp"
#include "surefoot/base/executor.hpp"
#include "surefoot/base/result.hpp"
#include "surefoot/mover/settings.hpp"

namespace surefoot {

class Simulation;

/// How far a running audit has got.
struct AuditProgress {
    double share = 0;   ///< An estimate of how much is done, from 0 to 1. It never falls.
    size_t places = 0;  ///< Reached so far.
};

/// How to explore a level.
struct AuditOptions {
    std::string node;              ///< The id of the swept character to explore with. Empty for the first.
    uint64_t seed = 1;             ///< Another seed tries other moves.
    bool crouch = false;           ///< Whether players can crouch.
    double largestTrap = 40;       ///< In m². A larger region with no way back is `oneWay`.
    double timeBudget = 300;       ///< For exploring, in seconds of real time. Infinity for none.
    size_t maxPlaces = 2'000'000;  ///< Each takes about 800 bytes.
    Executor* executor = nullptr;  ///< Borrowed. It never changes the findings.
    /// Called often, on the caller's thread. Return false to stop early.
    std::function<bool(const AuditProgress&)> onProgress;
    bool dropThrough = true;  ///< Whether players can drop through one-way platforms.
    AuditMarks marks;         ///< Where players must and must not get to, and the game's teleporters, pads and lifts.
};

/// What is wrong at a place.
enum class FindingKind {
    fall,    ///< The character leaves the level.
    trap,    ///< A small region that it can enter and cannot leave.
    oneWay,  ///< A large region from which it cannot return to the spawn. For information.
    skip,    ///< It gets to a mark that it must not, or to one too early.
    missed,  ///< It cannot get to a mark that it must.
};

/// One fault, with all its neighbours of the same kind. Positions are of the character's centre, in the world's frame.
struct Finding {
    FindingKind kind = FindingKind::fall;
    Vec3 position;  ///< The last footing before a fall, or else where the inputs end.
    Vec3 site;      ///< Where a fall goes over the edge, or the middle of a missed mark; otherwise `position`.
    std::vector<Vec3> spots;  ///< All along the edge, or all over the region.
    double area = 0;          ///< Of a region, in m².
    std::string nodeId;       ///< Of what the character stands on at `position`. Empty if nothing.
    std::string nodeName;
    std::string inputs;      ///< JSON Lines that lead there from the scene's start.
    uint64_t steps = 0;      ///< How many steps to run them for.
    std::vector<Vec3> path;  ///< The position after each of those steps.
    bool accepted = false;   ///< See `acceptFindings`.
    std::string mark;        ///< The name of the mark, for a skip or a missed one.
    std::string after;       ///< For a skip to a mark that should be reached, the mark that should have come first.
    uint64_t faultStep = 0;  ///< The step at which it goes wrong, such as the last with a footing before a fall.

    /// One line for people: what it is, where, and on which node.
    [[nodiscard]] std::string describe() const;
};

/// A connected piece of floor with room to stand on, which the character never reached.
struct UnreachedFloor {
    Vec3 position;    ///< On the floor.
    double area = 0;  ///< In m².
    std::string nodeId;
    std::string nodeName;
    bool roof = false;  ///< It is the top of something, under the open sky, and does not count as floor.
};

/// A square of floor with room to stand on.
struct FloorTile {
    Vec3 centre;
    bool reached = false;
};

/// The part of the level between two heights, as seen from above.
struct Storey {
    double from = -infinity;  ///< It holds the floors from this height up to the next storey's.
    std::vector<FloorTile> tiles;
    std::vector<std::array<Vec2, 2>> walls;  ///< Lines on X and Z.
};

/// Why the search stopped.
enum class AuditEnd { complete, outOfTime, outOfPlaces, cancelled };

/// All that an audit found.
struct AuditReport {
    std::string node;  ///< The id of the character.
    MoverSettings character;
    Vec3 spawn;
    uint64_t seed = 0;
    AuditEnd end = AuditEnd::complete;  ///< If it was cut short, the findings hold but there may be more.
    std::vector<Finding> findings;      ///< In the order of `FindingKind`. The simulation reproduced each.
    /// Found by the search, but something that moves may change the outcome.
    std::vector<Finding> unconfirmed;

    double floorArea = 0;                   ///< With room to stand on, less `roofArea`, in m².
    double reachedArea = 0;                 ///< The part of it that was reached.
    std::vector<UnreachedFloor> unreached;  ///< Floors and then roofs, largest first, without those under 1 m².
    double tileSize = 0;                    ///< In metres.
    std::vector<Storey> storeys;            ///< Lowest first.

    size_t places = 0;         ///< Where the character came to rest, and explored from.
    double playedSeconds = 0;  ///< Simulated time, over all that was tried.

    double roofArea = 0;  ///< Of roofs that nothing leads to, in m².
    /// A sentence for each thing that the search could not use, such as ladders for a character that cannot climb.
    std::vector<std::string> notes;

    // The options that it was made with.

    double dt = 1.0 / 60;     ///< The simulation's step, in seconds.
    bool crouch = false;      ///< As in `AuditOptions`, like the next two.
    bool dropThrough = true;  ///< Whether players could drop through one-way platforms.
    double largestTrap = 40;  ///< In m².

    /// The share of the floor that was reached, from 0 to 1.
    [[nodiscard]] double coverage() const { return floorArea > 0 ? reachedArea / floorArea : 0; }
    /// The findings and then the unconfirmed ones, in the order in which reports number them.
    [[nodiscard]] std::vector<const Finding*> numbered() const;
    /// How many findings, other than one-way regions, are not accepted. 0 proves nothing unless `end` is `complete`.
    [[nodiscard]] size_t faultCount() const;
};

/// Explores the level from where a swept character stands, with that character's settings and abilities.
/// `simulation` must not have stepped; it is run to watch its lifts and to confirm each finding, and left as it was.
/// Refuses a character that cannot walk or fall, and marks that are invalid or name no node.
[[nodiscard]] Result<AuditReport> auditLevel(Simulation& simulation, const AuditOptions& options = {});

}  // namespace surefoot
