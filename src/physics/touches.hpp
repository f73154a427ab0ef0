#pragma once

#include "physics/character_bodies.hpp"
#include "physics/dynamics.hpp"

namespace surefoot::detail {

/// Two colliders that touch, and their bodies. For a character that is not solid, B has only its node as the body.
struct Touch {
    NodeId colliderA, colliderB;
    NodeId bodyA, bodyB;

    friend auto operator<=>(const Touch&, const Touch&) = default;
};

/// Finds what is in each sensor, by the same queries that users call. It needs no solver, and sees every type of body.
class SensorSearch {
public:
    explicit SensorSearch(BodyStore& store) : store_(store) {}

    /// Given the overlaps of the last call, gives the present ones. Both are sorted.
    void update(const std::vector<Touch>& before, const Dynamics& dynamics, std::vector<Touch>& now);
    /// For the next `update`, which must be in the same step.
    void addPath(const CharacterPath& path) { paths_.push_back(path); }
    /// The overlaps to come are not those that the last call gave.
    void forgetAll() { everything_ = true; }

private:
    void chooseSensors(const std::vector<Touch>& before);
    void search(const ColliderRecord& sensor, std::vector<Touch>& found);
    void searchPath(const BodyRecord& body, const Pose& start, std::vector<Touch>& found);
    void searchPath(const CharacterPath& path, const std::vector<Touch>& before, std::vector<Touch>& found);

    BodyStore& store_;
    bool everything_ = true;
    SlotQueue shifted_, chosen_;
    std::vector<uint32_t> crossers_;  ///< Bodies that jumped over a sensor in the last step, and must now leave it.
    std::vector<SurfaceHit> hits_;
    std::vector<CharacterPath> paths_;
};

/// Turns what touches into events, by remembering what touched before.
class EventLog {
public:
    explicit EventLog(BodyStore& store) : store_(store), sensorSearch_(store) {}

    /// Reports the step that has just run.
    void record(const Dynamics& dynamics, std::span<const PhysicsEvent> jointBreaks);
    void addPath(const CharacterPath& path) { sensorSearch_.addPath(path); }
    void clear() { events_.clear(); }
    [[nodiscard]] std::span<const PhysicsEvent> events() const { return events_; }

    void save(ByteWriter& bytes) const;
    /// With `apply` false it only reads.
    void restore(ByteReader& bytes, bool apply);

private:
    void recordCollisions(const Dynamics& dynamics);
    void recordTriggers(const Dynamics& dynamics);
    [[nodiscard]] bool liesDormant(const Touch& touch, const Dynamics& dynamics) const;
    PhysicsEvent& add(PhysicsEventKind kind, const Touch& touch);

    BodyStore& store_;
    SensorSearch sensorSearch_;
    std::vector<Touch> colliding_, overlapping_;  ///< Sorted.
    std::vector<Touch> next_;
    std::vector<PhysicsEvent> events_;
    std::vector<ContactPoint> points_;
};

}  // namespace surefoot::detail
