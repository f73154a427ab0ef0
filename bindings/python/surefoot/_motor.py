"""Ways to move of your own: the motor, and modes that are written on it."""

import abc
import ctypes
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

from . import _abi as abi
from . import _c as c
from . import _values as values
from ._errors import StateError
from ._fields import Contact, Ledge, MotorHit, MotorVolume, Report
from ._locks import callbacks
from ._record import unpack
from ._settings import Settings
from ._state import Input, State, buffer_for, buffer_of
from ._surfaces import VOLUME_KINDS, Material, VolumeKind
from ._values import Vec3, Vector
from ._world import World

Found = TypeVar("Found", MotorHit, Ledge, MotorVolume)


def _move_flags(steps: bool, snaps: bool, lands: bool) -> int:
    return (
        (0 if values.flag("steps", steps) else abi.SF_MOVE_NO_STEPS)
        | (0 if values.flag("snaps", snaps) else abi.SF_MOVE_NO_SNAP)
        | (0 if values.flag("lands", lands) else abi.SF_MOVE_NO_LANDING)
    )


class Motor:
    """Moves one capsule during one step. A mode or a drive function is given one.

    It serves only that call, on that thread. Its vectors are in the character's own frame, where
    up is +Y. A number that is not finite makes the whole step `skipped`.
    """

    def __init__(self, world: World, settings: Settings) -> None:
        self._world, self._settings = world, settings
        self._pointer: int | None = None

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Motor serves one call, and cannot be copied or pickled")

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def dt(self) -> float:
        return float(self._info().dt)

    @property
    def grounded(self) -> bool:
        return bool(self._info().grounded)

    @property
    def half_height(self) -> float:
        return float(self._info().half_height)

    @property
    def climb_rate(self) -> float:
        """How fast the slope that it stands on is taking it up, in m/s."""
        return float(self._info().climb_rate)

    @property
    def position(self) -> Vec3:
        return values.vec3("position", self._info().position[:])

    @property
    def velocity(self) -> Vec3:
        """Relative to the ground while it is grounded. Setting an upward part takes off."""
        return values.vec3("velocity", self._info().velocity[:])

    @velocity.setter
    def velocity(self, velocity: Vector) -> None:
        self._call(c.lib.sf_motor_set_velocity, c.vector("velocity", velocity))

    @property
    def state(self) -> State:
        """Setting one with another position moves the capsule through walls."""
        raw = buffer_for(State)
        self._call(c.lib.sf_motor_get_state, raw, len(raw))
        return unpack(State, raw)

    @state.setter
    def state(self, state: State) -> None:
        raw = buffer_of(values.instance("state", state, State))
        self._call(c.lib.sf_motor_set_state, raw, len(raw))

    @property
    def report(self) -> Report:
        """What has happened so far in this step."""
        raw = buffer_for(Report)
        self._call(c.lib.sf_motor_get_report, raw, len(raw))
        return unpack(Report, raw)

    @property
    def contacts(self) -> list[Contact]:
        """What has been in the way so far in this step."""
        count = ctypes.c_uint32()
        self._call(c.lib.sf_motor_get_contacts, None, 0, ctypes.byref(count))
        rows = np.empty(count.value, Contact.DTYPE)
        self._call(c.lib.sf_motor_get_contacts, rows.ctypes.data, count, ctypes.byref(count))
        return [Contact.from_row(row) for row in rows]

    @property
    def ground_material(self) -> Material:
        """The default one in the air."""
        # This finds the ground, if no step has yet.
        self._call(c.lib.sf_motor_get_ground_material, ctypes.byref(c.sized(abi.sf_material)))
        state = self.state
        return self._world.material(state.ground, state.ground_material)

    def intent(self, input: Input, speed: float = 1.0) -> Vec3:
        """The intent of an input as a horizontal vector, of length `speed` at full intent."""
        raw = buffer_of(values.instance("input", input, Input))
        return self._vector(c.lib.sf_motor_intent, raw, len(raw), values.number("speed", speed))

    def is_walkable(self, normal: Vector) -> bool:
        """Whether a face with this normal is within the slope limit."""
        return self._flag(c.lib.sf_motor_is_walkable, c.vector("normal", normal))

    def move(
        self, velocity: Vector, *, steps: bool = True, snaps: bool = True, lands: bool = True
    ) -> Vec3:
        """Moves at `velocity` for the whole step, and returns it less what went into things.

        The options say whether it walks onto ledges, is pulled down to the ground, and lands.
        """
        flags = _move_flags(steps, snaps, lands)
        return self._vector(c.lib.sf_motor_move, c.vector("velocity", velocity), flags)

    def move_by(
        self, displacement: Vector, *, steps: bool = True, snaps: bool = True, lands: bool = True
    ) -> None:
        """Moves, and takes from the character's velocity what went into things."""
        flags = _move_flags(steps, snaps, lands)
        self._call(c.lib.sf_motor_move_by, c.vector("displacement", displacement), flags)

    def jump(self) -> bool:
        """Whether it could."""
        return self._flag(c.lib.sf_motor_jump)

    def launch(self, velocity: Vector) -> None:
        """Throws it."""
        self._call(c.lib.sf_motor_launch, c.vector("velocity", velocity))

    def leave_ground(self) -> None:
        """Takes off with the ground's vertical velocity."""
        self._call(c.lib.sf_motor_leave_ground)

    def resize(self, half_height: float) -> bool:
        """Keeps the feet in place, and says whether there was room. 0 goes back to the settings."""
        return self._flag(c.lib.sf_motor_resize, values.number("half_height", half_height))

    def set_crouched(self, crouched: bool) -> bool:
        """Whether there was room."""
        return self._flag(c.lib.sf_motor_set_crouched, values.flag("crouched", crouched))

    def push_bodies(self, velocity: Vector) -> None:
        """Pushes what this step's moves ran into, as one who is trying to go at `velocity`."""
        self._call(c.lib.sf_motor_push_bodies, c.vector("velocity", velocity))

    def drop_through(self) -> None:
        """No one-way platform holds it for the rest of the step."""
        self._call(c.lib.sf_motor_drop_through)

    def probe(self, displacement: Vector) -> MotorHit | None:
        """The first thing that the capsule would meet on its way."""
        return self._find(MotorHit, c.lib.sf_motor_probe, c.vector("displacement", displacement))

    def find_wall(self, distance: float) -> MotorHit | None:
        """The nearest thing within `distance` of the skin that is too steep to walk on."""
        return self._find(MotorHit, c.lib.sf_motor_find_wall, values.number("distance", distance))

    def find_floor(self, start: Vector, depth: float, radius: float) -> MotorHit | None:
        """What a ball would meet first if its bottom were lowered by `depth` from `start`."""
        sizes = values.number("depth", depth), values.number("radius", radius)
        return self._find(MotorHit, c.lib.sf_motor_find_floor, c.vector("start", start), *sizes)

    def find_ledge(self, direction: Vector, reach: float, height: float) -> Ledge | None:
        """A top `reach` ahead and at most `height` above the feet, that it could get onto."""
        way = c.vector("direction", direction)
        sizes = values.number("reach", reach), values.number("height", height)
        return self._find(Ledge, c.lib.sf_motor_find_ledge, way, *sizes)

    def find_volume(
        self, kind: VolumeKind, start: Vector, end: Vector, radius: float = 0.0
    ) -> MotorVolume | None:
        """The water or ladder that comes within `radius` of a segment."""
        ends = values.vec3("start", start), values.vec3("end", end)
        probe = ctypes.byref(abi.sf_probe(*ends, values.number("radius", radius)))
        wanted = values.choice("kind", kind, VOLUME_KINDS)
        return self._find(MotorVolume, c.lib.sf_motor_find_volume, wanted, probe)

    def point_to_world(self, point: Vector) -> Vec3:
        return self._convert(abi.SF_POINT_TO_WORLD, "point", point)

    def point_from_world(self, point: Vector) -> Vec3:
        return self._convert(abi.SF_POINT_FROM_WORLD, "point", point)

    def direction_to_world(self, direction: Vector) -> Vec3:
        return self._convert(abi.SF_DIRECTION_TO_WORLD, "direction", direction)

    def direction_from_world(self, direction: Vector) -> Vec3:
        return self._convert(abi.SF_DIRECTION_FROM_WORLD, "direction", direction)

    def _call(self, function: Callable[..., int], *arguments: object) -> None:
        if callbacks.motor is not self:
            raise StateError("a Motor serves only the call that is given it, on that thread")
        function(self._pointer, *arguments)

    def _info(self) -> abi.sf_motor_info:
        info = c.sized(abi.sf_motor_info)
        self._call(c.lib.sf_motor_get_info, ctypes.byref(info))
        return info

    def _flag(self, function: Callable[..., int], *arguments: object) -> bool:
        answer = ctypes.c_uint8()
        self._call(function, *arguments, ctypes.byref(answer))
        return bool(answer)

    def _vector(self, function: Callable[..., int], *arguments: object) -> Vec3:
        answer = abi.sf_vec3()
        self._call(function, *arguments, answer)
        return answer[0], answer[1], answer[2]

    def _convert(self, conversion: int, name: str, vector: Vector) -> Vec3:
        return self._vector(c.lib.sf_motor_convert, conversion, c.vector(name, vector))

    def _find(
        self, record: type[Found], function: Callable[..., int], *arguments: object
    ) -> Found | None:
        raw = buffer_for(record)
        self._call(function, *arguments, raw)
        found = unpack(record, raw)
        return found if found.surface else None


