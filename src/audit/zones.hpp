#pragma once

#include <vector>

#include "surefoot/geometry/queries.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot::audit {

using ZoneId = uint32_t;

/// A mark, a teleporter or a jump pad, once its place in the level is known.
struct Zone {
    enum class Kind : uint8_t { reach, avoid, teleporter, jumpPad };

    [[nodiscard]] bool isMark() const { return kind == Kind::reach || kind == Kind::avoid; }

    Kind kind = Kind::reach;
    std::string name;             ///< Of a mark.
    std::optional<ZoneId> after;  ///< The mark that must be touched first.
    Vec3 vector;                  ///< Where a teleporter leads, or what a pad throws with.
    Bounds bounds;
    bool isBox = false;  ///< It fills its bounds.
};

/// All the zones of an audit, and which of them a character touches.
class Zones {
public:
    ZoneId add(Zone zone);
    /// Gives a zone one more shape. A character keeps its skin clear of a solid one, and so touches it from further.
    Status addShape(ZoneId id, Shape shape, const Pose& pose, bool solid);

    [[nodiscard]] std::span<const Zone> all() const { return zones_; }
    const Zone& operator[](ZoneId id) const { return zones_[id]; }
    /// Replaces `touched`, in rising order. `hits` is working memory.
    void findTouched(const Mover& mover, const MoverState& state, std::vector<ZoneId>& touched,
                     std::vector<SurfaceHit>& hits) const;
    /// Whether it matters where in `space` a character is, whose centre stays within `centres`.
    [[nodiscard]] bool divide(const Bounds& space, const Bounds& centres) const;

private:
    std::vector<Zone> zones_;
    CollisionWorld shapes_;
    Bounds bounds_;
};

/// Around `shape` when it stands at `pose`.
[[nodiscard]] Bounds boundsOfShape(const Shape& shape, const Pose& pose = {});

}  // namespace surefoot::audit
