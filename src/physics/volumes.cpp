#include "surefoot/physics/volumes.hpp"

#include "base/checks.hpp"

namespace surefoot {

void describe(Fields& fields, MovementVolumeDef& def) {
    fields("kind", def.kind);
    fields("current", def.current);
}

void describe(Fields& fields, GravityZoneDef& def) {
    fields("pull", def.pull);
    fields("priority", def.priority);
}

void detail::describe(Fields& fields, GravityZoneState& state) {
    fields("low", state.bounds.low);
    fields("high", state.bounds.high);
    fields("pose", state.pose);
    fields("collisionGroups", state.filter.groups);
    fields("collisionMask", state.filter.mask);
    fields("lastDef", state.def);
}

Result<MovementVolume::Parts> MovementVolume::make(const Def& def) {
    SUREFOOT_TRY(validate(def));
    return Parts{{}, def};
}

Status MovementVolume::configure(const Def& def) const {
    SUREFOOT_TRY(validate(def));
    editSettings() = def;
    return {};
}

Result<GravityZone::Parts> GravityZone::make(const Def& def) {
    SUREFOOT_TRY(validate(def));
    return Parts{{}, def};
}

Status GravityZone::configure(const Def& def) const {
    SUREFOOT_TRY(validate(def));
    editSettings() = def;
    return {};
}

}  // namespace surefoot
