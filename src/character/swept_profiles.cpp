#include "character/swept_profiles.hpp"

#include "base/checks.hpp"

namespace surefoot::detail {

Result<std::shared_ptr<const SweptProfile>> profileFor(const SweptCharacterDef& def) {
    const Result<Mover> mover = Mover::create(def.mover, def.push);
    if (!mover) return mover.error();
    SUREFOOT_TRY(requireWithin("modes", static_cast<double>(def.modes.size()), 0, Mover::maxModes));
    SUREFOOT_TRY(requireFinite("collisionGroups", def.filterSpelling[0].value_or(0)));
    SUREFOOT_TRY(requireFinite("collisionMask", def.filterSpelling[1].value_or(0)));

    thread_local std::weak_ptr<const SweptProfile> latest;
    std::shared_ptr<const SweptProfile> profile = latest.lock();
    if (!profile || !matches(*profile, def)) {
        latest = profile = std::make_shared<const SweptProfile>(SweptProfile{*mover, def.filterSpelling, def.modes});
    }
    return profile;
}

}  // namespace surefoot::detail