class Mode(abc.ABC):
    """A way to move, or an ability. In each step the modes are asked in turn, before walking.

    One object serves many characters, and those at rest are skipped. So `step` must depend only
    on its arguments, and keep what it remembers in `state`.
    """

    state_size: int = 0
    """How many bytes each character keeps for it. A character's modes have 64 in all."""

    @abc.abstractmethod
    def step(self, motor: Motor, input: Input, state: bytearray) -> bool | Input:
        """Returns True if it has moved the character for this step.

        To leave the step to the next mode, return False, or an input to use instead. `state`
        starts as zeros.
        """


class Callbacks:
    """Runs Python within native steps, and keeps the first exception for when the step is over."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.failure: BaseException | None = None

    def run(self, pointer: int, settings: Settings, work: Callable[[Motor], object]) -> bool:
        """Whether `work` took the step. After a failure nothing more moves."""
        if self.failure is not None:
            return True
        try:
            callbacks.motor = motor = Motor(self._world, settings)
            motor._pointer = pointer
            return bool(work(motor))
        except BaseException as failure:
            self.failure = failure
            return True
        finally:
            callbacks.motor = None

    def for_mode(self, mode: Mode, state_size: int, settings: Settings) -> Any:
        def ask(motor: Motor, input_at: int, state_at: int) -> bool:
            given = unpack(Input, ctypes.string_at(input_at, Input.DTYPE.itemsize))
            state = bytearray(ctypes.string_at(state_at, state_size) if state_size else 0)
            answer = mode.step(motor, given, state)
            values.whole("len(state)", len(state), state_size, state_size)
            if state_size:
                ctypes.memmove(state_at, bytes(state), state_size)
            if not isinstance(answer, Input):
                return values.flag(f"the result of {type(mode).__name__}.step", answer)
            raw = buffer_of(answer)
            ctypes.memmove(input_at, raw, len(raw))
            return False

        def step(_user: object, pointer: int, input_at: int, state_at: int) -> bool:
            return self.run(pointer, settings, lambda motor: ask(motor, input_at, state_at))

        return abi.sf_mode_fn(step)
