#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>

#include <map>
#include <unordered_map>

#include "physics/jolt/scenery.hpp"
#include "physics/solver.hpp"

namespace surefoot::jolt {

/// Those of scenery are sharp, as characters and queries see them. Rounded, they would leave a groove at each seam.
enum class Edges : uint8_t { rounded, sharp };

/// One of the Jolt shapes that make up a convex shape of ours.
struct Piece {
    JPH::RefConst<JPH::ConvexShape> shape;
    Vec3 position;
};

/// All the parts of a body as one Jolt shape.
struct BodyShape {
    JPH::ShapeRefC whole;
    const Scenery* scenery = nullptr;              ///< The same, for a static or kinematic body.
    const JPH::CompoundShape* compound = nullptr;  ///< Within `whole`; null if there is at most one piece.
    uint32_t onlyPart = 0;

    /// The index of the part that a contact is on.
    [[nodiscard]] uint32_t partAt(const JPH::SubShapeID& id) const;
};

/// Makes Jolt's shapes. It remembers hulls, which are dear to make, for as long as their originals live. Bodies share
/// other shapes of the same size, which a step then finds in the cache.
class ShapeMaker {
public:
    explicit ShapeMaker(bool flat) : flat_(flat) {}

    [[nodiscard]] BodyShape make(const SolverBody& body);

private:
    struct Remembered {
        std::weak_ptr<const Shape> original;
        std::vector<Piece> pieces;
    };
    struct Memory {
        std::unordered_map<const Shape*, Remembered> hulls;
        size_t sweepAt = 64;
    };

    /// Which alternative of `Shape` it is, and its sizes.
    using Sizes = std::pair<size_t, std::array<double, 3>>;

    [[nodiscard]] BodyShape makeScenery(const SolverBody& body);
    std::vector<Piece> piecesOf(const std::shared_ptr<const Shape>& shape, Edges edges);
    std::vector<Piece> sharedPiecesOf(const Shape& shape);

    bool flat_;
    std::map<Sizes, std::vector<Piece>> shared_;
    size_t sweepSharedAt_ = 64;
    std::array<Memory, 2> remembered_;  ///< By `Edges`.
};

}  // namespace surefoot::jolt
