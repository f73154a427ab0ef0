#include "surfaces.hpp"

#include "pieces.hpp"

namespace surefoot::course {
namespace {

constexpr double rowMiddle = 12, rowWidth = 3.2;

void addMadeOf(Node root, const std::string& name, const Vec3& position, Shape shape,
               std::shared_ptr<const SurfaceMaterials> materials) {
    const Node node = *root.createChild({.name = name, .position = position});
    node.add<RigidBody>({.type = BodyType::fixed}).value();
    node.add<Collider>({.shape = shareShape(std::move(shape)), .surfaceMaterials = std::move(materials)}).value();
}

/// One height field, whose cells differ.
void addIceAndMud(Node root) {
    const HeightField field{2, 4, std::vector<double>(8), {9, 1, rowWidth}};
    addMadeOf(root, "field", {-8.5, 0.02, rowMiddle}, field,
              shareMaterials({{.name = "ice", .traction = 0.06}, {.name = "mud", .speedScale = 0.35}}, {0, 0, 1}));
}

/// Side by side, running opposite ways, with a crate to be carried to the end of one.
void addConveyors(Node root) {
    for (const double way : {-1, 1}) {
        addMadeOf(root, "conveyor", {-1, 0.05, rowMiddle + 0.85 * way}, Box{{2.5, 0.05, 0.75}},
                  shareMaterials({{.name = "conveyor", .velocity = {2 * way, 0, 0}}}));
    }
    addBlock(root, "buffer", {{-3.6, 0, rowMiddle - 0.85}}, {0.2, 0.5, 1.5});
    addBody(root, {.name = "crate", .position = {1, 0.4, rowMiddle - 0.85}, .authority = Authority::physics},
            {.mass = 10}, Box{{0.3, 0.3, 0.3}});
}

}  // namespace

void addSurfaces(Node root) {
    addIceAndMud(root);
    addConveyors(root);
    for (const double top : {1.1, 2.2, 3.3}) {
        addMadeOf(root, "shelf", {3.8, top - 0.05, rowMiddle}, Box{{1.1, 0.05, 1.1}},
                  shareMaterials({{.name = "one-way", .oneWay = true}}));
    }
    // Gentler than any of the ramps that can be walked up. Drop onto it from the shelves.
    ConvexHull wedge;
    for (const double z : {-1.1, 1.1}) wedge.points.insert(wedge.points.end(), {{0, 0, z}, {0, 1.2, z}, {4.5, 0, z}});
    addMadeOf(root, "slide", {5.2, 0, rowMiddle + 0.5}, wedge,
              shareMaterials({{.name = "unwalkable", .walkable = false}}));
}

}  // namespace surefoot::course
