"""The capsules by which solid characters block others and are found by casts."""

import ctypes
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from . import _abi as abi
from . import _c as c
from ._fields import View
from ._record import unpack
from ._settings import Settings
from ._shapes import Capsule
from ._state import State, buffer_for
from ._surfaces import Motion, Surface
from ._values import Rows
from ._world import World

# Each needs an owner of its own. Those of users stay below this.
_FIRST_OWNER = 2**63


def add_capsules(world: World, states: Rows, settings: Sequence[Settings]) -> NDArray[np.uint64]:
    """Adds one for each character, or none at all."""
    added: list[int] = []
    shapes = {each: Capsule(each.radius, each.half_height) for each in set(settings)}
    with world._lock.writing():
        try:
            for position, own in zip(states["position"], settings, strict=True):
                owner = _FIRST_OWNER + world._highest_id + 1
                place = Surface(shapes[own], position, kind="character", owner=owner)
                added.append(world.add_surface(replace(place, groups=own.groups, mask=own.mask)))
        except BaseException:
            for each in added:
                world.remove(each)
            raise
    return np.array(added, np.uint64)


class Follower:
    """Tells a world what steps have made of a crowd's capsules. It outlives the crowd."""

    def __init__(self, world: World, states: Rows, capsules: NDArray[np.uint64]) -> None:
        self.dt = 0.0
        self.movers: Sequence[tuple[Settings, c.Handle]] = ()
        self._world, self._states = world._handle, states
        with world._lock.writing():
            for index, capsule in enumerate(capsules.tolist()):
                if capsule in world:
                    world._followers[capsule] = partial(self._update, index, capsule)

    def _update(self, index: int, capsule: int, surface: Surface) -> Surface:
        if not self.dt:
            return surface
        settings, mover = self.movers[index]
        raw, view = self._states[index].tobytes(), buffer_for(View)
        abi.sf_view.from_buffer(view).size = len(view)
        c.lib.sf_mover_view(mover, raw, State.DTYPE.itemsize, view)
        place, motion = c.sized(abi.sf_surface), c.sized(abi.sf_motion)
        c.lib.sf_world_get_surface(self._world, capsule, ctypes.byref(place))
        c.lib.sf_world_get_motion(self._world, capsule, ctypes.byref(motion))
        return replace(
            surface,
            shape=Capsule(settings.radius, unpack(View, view).half_height),
            position=place.pose[:3],
            rotation=place.pose[3:],
            motion=Motion(
                linear_velocity=motion.linear_velocity[:],
                inverse_mass=motion.inverse_mass,
                dt=self.dt,
            ),
        )
