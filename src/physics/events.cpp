#include <tuple>

#include "physics/touches.hpp"

namespace surefoot::detail {

PhysicsEvent& EventLog::add(PhysicsEventKind kind, const Touch& touch) {
    return events_.emplace_back(PhysicsEvent{kind, touch.bodyA, touch.colliderA, touch.bodyB, touch.colliderB});
}

void EventLog::record(const Dynamics& dynamics, std::span<const PhysicsEvent> jointBreaks) {
    events_.assign(jointBreaks.begin(), jointBreaks.end());
    recordCollisions(dynamics);
    recordTriggers(dynamics);
    for (const uint32_t slot : dynamics.restChanged()) {
        const NodeId body = store_.body(slot).node;
        add(store_.stateOf(body).sleeping ? PhysicsEventKind::sleep : PhysicsEventKind::wake, {.bodyA = body});
    }
    std::ranges::sort(events_, {}, [](const PhysicsEvent& event) {
        return std::tuple(event.kind, event.bodyA, event.colliderA, event.bodyB, event.colliderB, event.joint);
    });
}

/// Whether the two still touch, although the solver has not said so because they are asleep.
bool EventLog::liesDormant(const Touch& touch, const Dynamics& dynamics) const {
    const ColliderRecord* a = store_.findCollider(touch.colliderA);
    const ColliderRecord* b = store_.findCollider(touch.colliderB);
    if (a == nullptr || b == nullptr || a->state.body != touch.bodyA || b->state.body != touch.bodyB) return false;
    const BodyRecord& one = store_.body(touch.bodyA.index);
    const BodyRecord& two = store_.body(touch.bodyB.index);
    return (one.reportsEvents || two.reportsEvents) &&
           (one.role == SolverRole::dynamic || two.role == SolverRole::dynamic) &&
           !dynamics.searchedAround(touch.bodyA.index) && !dynamics.searchedAround(touch.bodyB.index);
}

void EventLog::recordCollisions(const Dynamics& dynamics) {
    const std::span<const SolverContact> contacts = dynamics.contacts();
    points_.clear();
    for (const SolverContact& c : contacts)
        points_.push_back({c.pointOnA, c.pointOnB, c.normal, c.separation, c.impulse});

    next_.clear();
    for (size_t first = 0, end = 0; first < contacts.size(); first = end) {
        double impulse = 0;
        for (; end < contacts.size() && contacts[end].a == contacts[first].a && contacts[end].b == contacts[first].b;
             ++end) {
            impulse += contacts[end].impulse;
        }
        const NodeId a = colliderIdOf(contacts[first].a);
        const NodeId b = colliderIdOf(contacts[first].b);
        const Touch touch{a, b, store_.collider(a.index).state.body, store_.collider(b.index).state.body};
        const bool known = std::ranges::binary_search(colliding_, touch);
        PhysicsEvent& event = add(known ? PhysicsEventKind::collisionStay : PhysicsEventKind::collisionStart, touch);
        event.contacts = std::span(points_).subspan(first, end - first);
        event.relativeVelocity = contacts[first].relativeVelocity;
        event.impulse = impulse;
        next_.push_back(touch);
    }
    std::ranges::sort(next_);
    const size_t reported = next_.size();
    for (const Touch& touch : colliding_) {
        if (std::ranges::binary_search(std::span(next_).first(reported), touch)) continue;
        if (liesDormant(touch, dynamics)) {
            next_.push_back(touch);
        } else {
            add(PhysicsEventKind::collisionEnd, touch);
        }
    }
    if (next_.size() > reported && reported > 0) std::ranges::sort(next_);
    colliding_.swap(next_);
}

void EventLog::recordTriggers(const Dynamics& dynamics) {
    sensorSearch_.update(overlapping_, dynamics, next_);
    if (next_ == overlapping_) return;
    for (const Touch& touch : next_) {
        if (!std::ranges::binary_search(overlapping_, touch)) add(PhysicsEventKind::triggerEnter, touch);
    }
    for (const Touch& touch : overlapping_) {
        if (!std::ranges::binary_search(next_, touch)) add(PhysicsEventKind::triggerExit, touch);
    }
    overlapping_.swap(next_);
}

void EventLog::save(ByteWriter& bytes) const {
    bytes.writeList(colliding_);
    bytes.writeList(overlapping_);
}

void EventLog::restore(ByteReader& bytes, bool apply) {
    bytes.readList(apply ? colliding_ : next_);
    bytes.readList(apply ? overlapping_ : next_);
    if (!apply) return;
    events_.clear();
    sensorSearch_.forgetAll();
}

}  // namespace surefoot::detail
