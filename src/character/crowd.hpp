#pragma once

#include "character/scene_rows.hpp"
#include "character/sensing.hpp"
#include "character/step_news.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot::detail {

/// The inside of a `CharacterSystem`: gives a scene's characters to the mover's batch, and what they did to the scene,
/// its bodies and the game.
class Crowd {
public:
    Crowd(Simd simd, FastPaths fastPaths) : batch_(simd, fastPaths) {}

    Status bind(const Scene& scene, PhysicsWorld* world);
    void walk(const Step& step);
    void ride(const Step& step);

    StepNews told;
    ProfileMovers movers;

private:
    template <Half half>
    void takeHalf(const Step& step);
    /// Finds the characters that have bodies again if components have changed, and tells the world of them.
    void reviewSolids(const Scene& scene);
    /// Lists those of the rows that needed the scene which may move, and finds their parents' frames.
    void listDeferred(const Scene& scene, const SceneRows& rows, Half half);
    void publish(const Scene& scene, const SceneRows& rows);

    PhysicsWorld* world_ = nullptr;
    BatchWorkspace<SweptState> batch_;
    CrowdLogs logs_;
    std::vector<uint32_t> deferred_;
    std::vector<ParentFrame> frames_;
    std::vector<uint32_t> frameOfRow_;
    CharacterSensing sensing_;
    std::atomic<bool> hasRiders_{false};
    uint64_t characterRevision_ = UINT64_MAX;
    uint64_t bodyRevision_ = UINT64_MAX;
};

}  // namespace surefoot::detail
