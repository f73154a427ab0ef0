#include "surefoot/motion/first_person_look.hpp"

#include "motion/stepping.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {

void detail::describe(Fields& fields, FirstPersonLookState& state) {
    fields("pitch", state.def.pitch);
    fields("minPitch", state.def.minPitch);
    fields("maxPitch", state.def.maxPitch);
    fields("pitchUnwritten", state.pitchUnwritten);
    fields("pitchLimitHits", state.pitchLimitHits);
}

Result<FirstPersonLook::Parts> FirstPersonLook::make(const Def& def) {
    SUREFOOT_TRY(requirePitchWithinLimits(def));
    return Parts{{def}};
}

Status FirstPersonLook::configure(const Def& def) const {
    SUREFOOT_TRY(make(def));
    state().def = def;
    state().pitchUnwritten = true;
    return {};
}

Status FirstPersonLook::setPitch(double pitch) const {
    SUREFOOT_TRY(setClampedPitch(state(), pitch));
    state().pitchUnwritten = true;
    return {};
}

bool FirstPersonLook::step(double /*dt*/) const {
    const math::SinCos half = math::sinCos(pitch() / 2);
    state().pitchUnwritten = false;
    return host().setRotation({half.sin, 0, 0, half.cos}).ok();
}

}  // namespace surefoot
