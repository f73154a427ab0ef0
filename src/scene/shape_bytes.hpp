#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "surefoot/base/bytes.hpp"
#include "surefoot/geometry/shared_shape.hpp"

namespace surefoot::detail {

using SharedShape = std::shared_ptr<const Shape>;

void writeShape(ByteWriter& bytes, const Shape& shape);
/// Fails the reader unless the shape is valid.
[[nodiscard]] Shape readShape(ByteReader& bytes);

/// Remembers the hash of each shape for as long as the shape lives, so that a level is hashed once. A scene and its
/// snapshots share one, from any threads.
class ShapeHashes {
public:
    /// Never 0, but for null.
    [[nodiscard]] uint64_t hashOf(const SharedShape& shape);

private:
    struct Entry {
        std::weak_ptr<const Shape> shape;
        uint64_t hash = 0;
    };
    void forgetTheDead();

    std::mutex mutex_;
    std::unordered_map<const Shape*, Entry> byAddress_;
    size_t nextSweep_ = 0;
};

}  // namespace surefoot::detail
