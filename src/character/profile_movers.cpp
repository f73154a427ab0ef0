#include "character/profile_movers.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "surefoot/mover/movement_mode.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {

Status ProfileMovers::setModes(std::span<const MovementMode* const> modes) {
    for (size_t i = 0; i < modes.size(); ++i) {
        if (modes[i] == nullptr) return Error{"modes", "holds a null pointer"};
        if (std::ranges::find(modes.first(i), modes[i]->name(), &MovementMode::name) != modes.first(i).end())
            return Error{"modes", "has two that are named \"" + std::string(modes[i]->name()) + "\""};
    }
    modes_.assign(modes.begin(), modes.end());
    revision_ = UINT64_MAX;
    return {};
}

const Mover& ProfileMovers::withModes(const SweptProfile& profile) const {
    const auto found = movers_.find(&profile);
    return found != movers_.end() && found->second.mover ? *found->second.mover : profile.mover;
}

Result<Mover> ProfileMovers::moverFor(const SweptProfile& profile) const {
    std::vector<const MovementMode*> chosen;
    for (const std::string& name : profile.modes) {
        const auto found = std::ranges::find(modes_, name, &MovementMode::name);
        if (found == modes_.end()) return Error{"modes", "names \"" + name + "\", which this program does not have"};
        chosen.push_back(*found);
    }
    return Mover::create(profile.mover.settings(), profile.mover.push(), chosen);
}

Status ProfileMovers::review(const Scene& scene) {
    const auto rows = scene.components<SweptCharacter>();
    if (std::exchange(revision_, rows.revision) == rows.revision) return refusal_;
    movers_.clear();
    refusal_ = {};
    for (size_t row = 0; row < rows.size(); ++row) {
        const std::shared_ptr<const SweptProfile>& profile = rows.settings[row].profile;
        if (!rows.hosts[row] || profile->modes.empty()) continue;
        rows.caches[row].reset();
        if (movers_.contains(profile.get())) continue;
        const Result<Mover>& mover =
            movers_.emplace(profile.get(), Entry{profile, moverFor(*profile)}).first->second.mover;
        if (!mover && refusal_) {
            refusal_ = mover.error().within("node \"" + scene.node(rows.hosts[row]).id() +
                                            "\": " + std::string(SweptCharacter::typeName));
        }
    }
    return refusal_;
}

Status ProfileMovers::check(const SweptProfile& profile) const {
    if (!profile.modes.empty()) SUREFOOT_TRY(movers_.at(&profile).mover);
    return {};
}

}  // namespace surefoot::detail
