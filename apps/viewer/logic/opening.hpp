#pragma once

#include "logic/findings.hpp"
#include "logic/session.hpp"
#include "play_arguments.hpp"

namespace surefoot::viewer {

/// What the hero keeps when its level is loaded again.
struct Carried {
    Vec3 position;
    double yaw = 0;
    std::optional<input::Set> tuning;
};

/// Opens the playground, scene, level or recording that the arguments name, with `finding` or their inputs on its
/// timeline. `carried` counts only where the timeline starts empty.
[[nodiscard]] Result<Session> openSession(const cli::PlayArguments& arguments, const ListedFinding* finding,
                                          const std::optional<Carried>& carried);

}  // namespace surefoot::viewer
