#pragma once

#include <map>
#include <vector>

#include "object.hpp"
#include "surefoot/mover/batch.hpp"
#include "surefoot/mover/movement_mode.hpp"
#include "values.hpp"

// The objects that more than one file uses.

namespace surefoot::c {

/// A mover together with the modes that it borrows.
struct OwnedMover {
    Mover mover;
    std::vector<std::unique_ptr<MovementMode>> modes;
};

/// A `GeometrySource` whose answers come from callbacks.
class CallbackSource final : public GeometrySource {
public:
    void collectFiltered(const SourceQuery& query, TriangleSink& sink) const override;
    void findSurfaces(const SourceQuery& query, FunctionRef<void(SurfaceId)> found) const override;
    [[nodiscard]] std::optional<SourceSurface> describeSurface(SurfaceId surface) const override;
    void surfaceRefused(SurfaceId surface, const Error& error) const override;
    [[nodiscard]] std::span<const SurfaceMaterial> materials(SurfaceId surface) const override;

    sf_collect_fn onCollect = nullptr;
    sf_find_fn onFind = nullptr;
    sf_describe_fn onDescribe = nullptr;
    sf_refused_fn onRefused = nullptr;
    void* user = nullptr;
    std::map<SurfaceId, std::vector<SurfaceMaterial>> materialsById;
};

}  // namespace surefoot::c

struct sf_executor : surefoot::c::Object<surefoot::c::Tag::executor> {
    std::shared_ptr<surefoot::Executor> shared;
};

struct sf_shape : surefoot::c::Object<surefoot::c::Tag::shape> {
    std::shared_ptr<const surefoot::Shape> shared;
};

struct sf_world : surefoot::c::Object<surefoot::c::Tag::world> {
    surefoot::CollisionWorld core;
};

struct sf_source : surefoot::c::Object<surefoot::c::Tag::source> {
    surefoot::c::CallbackSource core;
};

struct sf_mover : surefoot::c::Object<surefoot::c::Tag::mover> {
    std::shared_ptr<const surefoot::c::OwnedMover> shared;

    [[nodiscard]] const surefoot::Mover& core() const { return shared->mover; }
};

struct sf_motor : surefoot::c::Object<surefoot::c::Tag::motor> {
    explicit sf_motor(surefoot::Motor& motor, const surefoot::PushSettings& itsPush) : core(motor), push(itsPush) {}

    surefoot::Motor& core;
    const surefoot::PushSettings& push;
};

struct sf_stepper : surefoot::c::Object<surefoot::c::Tag::stepper> {
    /// For characters that step one by one. Most steppers never need it.
    surefoot::MoverScratch& scratch() { return madeScratch ? *madeScratch : madeScratch.emplace(simd); }
    /// Adds a report's contacts and impulses to the lists, and gives it in its C form.
    void publish(const surefoot::MoverReport& report, sf_report& result) {
        // Made in place, since a copy would wait for each of its small stores.
        new (&result) sf_report(surefoot::c::toC(report));
        result.first_contact = static_cast<uint32_t>(contacts.size());
        result.first_impulse = static_cast<uint32_t>(impulses.size());
        for (const auto& contact : report.contacts) contacts.push_back(surefoot::c::toC(contact));
        for (const auto& impulse : report.impulses) impulses.push_back(surefoot::c::toC(impulse));
    }
    void clearLists() {
        contacts.clear();
        impulses.clear();
    }

    std::shared_ptr<surefoot::Executor> executor;
    surefoot::Simd simd = surefoot::Simd::automatic;
    std::optional<surefoot::BatchStepper> core;
    std::optional<surefoot::MoverScratch> madeScratch;
    std::optional<surefoot::CollisionWorld> emptyWorld;  ///< For a batch that has only a source.

    std::vector<surefoot::MoverCache> caches;
    std::vector<const surefoot::Mover*> movers;
    /// So that a callback may destroy a mover of the batch.
    std::vector<std::shared_ptr<const surefoot::c::OwnedMover>> heldMovers;
    std::vector<surefoot::MoverReport> reports;
    /// Copies, for a caller whose structs have another size than ours.
    std::vector<surefoot::MoverState> states;
    std::vector<surefoot::MoverInput> inputs;

    std::vector<sf_contact> contacts;
    std::vector<sf_impulse> impulses;
};

namespace surefoot::c {

/// Checks that there is a world, a source or both, and that they are what they should be.
inline sf_status requireSurroundings(const sf_world* world, const sf_source* source) {
    if (world == nullptr && source == nullptr) return refuse("world", "is null, and so is the source");
    if (world != nullptr) SF_USE(world);
    if (source != nullptr) SF_USE(source);
    return ok;
}

inline Surroundings surroundingsOf(const sf_world* world, const sf_source* source, uint64_t self) {
    Surroundings surroundings = world != nullptr ? Surroundings(world->core) : Surroundings(source->core);
    surroundings.source = source != nullptr ? &source->core : nullptr;
    surroundings.self = self;
    return surroundings;
}

}  // namespace surefoot::c
