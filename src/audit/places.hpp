#pragma once

#include <deque>
#include <optional>

#include "audit/open_ground.hpp"
#include "audit/walker.hpp"

namespace surefoot::audit {

/// The first state in which the character came to rest in some small part of the level. It stands for all later ones.
struct Place {
    MoverState state;
    PlaceId parent = 0;  ///< `arrival` leads from there to exactly `state`. Place 0 is reached from the spawn.
    Move arrival;
    uint64_t stepsFromSpawn = 0;
    bool timed = false;  ///< `arrival` comes near a platform, and so must start at the right moment.
    bool open = false;   ///< It stands for a whole clearing.
    std::vector<PlaceId> exits;
    uint32_t escapeTries = 0;
    bool rough = false;     ///< It is beside a wall or a drop.
    bool leadsOut = false;  ///< Some move from here falls out of the level, or ends in being crushed.
};

/// Places that can all be reached from one another.
struct Region {
    std::vector<PlaceId> places;  ///< In rising order.
    double area = 0;              ///< In square metres.
    bool closed = true;           ///< No move leaves it, even by a fall.
};

/// Every place that was reached, and which lead to which.
class Places {
public:
    explicit Places(const Course& course);

    [[nodiscard]] size_t size() const { return places_.size(); }
    Place& operator[](PlaceId id) { return places_[id]; }
    const Place& operator[](PlaceId id) const { return places_[id]; }
    /// The place that stands for `state`.
    [[nodiscard]] std::optional<PlaceId> find(const MoverState& state) const;
    /// Have `openGround` judge its state first.
    PlaceId add(Place place);
    void connect(PlaceId from, PlaceId to);

    [[nodiscard]] OpenGround& openGround() { return open_; }
    [[nodiscard]] const OpenGround& openGround() const { return open_; }

    /// At most `count` places, nearest first.
    [[nodiscard]] std::vector<PlaceId> nearestTo(const Bounds& bounds, size_t count) const;
    /// Whether the character stood about where its centre would be at `centre`.
    [[nodiscard]] bool hasStoodNear(const Vec3& centre) const;
    /// Ordered by their first places, so that the spawn's is first.
    [[nodiscard]] std::vector<Region> regions() const;

private:
    [[nodiscard]] Groups stronglyConnected() const;

    const Course& course_;
    OpenGround open_;
    std::deque<Place> places_;
    PointGrid grid_;
};

}  // namespace surefoot::audit
