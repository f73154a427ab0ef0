#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>

#include <unordered_map>

#include "physics/solver.hpp"

namespace surefoot::jolt {

/// One of the Jolt shapes that make up a shape of ours.
struct Piece {
    JPH::ShapeRefC shape;
    Vec3 position;
};

/// All the parts of a body as one Jolt shape.
struct BodyShape {
    JPH::ShapeRefC whole;
    const JPH::CompoundShape* compound = nullptr;  ///< Within `whole`; null if there is at most one piece.
    uint32_t onlyPart = 0;

    /// The index of the part that a contact is on.
    [[nodiscard]] uint32_t partAt(const JPH::SubShapeID& id) const;
};

/// Makes Jolt's shapes, and remembers those that are dear to make for as long as their originals live.
class ShapeMaker {
public:
    explicit ShapeMaker(bool flat) : flat_(flat) {}

    [[nodiscard]] BodyShape make(const SolverBody& body);

private:
    struct Remembered {
        std::weak_ptr<const Shape> original;
        std::vector<Piece> pieces;
    };

    std::vector<Piece> piecesOf(const std::shared_ptr<const Shape>& shape);

    bool flat_;
    std::unordered_map<const Shape*, Remembered> remembered_;
    size_t sweepAt_ = 64;
};

}  // namespace surefoot::jolt
