#pragma once

#include "surefoot/geometry/surface_material.hpp"
#include "surefoot/geometry/volumes.hpp"

namespace surefoot::detail {

/// Bits for what a material changes about collision. Faces that differ in them never share a cluster, so that the
/// kernels need know nothing of materials.
namespace face {
inline constexpr uint8_t oneWay = 1;
inline constexpr uint8_t unwalkable = 2;
}  // namespace face

inline uint8_t faceFlagsOf(const SurfaceMaterial& material) {
    return static_cast<uint8_t>((material.oneWay ? face::oneWay : 0) | (material.walkable ? 0 : face::unwalkable));
}

/// Of a face that was given none.
const SurfaceMaterial& defaultMaterial();

/// What few surfaces have, and the others should not pay for.
struct SurfaceTraits {
    std::shared_ptr<const SurfaceMaterials> materials;
    std::optional<MovementVolumeDef> volume;
    std::optional<GravityZoneDef> zone;
    Pose zoneFrame;

    friend bool operator==(const SurfaceTraits&, const SurfaceTraits&) = default;
};

}  // namespace surefoot::detail
