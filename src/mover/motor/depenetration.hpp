#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

struct Overlap {
    Obstacle obstacle;
    Vec3 normal;  ///< The shortest way out.
    double depth = 0;
};

/// Only the level and heavy surfaces move a character by overlapping it. Light bodies act through impulses, and other
/// characters part from it gradually.
inline Allowance solidLayers(const Allowance& allowed) {
    return allowed.with(Layer::light, infinity).with(Layer::character, infinity);
}

/// Nothing unless it is deeper than `leastDepth`, beyond what is allowed.
std::optional<Overlap> deepestOverlap(StepContext& context, const Vec3& position, const Allowance& allowed,
                                      double leastDepth);
/// The nearest free place that can be reached without passing through anything, if it is a short way off. `deepest` is
/// the overlap at `start`, if that is known.
std::optional<Vec3> pushOut(StepContext& context, const Vec3& start, const Allowance& allowed,
                            const std::optional<Overlap>& deepest = {});
/// Lets the rest of the step come as near to one layer as it already is, and no nearer. Returns that overlap.
std::optional<Overlap> keepOverlapWith(StepContext& context, Layer layer);

/// Pushes the character out of whatever it overlaps, or failing that lets it move where it does not fit. Returns
/// whether there was an overlap. It does this once in a step.
bool depenetrate(StepContext& context);
/// For an overlap that could not be mended, unless it is harmless.
void reportCrush(StepContext& context, const Overlap& overlap);

}  // namespace surefoot::detail
