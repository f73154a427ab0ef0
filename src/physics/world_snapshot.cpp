#include "base/float_mode.hpp"
#include "physics/world_core.hpp"

namespace surefoot::detail {
namespace {

/// Of the bytes below, the solver's among them: it must rise with Jolt's version too.
constexpr uint32_t physicsSnapshotVersion = 1;

/// The settings that cannot change, and that a snapshot's world must have had.
Status checkSavedSettings(ByteReader& bytes, const PhysicsSettings& settings) {
    const auto differs = [](const char* field) {
        return Error{field, "is not that of the world that the snapshot was made in"};
    };
    if (bytes.read<uint32_t>() != physicsSnapshotVersion)
        return Error{"physics", "has a version that this release cannot restore"};
    if (bytes.read<Dimension>() != settings.dimension) return differs("dimension");
    if (bytes.read<bool>() != settings.allowSleep) return differs("allowSleep");
    if (bytes.read<double>() != settings.sleepSpeed) return differs("sleepSpeed");
    if (bytes.read<double>() != settings.sleepTime) return differs("sleepTime");
    return {};
}

}  // namespace

void WorldCore::write(ByteWriter& bytes, bool forHash) const {
    bytes.write(physicsSnapshotVersion);
    bytes.write(settings.dimension);
    bytes.write(settings.allowSleep);
    bytes.write(settings.sleepSpeed);
    bytes.write(settings.sleepTime);
    bytes.write(settings.gravity);
    registry.save(bytes, forHash);
    log.save(bytes);
    const std::span<const std::byte> solver = dynamics.save();
    if (forHash) {
        bytes.write(hashBytes(solver));
    } else {
        bytes.writeBlock(solver);
    }
}

void WorldCore::hash(Hasher& hasher) const {
    hashed_.clear();
    ByteWriter bytes(hashed_);
    write(bytes, true);
    hasher.addBytes(hashed_);
}

Status WorldCore::validate(std::span<const std::byte> bytes) const {
    ByteReader reader(bytes);
    if (Status status = checkSavedSettings(reader, settings); !status && reader.ok()) return status;
    const auto gravity = reader.read<Vec3>();
    registry.restore(reader, false);
    log.restore(reader, false);
    // The solver checks nothing of what it is given. A snapshot's own checksum has caught accidents by now.
    const std::span<const std::byte> solver = reader.readBlock();
    if (!reader.finished() || !isFinite(gravity)) return Error{"physics", "is damaged"};
    return solver.empty() ? Status() : Solver::checkLibrary();
}

void WorldCore::restore(std::span<const std::byte> bytes) {
    const StandardFloatMode floatMode;
    ByteReader reader(bytes);
    static_cast<void>(checkSavedSettings(reader, settings));
    settings.gravity = reader.read<Vec3>();
    registry.restore(reader, true);
    log.restore(reader, true);
    dynamics.restore(reader.readBlock());
}

}  // namespace surefoot::detail
