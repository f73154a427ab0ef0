#pragma once

#include <memory>

#include "surefoot/geometry/queries.hpp"

namespace surefoot {

/// A moment at a tick, or between it and the next.
struct PastTime {
    uint64_t tick = 0;
    double fraction = 0;  ///< From 0 to 1.
};

/// How much of the past a `SurfaceHistory` keeps.
struct HistorySettings {
    uint32_t ticks = 64;          ///< How many ticks are kept, from 1 to 65,536.
    double teleportDistance = 8;  ///< What moves more metres than this in one tick was never anywhere in between.
};

/// Something for rays to hit that is not in the world, such as a character that blocks nothing.
struct HitShape {
    std::shared_ptr<const Shape> shape;  ///< Give the same pointer for as long as the shape stays the same.
    SurfaceDef def;                      ///< Its id must be its own, and the same on each tick.
};

/// Remembers where a world's moving surfaces and characters stood, so that a server can judge a shot by what the
/// shooter saw. The world is never rewound. Any number of threads may cast at once, while none records.
class SurfaceHistory {
public:
    /// Refuses a bad setting by name.
    static Result<SurfaceHistory> create(const HistorySettings& settings = {});
    ~SurfaceHistory();
    SurfaceHistory(SurfaceHistory&& other) noexcept;
    SurfaceHistory& operator=(SurfaceHistory&& other) noexcept;

    /// Notes each surface that is not fixed, and `extras`. Recording a tick again forgets the later ones, as a rollback
    /// needs; leaving a gap forgets the earlier ones. Refuses an extra that the world would refuse.
    Status record(uint64_t tick, const CollisionWorld& world, std::span<const HitShape> extras = {});

    /// True until a tick is recorded.
    [[nodiscard]] bool empty() const;
    /// Both are 0 while it is empty.
    [[nodiscard]] uint64_t oldestTick() const;
    [[nodiscard]] uint64_t newestTick() const;

    /// As the queries of the same names, against the recorded surfaces as they stood at `time` and the fixed surfaces
    /// of `world` as they stand now. They also refuse a time that is not held.
    Result<std::optional<SurfaceHit>> castRay(const CollisionWorld& world, const Ray& ray, const PastTime& time,
                                              const SurfaceQuery& query = {}) const;
    Status castRayAll(const CollisionWorld& world, const Ray& ray, const PastTime& time, std::vector<SurfaceHit>& hits,
                      const SurfaceQuery& query = {}) const;

private:
    class Frames;
    explicit SurfaceHistory(const HistorySettings& settings);

    std::unique_ptr<Frames> frames_;
};

}  // namespace surefoot
