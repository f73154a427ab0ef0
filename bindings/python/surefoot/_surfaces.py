"""What stands in a world. These are frozen values, checked when a world is given them."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _abi as abi
from . import _c as c
from . import _values as values
from ._errors import refusal
from ._shapes import HeightField, Shape
from ._values import ALL_GROUPS, UNTURNED, ZERO, Vector

SurfaceKind: TypeAlias = Literal["fixed", "moving", "character"]
VolumeKind: TypeAlias = Literal["water", "ladder"]

SURFACE_KINDS = {
    "fixed": abi.SF_SURFACE_FIXED,
    "moving": abi.SF_SURFACE_MOVING,
    "character": abi.SF_SURFACE_CHARACTER,
}
VOLUME_KINDS = {"water": abi.SF_VOLUME_WATER, "ladder": abi.SF_VOLUME_LADDER}
_PULLS = {"centre": abi.SF_PULL_CENTRE, "down": abi.SF_PULL_DOWN}


class _FrozenVectors:
    """Copies lists and arrays into tuples, so that a later change to them is not seen here."""

    def __post_init__(self: Any) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default in (ZERO, UNTURNED) and value is not field.default:
                length = 3 if field.default == ZERO else 4
                object.__setattr__(self, field.name, values.floats(field.name, value, length))


@dataclass(frozen=True)
class Material(_FrozenVectors):
    """How a face treats characters."""

    name: str = ""
    """Yours, for footsteps and decals."""
    traction: float = 1.0
    """Multiplies acceleration and braking on the ground."""
    speed_scale: float = 1.0
    """Multiplies `move_speed` on the ground."""
    velocity: Vector = ZERO
    """Of a conveyor, in the surface's frame."""
    one_way: bool = False
    """It holds a character that comes down on it, and is otherwise not there."""
    walkable: bool = True
    """If false, it is too steep at any angle."""


@dataclass(frozen=True, kw_only=True)
class Motion(_FrozenVectors):
    """How a surface came to its pose in the last `dt` seconds, and how hard that is to change."""

    linear_velocity: Vector = ZERO
    """Of `centre`, in the world's frame."""
    angular_velocity: Vector = ZERO
    inverse_mass: float = 0.0
    """At 0 nothing can push it, as with a lift or a door."""
    centre: Vector = ZERO
    """Of mass, in the surface's frame."""
    inverse_inertia: Vector = ZERO
    inertia_axes: Vector = UNTURNED
    dt: float = 1 / 60


@dataclass(frozen=True)
class Volume(_FrozenVectors):
    """Makes a convex sensor water or a ladder. `current` is a velocity in the sensor's frame."""

    kind: VolumeKind
    current: Vector = ZERO


@dataclass(frozen=True)
class GravityZone(_FrozenVectors):
    """Makes a convex sensor turn gravity, for characters whose `up_source` is "gravity".

    It pulls towards the zone's origin or along its -Y. The pose is in the sensor's frame.
    """

    pull: Literal["centre", "down"]
    priority: int = 0
    position: Vector = ZERO
    rotation: Vector = UNTURNED


@dataclass(frozen=True, eq=False)
class Surface(_FrozenVectors):
    """A shape at a place. Two things meet only if each has a group in the other's `mask`."""

    shape: Shape
    position: Vector = ZERO
    rotation: Vector = UNTURNED
    """A quaternion (x, y, z, w)."""
    kind: SurfaceKind = "fixed"
    """A moving one is cheap to move, and carries and shoves characters."""
    sensor: bool = False
    """Characters pass through a sensor, and casts find it on request."""
    groups: int = ALL_GROUPS
    mask: int = ALL_GROUPS
    owner: int = 0
    """Yours, below 2**63: the body or entity that it belongs to."""
    name: str = ""
    materials: Sequence[Material] = ()
    material_indices: ArrayLike | None = None
    """Into `materials`: one for each triangle of a mesh, or `[z, x]` for a height field's cells."""
    motion: Motion | None = None
    volume: Volume | None = None
    gravity_zone: GravityZone | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        materials = values.instances("materials", self.materials, Material)
        object.__setattr__(self, "materials", materials)
        if self.material_indices is not None:
            indices = values.index_array("material_indices", self.material_indices, np.uint8)
            object.__setattr__(self, "material_indices", values.read_only(indices))


def surface_to_c(surface: Surface, surface_id: int) -> abi.sf_surface:
    return c.sized(
        abi.sf_surface,
        id=surface_id,
        kind=values.choice("kind", surface.kind, SURFACE_KINDS),
        sensor=values.flag("sensor", surface.sensor),
        owner=values.whole("owner", surface.owner, 0, values.MAX_U64),
        pose=c.pose(surface.position, surface.rotation),
        groups=values.whole("groups", surface.groups),
        mask=values.whole("mask", surface.mask),
    )


def _material_to_c(material: Material) -> abi.sf_material:
    # The name stays in Python, where it may have any length.
    return c.sized(
        abi.sf_material,
        one_way=values.flag("one_way", material.one_way),
        walkable=values.flag("walkable", material.walkable),
        traction=values.number("traction", material.traction),
        speed_scale=values.number("speed_scale", material.speed_scale),
        velocity=c.vector("velocity", material.velocity),
    )


def send_materials(world: c.Handle, surface_id: int, surface: Surface) -> None:
    native = (abi.sf_material * len(surface.materials))(*map(_material_to_c, surface.materials))
    given = surface.material_indices
    indices = np.array(() if given is None else given, np.uint8)
    if given is not None:
        shape = surface.shape
        cells = [n - 1 for n in shape.heights.shape] if isinstance(shape, HeightField) else None
        if list(indices.shape) != (cells or [indices.size]):
            wanted = tuple(cells) if cells else "(triangles,)"
            raise refusal("material_indices", f"must have the shape {wanted}, not {indices.shape}")
    indices = indices.ravel(order="F")
    c.lib.sf_world_set_materials(
        world, surface_id, native, len(native), indices.ctypes.data, indices.size
    )


def send_motion(world: c.Handle, surface_id: int, motion: Motion) -> None:
    native = c.sized(
        abi.sf_motion,
        linear_velocity=values.instance("motion", motion, Motion).linear_velocity,
        angular_velocity=motion.angular_velocity,
        inverse_mass=values.number("inverse_mass", motion.inverse_mass),
        centre=motion.centre,
        inverse_inertia=motion.inverse_inertia,
        inertia_axes=motion.inertia_axes,
    )
    dt = values.number("dt", motion.dt)
    c.lib.sf_world_set_motion(world, surface_id, ctypes.byref(native), dt)


def send_volume(world: c.Handle, surface_id: int, volume: Volume | None) -> None:
    if volume is None:
        c.lib.sf_world_set_volume(world, surface_id, abi.SF_VOLUME_NONE, None)
    else:
        kind = values.choice("kind", values.instance("volume", volume, Volume).kind, VOLUME_KINDS)
        c.lib.sf_world_set_volume(world, surface_id, kind, c.vector("current", volume.current))


def send_gravity_zone(world: c.Handle, surface_id: int, zone: GravityZone | None) -> None:
    if zone is None:
        c.lib.sf_world_set_gravity_zone(world, surface_id, abi.SF_PULL_NONE, 0, None)
    else:
        pull = values.choice("pull", values.instance("zone", zone, GravityZone).pull, _PULLS)
        priority = values.whole("priority", zone.priority, -(2**31), 2**31 - 1)
        frame = c.pose(zone.position, zone.rotation)
        c.lib.sf_world_set_gravity_zone(world, surface_id, pull, priority, frame)
