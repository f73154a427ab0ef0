"""Many characters, as NumPy arrays that one call steps."""

import ctypes
import os
import threading
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi as abi
from . import _c as c
from . import _values as values
from ._capsules import Follower, add_capsules
from ._errors import InvalidValueError, StateError, refusal
from ._fields import Contact, Impulse, Report, View
from ._locks import callbacks, refuse_in_callback
from ._motor import Callbacks, Mode, Motor
from ._settings import Settings, settings_to_c
from ._state import Input, State
from ._values import Rows
from ._world import World

_STATE_BYTES = np.dtype(f"V{State.DTYPE.itemsize}")


def _states_at(positions: NDArray[np.float64]) -> Rows:
    if not np.isfinite(positions).all():
        first = np.argwhere(~np.isfinite(positions))[0, 0]
        raise refusal(f"positions[{first}]", "must be finite")
    states = np.full(len(positions), State.at(values.ZERO).to_row().tobytes(), _STATE_BYTES)
    rows: Rows = states.view(State.DTYPE)
    rows["position"] = positions
    return rows


class Crowd:
    """Characters in one world. Write `inputs`, call `step`, and read `states` and `reports`.

    `positions` are the centres of their capsules, as (n, 3). `settings` serve all of them, or
    there are some for each. Solid characters block each other. No result depends on `threads`, of
    which 0 is one for each processor.
    """

    def __init__(
        self,
        world: World,
        positions: ArrayLike,
        settings: Settings | Sequence[Settings] | None = None,
        *,
        modes: Sequence[Mode] = (),
        solid: bool = False,
        threads: int = 1,
    ) -> None:
        solid = values.flag("solid", solid)
        self._start(world, _states_at(values.points("positions", positions)), modes, threads)
        self.set_settings(Settings() if settings is None else settings)
        if solid:
            self._make_solid(add_capsules(world, self._states, self.settings))

    def _start(self, world: World, states: Rows, modes: Sequence[Mode], threads: int) -> None:
        self._world = values.instance("world", world, World)
        self._modes: tuple[Mode, ...] = values.instances("modes", modes, cast(Any, Mode))
        self._threads = values.whole("threads", threads, 0, values.MAX_THREADS)
        if self._modes and self._threads != 1:
            raise refusal("threads", "must be 1 with modes, since they hold the GIL")
        self._lock = threading.RLock()
        self._callbacks = Callbacks(world)
        self._states = states
        self._inputs = np.zeros(len(states), Input.DTYPE)
        self._reports = np.zeros(len(states), Report.DTYPE)
        # A step reads a copy of the inputs, since other threads run meanwhile and might write them.
        self._given = memoryview(self._inputs.view(np.uint8))
        taken = np.zeros(self._inputs.nbytes, np.uint8)
        self._taken = memoryview(taken)
        self._capsules = np.zeros(0, np.uint64)
        self._follower: Follower | None = None
        self._movers: list[tuple[Settings, c.Handle]] = []
        self._batch = c.sized(
            abi.sf_batch,
            state_size=State.DTYPE.itemsize,
            input_size=Input.DTYPE.itemsize,
            report_size=Report.DTYPE.itemsize,
            count=len(states),
            world=world._handle.address,
            states=states.ctypes.data,
            inputs=taken.ctypes.data,
            reports=self._reports.ctypes.data,
        )
        self._batch_pointer = ctypes.c_void_p(ctypes.addressof(self._batch))
        self._renew_stepper()

    def _renew_stepper(self) -> None:
        pool = c.new_pool(self._threads)
        self._stepper = c.Handle(c.lib.sf_stepper_create, c.lib.sf_stepper_destroy, pool, 0)

    def _make_solid(self, capsules: NDArray[np.uint64]) -> None:
        self._capsules, self._batch.capsules = capsules, capsules.ctypes.data
        self._follower = Follower(self._world, self._states, capsules)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {
                "world": self._world,
                "states": values.rows_of("states", self._states, State.DTYPE),
                "inputs": self._inputs.copy(),
                "settings": self.settings,
                "modes": self._modes,
                "threads": self._threads,
                "capsules": self._capsules.copy(),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        states = values.rows_of("states", state["states"], State.DTYPE)
        self._start(state["world"], states, state["modes"], state["threads"])
        self._inputs[:] = state["inputs"]
        self.set_settings(state["settings"])
        if len(state["capsules"]):
            self._make_solid(np.array(state["capsules"], np.uint64).reshape(len(states)))

    def __len__(self) -> int:
        return len(self._states)

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} characters>"

    @property
    def world(self) -> World:
        return self._world

    @property
    def inputs(self) -> Rows:
        """Of `Input.DTYPE`, for you to write. What you write stays until you change it."""
        return self._inputs.view()

    @property
    def states(self) -> Rows:
        """Of `State.DTYPE`: a read-only view that each step changes. Copy it to keep it."""
        return values.read_only(self._states)

    @property
    def positions(self) -> NDArray[np.float64]:
        """The same as `states["position"]`."""
        return values.read_only(self._states["position"])

    @property
    def reports(self) -> Rows:
        """Of `Report.DTYPE`: a read-only view of what happened in the last step."""
        return values.read_only(self._reports)

    @property
    def capsules(self) -> NDArray[np.uint64]:
        """The id of each character's surface. It is empty unless they are solid."""
        return values.read_only(self._capsules)

    @property
    def settings(self) -> tuple[Settings, ...]:
        """Those of each character."""
        return tuple(each for each, _ in self._movers)

    def contacts(self) -> Rows:
        """Of `Contact.DTYPE`: what was in the way in the last step. Reports say whose they are."""
        return self._of_last_step(c.lib.sf_stepper_contacts, Contact.DTYPE)

    def impulses(self) -> Rows:
        """Of `Impulse.DTYPE`: what the last step gave to surfaces that have a mass."""
        return self._of_last_step(c.lib.sf_stepper_impulses, Impulse.DTYPE)

    def views(self) -> Rows:
        """Of `View.DTYPE`: each character's velocity, eye, up, ground point and half height."""
        views = np.zeros(len(self), View.DTYPE)
        with self._lock:
            c.lib.sf_python_views(self._batch_pointer, views.ctypes.data)
        return views

    def step(self, dt: float = 1 / 60) -> None:
        """Advances every character by `dt` seconds: `ride` and then `walk`, with one report."""
        self._advance(c.lib.sf_step, dt)

    def walk(self, dt: float = 1 / 60) -> None:
        """The half of a step in which characters move by themselves."""
        self._advance(c.lib.sf_walk, dt)

    def ride(self, dt: float = 1 / 60) -> None:
        """The half in which they are carried and shoved by surfaces that have moved."""
        self._advance(c.lib.sf_ride, dt)

    def drive(self, move: Callable[[Motor, int], object], dt: float = 1 / 60) -> None:
        """As `step`, but `move(motor, index)` does all the moving. Not for solid characters."""
        if not callable(move):
            raise values.wrong_type("move", "a function", move)

        def drive_one(_user: object, pointer: int, index: int) -> None:
            self._callbacks.run(pointer, self._movers[index][0], lambda motor: move(motor, index))

        self._advance(c.lib.sf_drive, dt, abi.sf_drive_fn(drive_one), None)

    def teleport(self, positions: ArrayLike, which: Any = ...) -> None:
        """Starts afresh those that the NumPy index `which` chooses: by default, all."""
        places = values.float_array("positions", positions)
        if places.shape == (3,):
            self._put(_states_at(places[None]).reshape(()), which)
        else:
            self._put(_states_at(values.points("positions", places)), which)

    def set_states(self, states: Rows | State, which: Any = ...) -> None:
        """Rewinds those that the NumPy index `which` chooses. Refuses a state that is damaged."""
        given = states.to_row() if isinstance(states, State) else states
        rows, size = values.rows_of("states", given, State.DTYPE), State.DTYPE.itemsize
        start = rows.ctypes.data
        try:
            for index in range(rows.size):
                c.lib.sf_state_validate(start + index * size, size)
        except InvalidValueError as error:
            within = f"states[{index}]."
            raise InvalidValueError(within + str(error), within + error.field) from None
        self._put(rows, which)

    def set_settings(self, settings: Settings | Sequence[Settings]) -> None:
        """For all characters, or for each. Solid ones cannot change their `groups` or `mask`."""
        refuse_in_callback()
        if isinstance(settings, Settings):
            movers = [(settings, self._new_mover(settings))] * len(self)
        else:
            each = values.instances("settings", settings, Settings)
            if len(each) != len(self):
                raise refusal("settings", f"has {len(each)}, but there are {len(self)} characters")
            made = {own: self._new_mover(own) for own in set(each)}
            movers = [(own, made[own]) for own in each]
        addresses = np.array([mover.address for _, mover in movers], np.uintp)
        with self._lock:
            if self._follower and any(
                (old.groups, old.mask) != (new.groups, new.mask)
                for (old, _), (new, _) in zip(self._movers, movers, strict=True)
            ):
                raise refusal("settings", "a solid character cannot change its groups or mask")
            alike = len(set(addresses.tolist())) == 1
            self._batch.mover = int(addresses[0]) if alike else None
            self._batch.movers = None if alike else addresses.ctypes.data
            self._movers, self._addresses = movers, addresses

    def remove_capsules(self) -> None:
        """Takes solid characters' capsules out of the world. They can go on, but not solid."""
        refuse_in_callback()
        with self._lock, self._world._lock.writing():
            for capsule in self._capsules.tolist():
                if capsule in self._world:
                    self._world.remove(capsule)
            self._batch.capsules, self._capsules, self._follower = None, self._capsules[:0], None

    def _new_mover(self, settings: Settings) -> c.Handle:
        modes, functions = (abi.sf_mode * len(self._modes))(), []
        for native, mode in zip(modes, self._modes, strict=True):
            size = values.whole("state_size", mode.state_size, 0, 64)
            functions.append(self._callbacks.for_mode(mode, size, settings))
            native.size, native.state_size = ctypes.sizeof(native), size
            native.step = ctypes.cast(functions[-1], ctypes.c_void_p).value
        given = ctypes.byref(settings_to_c(settings)), modes, len(modes)
        mover = c.Handle(c.lib.sf_mover_create, c.lib.sf_mover_destroy, *given)
        mover.needs = functions
        return mover

    def _put(self, rows: Rows, which: Any) -> None:
        refuse_in_callback()
        with self._lock:
            self._states.view(_STATE_BYTES)[which] = rows.view(_STATE_BYTES)

    def _of_last_step(self, find: Callable[..., int], dtype: np.dtype[np.void]) -> Rows:
        first, count = ctypes.c_void_p(), ctypes.c_uint32()
        with self._lock:
            find(self._stepper, ctypes.byref(first), ctypes.byref(count))
            raw = ctypes.string_at(first, count.value * dtype.itemsize) if count.value else b""
        return np.frombuffer(bytearray(raw), dtype)

    def _advance(self, call: Callable[..., int], dt: float, *driver: object) -> None:
        if callbacks.motor is not None:
            refuse_in_callback()
        if type(dt) is not float:
            dt = values.number("dt", dt)
        with self._lock:
            if self._threads != 1 and self._stepper.process != os.getpid():
                self._renew_stepper()
            self._taken[:] = self._given
            if self._world._stepped and not (self._follower or self._modes or driver):
                with self._world._lock.reading():
                    call(self._stepper, self._batch_pointer, dt)
            else:
                self._advance_with_care(call, dt, driver)

    def _advance_with_care(
        self, call: Callable[..., int], dt: float, driver: tuple[object, ...]
    ) -> None:
        """For steps that change the world, or that run Python, which may fail."""
        if driver and self._follower:
            raise StateError("solid characters cannot be driven; give them a Mode")
        before = self._states.view(_STATE_BYTES).copy() if self._modes or driver else None
        lock = self._world._lock
        with lock.writing() if self._follower or not self._world._stepped else lock.reading():
            call(self._stepper, self._batch_pointer, dt, *driver)
            self._world._stepped |= not driver
            if self._follower:
                self._follower.dt, self._follower.movers = dt, self._movers
            failure, self._callbacks.failure = self._callbacks.failure, None
            if failure is not None:
                self._states.view(_STATE_BYTES)[:] = before
                self._reports.view(np.uint8)[:] = 0
                # The old one may take those that the failure held still to be at rest.
                self._renew_stepper()
                raise failure
