#pragma once

#include "character/solid_characters.hpp"
#include "surefoot/scene/schedule.hpp"

namespace surefoot::detail {

/// The inside of a `CharacterSystem`: decides who is stepped and on which thread, and finishes each half of a step.
class Crowd {
public:
    explicit Crowd(Simd simd) : simd_(simd) {}

    Status bind(const Scene& scene, PhysicsWorld* world);
    void walk(const Step& step);
    void ride(const Step& step);

    std::vector<CharacterEvent> events;
    std::vector<CharacterContact> contacts;

private:
    using Half = void (RowStepper::*)(size_t, uint32_t, const ParentFrame*) const;

    /// A row that needs the scene, which only the stepping thread may touch.
    struct Deferred {
        uint32_t row;
        uint32_t frame;
    };

    [[nodiscard]] RowStepper prepare(const Step& step);
    template <Half half>
    void stepAll(const Step& step, const RowStepper& stepper);
    template <Half half>
    void stepDeferred(const Step& step, const RowStepper& stepper);
    template <Half half>
    void settleSolids(const Step& step, const RowStepper& stepper);
    void publish(const Step& step, const RowStepper& stepper);

    Simd simd_;
    PhysicsWorld* world_ = nullptr;
    std::vector<MoverScratch> scratch_;
    CrowdLogs logs_;
    BatchLog<bool> needScene_;
    std::vector<Deferred> deferred_;
    std::vector<ParentFrame> frames_;
    SolidCharacters solids_;
    std::atomic<bool> hasRiders_{false};
};

}  // namespace surefoot::detail
