"""The surfaces that characters walk on and that casts find."""

import ctypes
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from . import _abi as abi
from . import _c as c
from . import _surfaces as surfaces
from . import _values as values
from ._casts import Casts
from ._locks import SharedLock
from ._shapes import Shape, shape_handle
from ._surfaces import GravityZone, Material, Motion, Surface, SurfaceKind, Volume
from ._values import ALL_GROUPS, UNTURNED, ZERO, Vec3, Vector

_DEFAULT_MATERIAL = Material()


class World(Casts):
    """Surfaces by id. Threads may share it: a change waits for the steps and casts under way.

    It starts with the surfaces that it is given, such as those of a `Level`. An id that is not in
    the world raises KeyError.
    """

    def __init__(self, surfaces: Iterable[Surface] = ()) -> None:
        self._handle = c.Handle(c.lib.sf_world_create, c.lib.sf_world_destroy)
        self._lock = SharedLock()
        # The library cannot give shapes back, so this record is what gets pickled.
        self._surfaces: dict[int, Surface] = {}
        # For the capsules that crowds move: each brings a surface's record up to date.
        self._followers: dict[int, Callable[[Surface], Surface]] = {}
        self._highest_id = 0
        # The first step makes the world begin to note its changes, and so needs it to itself.
        self._stepped = False
        for surface in surfaces:
            self.add_surface(surface)

    def __getstate__(self) -> tuple[dict[int, Surface], int]:
        with self._lock.reading():
            return {each: self[each] for each in self._surfaces}, self._highest_id

    def __setstate__(self, state: tuple[dict[int, Surface], int]) -> None:
        World.__init__(self)
        for surface_id, surface in state[0].items():
            self.add_surface(surface, surface_id)
        self._highest_id = state[1]

    def __len__(self) -> int:
        return len(self._surfaces)

    def __iter__(self) -> Iterator[int]:
        with self._lock.reading():
            return iter(sorted(self._surfaces))

    def __contains__(self, surface_id: object) -> bool:
        return surface_id in self._surfaces

    def __getitem__(self, surface_id: int) -> Surface:
        """A surface as it is now."""
        with self._lock.reading():
            surface = self._surfaces[surface_id]
            follow = self._followers.get(surface_id)
            return follow(surface) if follow else surface

    def __repr__(self) -> str:
        return f"<World of {len(self)} surfaces>"

    def add(
        self,
        shape: Shape,
        position: Vector = ZERO,
        rotation: Vector = UNTURNED,
        *,
        kind: SurfaceKind = "fixed",
        sensor: bool = False,
        groups: int = ALL_GROUPS,
        mask: int = ALL_GROUPS,
        owner: int = 0,
        name: str = "",
        materials: Sequence[Material] = (),
        material_indices: ArrayLike | None = None,
        motion: Motion | None = None,
        volume: Volume | None = None,
        gravity_zone: GravityZone | None = None,
    ) -> int:
        """Adds a `Surface` with these fields, and returns its id."""
        given: dict[str, Any] = dict(locals())
        del given["self"]
        return self.add_surface(Surface(**given))

    def add_surface(self, surface: Surface, surface_id: int | None = None) -> int:
        """Returns its id, which by default is one above all that the world has seen.

        Exact ties between surfaces go to the lower id.
        """
        shape = shape_handle(values.instance("surface", surface, Surface).shape)
        with self._lock.writing():
            wanted = self._highest_id + 1 if surface_id is None else surface_id
            added = values.whole("surface_id", wanted, 1, values.MAX_U64)
            native = surfaces.surface_to_c(surface, added)
            c.lib.sf_world_add(self._handle, shape, ctypes.byref(native), None)
            try:
                if surface.materials or surface.material_indices is not None:
                    surfaces.send_materials(self._handle, added, surface)
                if surface.motion is not None:
                    surfaces.send_motion(self._handle, added, surface.motion)
                if surface.volume is not None:
                    surfaces.send_volume(self._handle, added, surface.volume)
                if surface.gravity_zone is not None:
                    surfaces.send_gravity_zone(self._handle, added, surface.gravity_zone)
            except BaseException:
                c.lib.sf_world_remove(self._handle, added)
                raise
            self._surfaces[added] = surface
            self._highest_id = max(self._highest_id, added)
            return added

    def remove(self, surface_id: int) -> None:
        """Takes a surface out of the world."""
        with self._lock.writing():
            known = self._known(surface_id)
            c.lib.sf_world_remove(self._handle, known)
            del self._surfaces[known]
            self._followers.pop(known, None)

    def move(self, surface_id: int, position: Vector, rotation: Vector | None = None) -> None:
        """Without a rotation it keeps the one that it has. Move platforms before each step."""
        with self._lock.writing():
            known = self._known(surface_id)
            turn = self[known].rotation if rotation is None else rotation
            moved = replace(self._surfaces[known], position=position, rotation=turn)
            c.lib.sf_world_move(self._handle, known, c.pose(moved.position, moved.rotation))
            self._surfaces[known] = moved

    def set_motion(self, surface_id: int, motion: Motion) -> None:
        """For a surface that is not fixed. It lasts until it is set again, and moves nothing."""
        with self._lock.writing():
            known = self._known(surface_id)
            surfaces.send_motion(self._handle, known, motion)
            self._surfaces[known] = replace(self._surfaces[known], motion=motion)

    def set_materials(
        self, surface_id: int, materials: Sequence[Material], indices: ArrayLike | None = None
    ) -> None:
        """Up to 256, or none. Without `indices` the first covers the whole surface."""
        with self._lock.writing():
            known = self._known(surface_id)
            changed = replace(self._surfaces[known], materials=materials, material_indices=indices)
            surfaces.send_materials(self._handle, known, changed)
            self._surfaces[known] = changed

    def set_volume(self, surface_id: int, volume: Volume | None) -> None:
        """For a convex sensor. None removes what it had."""
        with self._lock.writing():
            known = self._known(surface_id)
            surfaces.send_volume(self._handle, known, volume)
            self._surfaces[known] = replace(self._surfaces[known], volume=volume)

    def set_gravity_zone(self, surface_id: int, zone: GravityZone | None) -> None:
        """For a convex sensor. None removes what it had."""
        with self._lock.writing():
            known = self._known(surface_id)
            surfaces.send_gravity_zone(self._handle, known, zone)
            self._surfaces[known] = replace(self._surfaces[known], gravity_zone=zone)

    def material(self, surface_id: int, index: int) -> Material:
        """What a hit, a contact or a state's ground names. For anything else, the default one."""
        surface, index = self._surfaces.get(surface_id), values.whole("index", index)
        if surface is None or index >= len(surface.materials):
            return _DEFAULT_MATERIAL
        return surface.materials[index]

    @property
    def bounds(self) -> tuple[Vec3, Vec3]:
        """The low and the high corner of the box around all surfaces."""
        box = abi.sf_bounds()
        with self._lock.reading():
            c.lib.sf_world_measure(self._handle, None, ctypes.byref(box), None)
        return values.vec3("low", box.low[:]), values.vec3("high", box.high[:])

    def _known(self, surface_id: int) -> int:
        known = values.whole("surface_id", surface_id, 0, values.MAX_U64)
        if known not in self._surfaces:
            raise KeyError(known)
        return known
