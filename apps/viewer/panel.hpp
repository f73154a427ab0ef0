#pragma once

#include "logic/scenery.hpp"

namespace surefoot::viewer {

/// The side panel: the hero's state, its tuning, what is shown, findings, files and keys.
void layOutPanel(Stage& stage, Camera& camera, Shown& shown);
/// The bar along the bottom.
void layOutTimeline(Stage& stage);
/// The stage's notice, while it lasts.
void layOutNotice(const Stage::Notice& notice);

}  // namespace surefoot::viewer
