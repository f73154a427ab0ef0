#include "level/gltf_motion.hpp"

#include <algorithm>

#include "base/checks.hpp"

namespace surefoot::level {
namespace {

/// Takes a vector from a node's axes to the level's, leaving out the node's scale.
Vec3 alongAxesOf(const Mat4& matrix, const Vec3& vector) {
    return normalized(matrix.column(0)) * vector.x + normalized(matrix.column(1)) * vector.y +
           normalized(matrix.column(2)) * vector.z;
}

std::optional<InertiaTensor> readInertia(const GltfField& motion, PhysicsDialect dialect, const Mat4& matrix,
                                         const Quat& bodyRotation, double scale) {
    const GltfField diagonal = motion["inertiaDiagonal"];
    const Vec3 moments = diagonal.vector() * (scale * scale);
    const double least = std::min({moments.x, moments.y, moments.z});
    diagonal.require(requireNonNegative("", least));
    // To Khronos a moment of 0 locks its axis, as it does here. To OMI it asks for the usual one.
    if (!diagonal.present() || (dialect == PhysicsDialect::omi && least == 0)) return std::nullopt;
    std::array<double, 4> turn{0, 0, 0, 1};
    motion["inertiaOrientation"].numbers(turn);
    const Quat principal = normalized(Quat{turn[0], turn[1], turn[2], turn[3]});
    InertiaTensor tensor{};
    for (const auto& [own, moment] : {std::pair(Vec3{1, 0, 0}, moments.x), std::pair(Vec3{0, 1, 0}, moments.y),
                                      std::pair(Vec3{0, 0, 1}, moments.z)}) {
        Vec3 axis = rotate(principal, own);
        if (determinant(matrix) < 0) axis = rotate(inverse(bodyRotation), alongAxesOf(matrix, axis));
        const std::array parts{axis.x, axis.y, axis.z};
        for (size_t i = 0; i < tensor.size(); ++i) tensor[i] += moment * (parts[i / 3] * parts[i % 3]);
    }
    return tensor;
}

}  // namespace

bool isStaticMotion(const GltfField& motion) { return motion["type"].text() == "static"; }

LevelBody readBody(const GltfField& motion, PhysicsDialect dialect, const Mat4& world, const std::string& name,
                   LevelBuilder& builder) {
    const Mat4 matrix = builder.inMetres(world);
    LevelBody body{name, poseOf(matrix), {.type = BodyType::fixed}};
    if (!isFinite(body.pose) || length(body.pose.position) > 1e9) motion.refuse("lies more than 1e9 m from the origin");
    if (!motion.present() || isStaticMotion(motion)) return body;

    RigidBodyDef& def = body.def;
    const double scale = builder.options().scale;
    def.linearVelocity = alongAxesOf(matrix, motion["linearVelocity"].vector()) * scale;
    def.angularVelocity = alongAxesOf(matrix, motion["angularVelocity"].vector()) * (determinant(matrix) < 0 ? -1 : 1);
    const bool omi = dialect == PhysicsDialect::omi;
    const double mass = motion["mass"].number(1);
    motion["mass"].require(requireNonNegative("", mass));
    bool kinematic =
        omi ? motion["type"].oneOf({"static", "kinematic", "dynamic"}) == 1 : motion["isKinematic"].flag(false);
    if (!kinematic && !omi && mass == 0) {
        builder.note("a body of infinite mass is made kinematic", name);
        kinematic = true;
    }
    if (kinematic) {
        const bool still = def.linearVelocity == Vec3{} && def.angularVelocity == Vec3{};
        def.type = still ? BodyType::kinematicPosition : BodyType::kinematicVelocity;
    } else {
        def.type = BodyType::dynamic;
        if (omi || motion["mass"].present()) def.mass = mass;
        def.gravityScale = motion["gravityFactor"].number(1);
        def.inertiaTensor = readInertia(motion, dialect, matrix, body.pose.rotation, scale);
        if (const GltfField centre = motion["centerOfMass"]; centre.present()) {
            def.centerOfMass = toLocal(body.pose, transformPoint(matrix, centre.vector()));
        }
    }
    static_cast<void>(motion.require(RigidBody::make(def)));
    return body;
}

}  // namespace surefoot::level
