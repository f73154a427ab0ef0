#pragma once

#include <memory>
#include <span>

#include "surefoot/geometry/queries.hpp"
#include "workloads.hpp"

namespace surefoot::bench {

class JoltWorld;

/// Casts through Jolt's public queries, without locks, for the nearest hit and its normal. Triangles are hit from both
/// sides, as ours are. Directions must have length 1 and distances be finite. A miss has a distance of infinity.
class JoltCaster {
public:
    explicit JoltCaster(std::span<const Workload::Piece> level);
    ~JoltCaster();

    void castRays(std::span<const Ray> rays, std::span<double> distances) const;
    /// Takes a sphere, or a capsule that stays upright. With `shrunken`, Jolt sweeps its core and adds the radius.
    void castShapes(const Shape& shape, bool shrunken, std::span<const Ray> paths, std::span<double> distances) const;

private:
    std::unique_ptr<JoltWorld> world_;
};

}  // namespace surefoot::bench
