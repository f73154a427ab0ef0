#pragma once

#include <optional>

#include "geometry/queries/obstacle.hpp"
#include "mover/probe/level_hints.hpp"
#include "surefoot/geometry/geometry_source.hpp"

namespace surefoot::detail {

/// The world as one character sees it: which surfaces concern it, what each is to it, and where each stands in its
/// frame, whose +Y is its up.
struct View {
    static constexpr size_t mostIgnored = 6;

    const CollisionWorld* world = nullptr;
    const SurfaceStore* store = nullptr;  ///< The world's.
    const GeometrySource* source = nullptr;
    CollisionFilter filter;
    uint64_t self = 0;
    LevelHints* hints = nullptr;
    const Pose* frame = nullptr;  ///< Null if it is the world's.

    // Of the character, as its step began.
    double mass = 0;
    SurfaceId ground = SurfaceId::none;
    Axis axis;
    double radius = 0;

    bool hasMaterials = false;      ///< Without it, nothing in sight has any.
    bool dropsThrough = false;      ///< It does not see one-way faces.
    double time = 0;                ///< Moving surfaces stand where their motion has them this many steps from now.
    const Surface* only = nullptr;  ///< If set, nothing else is seen.
    size_t ignoredCount = 0;
    std::array<const Surface*, mostIgnored> ignored;  ///< With the rest of their owners, but for the ground.

    /// Returns whether that changed anything.
    bool ignore(const Surface& surface) {
        if (ignoredCount == mostIgnored || ignores(surface)) return false;
        ignored[ignoredCount++] = &surface;
        return true;
    }
    [[nodiscard]] bool ignores(const Surface& surface) const {
        const auto covers = [&](const Surface* each) {
            return each == &surface || (each->def.owner != 0 && each->def.owner == surface.def.owner);
        };
        return surface.def.id != ground && std::any_of(ignored.begin(), ignored.begin() + ignoredCount, covers);
    }

    [[nodiscard]] LevelScope levelScope() const { return {*store, filter, self}; }
    [[nodiscard]] bool admits(const Surface& surface) const { return concerns(surface, filter, self); }
    /// For a surface that is not fixed. A character does not see another that is on its head, so it is never pinned.
    [[nodiscard]] bool sees(const Surface& surface) const {
        if (!admits(surface) || (ignoredCount != 0 && ignores(surface))) return false;
        return surface.def.kind != SurfaceKind::character || storeyOf(surface) <= 0;
    }

    /// `surface` is null for a triangle of a `GeometrySource`.
    [[nodiscard]] Layer layerOf(const Surface* surface) const {
        if (surface == nullptr || surface->def.kind == SurfaceKind::fixed) return Layer::level;
        if (surface->def.kind == SurfaceKind::character)
            return storeyOf(*surface) < 0 ? Layer::heavy : Layer::character;
        return surface->inverseMass() * mass > 1 && surface->def.id != ground ? Layer::light : Layer::heavy;
    }

    [[nodiscard]] uint8_t materialOf(const Obstacle& obstacle) const {
        return hasMaterials && obstacle.surface != nullptr ? obstacle.ownMaterial() : obstacle.suppliedMaterial;
    }
    /// One of the source's, or the default one.
    [[nodiscard]] const SurfaceMaterial& suppliedMaterial(SurfaceId id, uint32_t index) const {
        if (source == nullptr || id == SurfaceId::none) return defaultMaterial();
        const std::span<const SurfaceMaterial> all = source->materials(id);
        return index < all.size() ? all[index] : defaultMaterial();
    }

    /// Whether every surface stands at its own `def.pose`.
    [[nodiscard]] bool isPlain() const { return frame == nullptr && time == 0; }
    [[nodiscard]] Pose poseOf(const Surface& surface) const { return isPlain() ? surface.def.pose : placed(surface); }
    /// Of the point of `surface` that is now at `point`. Zero if that is not known.
    [[nodiscard]] Vec3 velocityOf(const Surface* surface, const Vec3& point) const {
        if (surface == nullptr || !surface->hasMotion()) return {};
        if (surface->motion->given.angularVelocity == Vec3{})
            return directionFromWorld(surface->motion->given.linearVelocity);
        return directionFromWorld(surface->motion->velocityAt(surface->def.pose, pointToWorld(point)));
    }

    [[nodiscard]] Vec3 pointToWorld(const Vec3& point) const { return frame != nullptr ? *frame * point : point; }
    [[nodiscard]] Vec3 pointFromWorld(const Vec3& point) const {
        return frame != nullptr ? toLocal(*frame, point) : point;
    }
    [[nodiscard]] Vec3 directionToWorld(const Vec3& direction) const {
        return frame != nullptr ? rotate(frame->rotation, direction) : direction;
    }
    [[nodiscard]] Vec3 directionFromWorld(const Vec3& direction) const {
        return frame != nullptr ? rotate(inverse(frame->rotation), direction) : direction;
    }
    [[nodiscard]] Bounds boundsToWorld(const Bounds& region) const {
        return frame != nullptr ? turnedBounds(region) : region;
    }

    /// 1 for another character that is over this one's head, -1 for one under its feet, and 0 for one beside it.
    [[nodiscard]] int storeyOf(const Surface& character) const {
        if (!character.round) return 0;
        const double above = pointFromWorld(character.def.pose.position).y - axis.centre.y;
        // Their round ends would meet more than 30 degrees from the horizontal.
        const double apart = axis.halfLength + character.round->halfHeight + (radius + character.round->radius) / 2;
        return above > apart ? 1 : above < -apart ? -1 : 0;
    }

    // The general cases of `boundsToWorld` and `poseOf`.
    [[nodiscard]] Bounds turnedBounds(const Bounds& region) const;
    [[nodiscard]] Pose placed(const Surface& surface) const;
};

}  // namespace surefoot::detail
