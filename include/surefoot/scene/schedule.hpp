#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "surefoot/base/result.hpp"

namespace surefoot {

class Executor;
class Scene;

/// Where the built-in work runs within a step. Any other number may be used too.
namespace priority {
inline constexpr int input = 100;
inline constexpr int commands = 200;
inline constexpr int poseTargets = 299;  ///< They remember their previous pose.
inline constexpr int animation = 300;
inline constexpr int movement = 400;  ///< Motion, then kinematic controllers, then swept characters.
inline constexpr int forces = 500;
inline constexpr int physics = 600;
inline constexpr int riding = 650;  ///< Characters are carried and shoved by what just moved.
inline constexpr int constraints = 700;
inline constexpr int sensors = 800;
inline constexpr int events = 900;
}  // namespace priority

/// What a system is given.
struct Step {
    Scene& scene;
    double dt = 1.0 / 60;          ///< In seconds.
    uint64_t number = 1;           ///< Of the state that this step makes: the first step is 1.
    Executor* executor = nullptr;  ///< Null for the calling thread alone.
};

/// Work done once in each step. Snapshots do not see what it captures: keep its state in components.
using System = std::function<void(const Step&)>;

/// Names a system of one schedule, for removing it.
enum class SystemId : uint64_t { none = 0 };

/// Runs systems by rising priority, and in the order added at equal priority.
class Schedule {
public:
    /// One added during a step starts with the next.
    SystemId add(int priority, System system);
    /// One removed during a step stops at once. Returns whether there was such a system.
    bool remove(SystemId id);
    /// Refuses to start a step from within a step.
    Status run(const Step& step);
    /// True within a step.
    [[nodiscard]] bool running() const { return running_; }

private:
    struct Entry {
        SystemId id;
        int priority;
        System system;
    };
    void settle();

    std::vector<Entry> entries_, waiting_;
    uint64_t lastId_ = 0;
    bool running_ = false;
};

}  // namespace surefoot
