#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/saved_world.hpp"
#include "physics/world_core.hpp"

namespace surefoot::detail {
namespace {

/// Of the solver's bytes. Raise it in a release that changes Jolt's version, or what Jolt is given: its saved contacts
/// name sub-shapes. Bytes of another revision are not used, and the solver starts again from the components.
constexpr uint32_t solverRevision = 3;

void writeSettings(ByteWriter& bytes, const PhysicsSettings& settings) {
    bytes.write(settings.dimension);
    bytes.write(settings.allowSleep);
    bytes.write(settings.sleepSpeed);
    bytes.write(settings.sleepTime);
    bytes.write(settings.gravity);
}

/// Gives the gravity. The other settings cannot change, so the snapshot's world must have had the same.
Result<Vec3> readSettings(SavedWorld::Section section, const PhysicsSettings& settings) {
    ByteReader bytes(section);
    const auto dimension = bytes.read<Dimension>();
    const auto allowSleep = bytes.read<bool>();
    const auto sleepSpeed = bytes.read<double>(), sleepTime = bytes.read<double>();
    const auto gravity = bytes.read<Vec3>();
    if (!bytes.finished() || !isFinite(gravity)) return Error{"physics", "is damaged"};
    const auto differs = [](const char* field) {
        return Error{field, "is not that of the world that the snapshot was made in"};
    };
    if (dimension != settings.dimension) return differs("dimension");
    if (allowSleep != settings.allowSleep) return differs("allowSleep");
    if (sleepSpeed != settings.sleepSpeed) return differs("sleepSpeed");
    if (sleepTime != settings.sleepTime) return differs("sleepTime");
    return gravity;
}

}  // namespace

void WorldCore::save(ByteWriter& bytes) const {
    scratch_.clear();
    ByteWriter sections(scratch_);
    writeSettings(sections, settings);
    const size_t pendingAt = sections.size();
    registry.save(sections, false);
    const size_t touchesAt = sections.size();
    log.save(sections);
    const SavedWorld::Section all = scratch_;
    const SavedWorld saved{.settings = all.first(pendingAt),
                           .pending = all.subspan(pendingAt, touchesAt - pendingAt),
                           .touches = all.subspan(touchesAt),
                           .solverRevision = solverRevision,
                           .solver = dynamics.save()};
    saved.write(bytes);
}

// This does not follow the saved form, so that recordings of a world that steps as it did keep their checksums.
void WorldCore::hash(Hasher& hasher) const {
    scratch_.clear();
    ByteWriter bytes(scratch_);
    bytes.write(uint32_t{1});
    writeSettings(bytes, settings);
    registry.save(bytes, true);
    log.save(bytes);
    bytes.write(hashBytes(dynamics.save()));
    hasher.addBytes(scratch_);
}

Status WorldCore::validate(std::span<const std::byte> bytes) const {
    const Result<SavedWorld> saved = SavedWorld::from(bytes);
    SUREFOOT_TRY(saved);
    SUREFOOT_TRY(readSettings(saved->settings, settings));
    ByteReader pending(saved->pending), touches(saved->touches);
    registry.restore(pending, false);
    log.restore(touches, false);
    if (!pending.finished() || !touches.finished()) return Error{"physics", "is damaged"};
    // The solver checks nothing of what it is given. A snapshot's own checksum has caught accidents by now.
    return saved->solver.empty() ? Status() : Solver::checkLibrary();
}

void WorldCore::restore(std::span<const std::byte> bytes) {
    const StandardFloatMode floatMode;
    const SavedWorld saved = *SavedWorld::from(bytes);
    settings.gravity = *readSettings(saved.settings, settings);
    ByteReader pending(saved.pending), touches(saved.touches);
    registry.restore(pending, true);
    registry.store.noteAllMotionsChanged();
    log.restore(touches, true);
    if (saved.solverRevision == solverRevision || saved.solver.empty()) {
        dynamics.restore(saved.solver);
    } else {
        dynamics.rebuild();
    }
}

}  // namespace surefoot::detail
