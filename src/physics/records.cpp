#include "physics/records.hpp"

#include "base/checks.hpp"
#include "physics/flat_shapes.hpp"
#include "physics/poses.hpp"

namespace surefoot {
namespace {

MassProperties massOfColliders(std::span<const PlacedCollider> colliders, bool flat, bool useDensities) {
    std::vector<MassProperties> parts;
    for (const PlacedCollider& placed : colliders) {
        const ColliderDef& def = placed.collider.def();
        const double density = useDensities ? materialOf(def).density : 1;
        parts.push_back(placedMass(scaledMass(unitMassOf(*def.shape, flat), density), placed.placement));
    }
    return combinedMass(parts);
}

Status checkInertia(const InertiaTensor& tensor) {
    const double tolerance = 1e-6 * (tensor[0] + tensor[4] + tensor[8]);
    const Vec3 skew{tensor[1] - tensor[3], tensor[2] - tensor[6], tensor[5] - tensor[7]};
    if (!(length(skew) <= tolerance)) return Error{"inertiaTensor", "must be symmetric"};
    const Vec3 moments = principalInertiaOf(tensor).moments;
    if (moments.x >= -tolerance && moments.y >= -tolerance && moments.z >= -tolerance) return {};
    return Error{"inertiaTensor", "must not have a negative moment about any axis"};
}

Status checkMass(const RigidBodyDef& def, std::span<const PlacedCollider> colliders, bool flat) {
    if (def.inertiaTensor && !flat) SUREFOOT_TRY(checkInertia(*def.inertiaTensor));
    const MassProperties properties = massOf(def, colliders, flat);
    if (properties.mass == 0) {
        return Error{"mass", "must be given for a dynamic body that has no collider with both size and density"};
    }
    // The solver works with inverse masses, in floats.
    SUREFOOT_TRY(requireWithin("mass", properties.mass, 1e-15, 1e18));
    return requireWithin("centerOfMass", length(properties.centerOfMass), 0, 1e6);
}

Status checkFlatBody(const RigidBodyDef& def, const Pose& pose) {
    SUREFOOT_TRY(requireInPlane(pose));
    SUREFOOT_TRY(requireInPlane("linearVelocity", def.linearVelocity));
    SUREFOOT_TRY(requireAboutZ("angularVelocity", def.angularVelocity));
    return requireInPlane("centerOfMass", def.centerOfMass.value_or(Vec3{}));
}

Status checkCollider(const PlacedCollider& placed, BodyType type, const Pose& pose, bool flat) {
    const ColliderDef& def = placed.collider.def();
    const auto refuse = [&](std::string_view why) {
        return Error{"shape", "is a " + std::string(typeName(*def.shape)).append(why)};
    };
    if (placed.collider.host().handle().index >= Solver::slotLimit)
        return Error{"id", "is beyond the 8,388,608 nodes that can have bodies and colliders"};
    if (flat ? !is2d(*def.shape) : !is3d(*def.shape)) {
        return refuse(flat ? ", which a 2d world cannot hold" : ", which a 3d world cannot hold");
    }
    if (type == BodyType::dynamic && !def.sensor && !isConvex(*def.shape)) {
        return refuse(", which has no inside and cannot be dynamic; use one or more convex shapes");
    }
    if (const Status inPlane = requireInPlane(placed.placement); flat && !inPlane) {
        return inPlane.error().within("offset");
    }
    // An extrusion reaches less than 4 times as far as its section.
    const double reach = length(placed.placement.position) + reachOf(*def.shape) * (flat ? 4 : 1);
    if (length(pose.position) + reach < worldRadius) return {};
    return Error{"shape", "must lie within 1e9 m of the origin"};
}

}  // namespace

bool isConvex(const Shape& shape) {
    return !std::holds_alternative<TriangleMesh>(shape) && !std::holds_alternative<HeightField>(shape) &&
           !std::holds_alternative<Polyline>(shape) && !std::holds_alternative<Chain>(shape);
}

Pose startingPoseOf(const RigidBodyDef& def, const Pose& otherwise) {
    return {def.position.value_or(otherwise.position), def.rotation ? normalized(*def.rotation) : otherwise.rotation};
}

Material materialOf(const ColliderDef& def) {
    Material material = def.material.value_or(Material{});
    material.friction = def.friction.value_or(material.friction);
    material.restitution = def.restitution.value_or(material.restitution);
    material.density = def.density.value_or(material.density);
    return material;
}

MassProperties massOf(const RigidBodyDef& def, std::span<const PlacedCollider> colliders, bool flat) {
    MassProperties properties = massOfColliders(colliders, flat, true);
    if (def.mass) {
        const auto usable = [&] { return properties.mass > 1e-200 && properties.mass < 1e200; };
        if (!usable()) properties = massOfColliders(colliders, flat, false);
        if (!usable()) properties = unitMassOf(flat ? Shape(Circle{}) : Shape(Sphere{}), flat);
        properties = scaledMass(properties, *def.mass / properties.mass);
        properties.mass = *def.mass;
    }
    properties.centerOfMass = def.centerOfMass.value_or(properties.centerOfMass);
    properties.inertiaTensor = def.inertiaTensor.value_or(properties.inertiaTensor);
    return properties;
}

Status checkBody(const RigidBodyDef& def, const Pose& pose, std::span<const PlacedCollider> colliders, bool flat) {
    if (def.space != BodySpace::world) return Error{"space", "must be \"world\": no other can be simulated"};
    if (!BodyRecord{}.canStandAt(pose)) return Error{"position", "must lie within 1e9 m of the origin"};
    if (flat) SUREFOOT_TRY(checkFlatBody(def, pose));
    for (const PlacedCollider& placed : colliders) {
        if (const Status status = checkCollider(placed, def.type, pose, flat); !status) {
            Error error = status.error();
            error.message += " (the collider on \"" + placed.collider.host().id() + "\")";
            return error;
        }
    }
    if (def.type != BodyType::dynamic) return {};
    SUREFOOT_TRY(Solver::checkLibrary());
    return checkMass(def, colliders, flat);
}

}  // namespace surefoot
