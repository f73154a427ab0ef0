"""A scene in motion: bodies, characters, lifts and cameras."""

import ctypes
import json
import os
import re
import threading
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from . import _native as native
from . import _values as values
from ._errors import StateError, refusal
from ._fields import RAY, Hit
from ._native import Reply
from ._scene import Scene, encode, read_file, text_to_c
from ._state import Input, State
from ._values import ALL_GROUPS, Pose, Rows, Vector

_EMPTY_DOCUMENT = b'{"formatVersion": 1, "nodes": []}'
# Between so many steps Python can see a KeyboardInterrupt.
_STEPS_IN_A_CALL = 32


class Event(NamedTuple):
    """Something that happened in a step. A node is None if there is none, or it has been removed.

    A character has "jumped", "left_ground", "stepped" (the amount is the height), "hit_ceiling",
    "landed" (the speed), "crushed" and "hit" (the impulse; the body is `other`) and "mode_changed"
    (the `ModeId`). Bodies have "collision_start" and "collision_stay" (the impulse),
    "collision_end", "trigger_enter" and "trigger_exit" (the sensor's is `node`), "sleep" and
    "wake". A joint has "joint_broken".
    """

    kind: str
    node: str | None
    other: str | None
    amount: float


class Snapshot:
    """A whole simulation between two steps, from `Simulation.save`."""

    def __init__(self, data: bytes) -> None:
        """From `to_bytes`. Damage is refused but forgery is not, so trust their source."""
        form = memoryview(data).tobytes()
        self._handle = native.create("snapshotFromBytes", "destroySnapshot", form, len(form))

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (self.to_bytes(),)

    def to_bytes(self) -> bytes:
        """A versioned form that every later release reads, in Python or in C++."""
        return native.call("snapshotToBytes", self._handle).data

    def first_difference(self, other: "Snapshot") -> str | None:
        """The first place where the bits differ, if there is one."""
        theirs = values.instance("other", other, Snapshot)._handle
        found: str | None = native.call("compareSnapshots", self._handle, theirs).value
        return found


def _camel_case(name: str) -> str:
    return re.sub("_([a-z])", lambda match: match[1].upper(), name)


def _portions(steps: int) -> Iterator[int]:
    for done in range(0, values.whole("steps", steps, 0, 2**53), _STEPS_IN_A_CALL):
        yield min(_STEPS_IN_A_CALL, int(steps) - done)


class Simulation:
    """Steps a copy of a scene. The same scene and inputs always give the same bits.

    `gravity` acts on bodies; characters have their own. No result depends on `threads`, of which 0
    is one for each processor. Nodes are named by id, and an unknown one raises KeyError. Calls
    from several threads take turns.
    """

    def __init__(
        self,
        scene: Scene,
        *,
        dt: float = 1 / 60,
        gravity: Vector = (0.0, -9.81, 0.0),
        dimension: Literal[2, 3] = 3,
        allow_sleep: bool = True,
        threads: int = 1,
    ) -> None:
        self._options: dict[str, Any] = {
            "dt": values.number("dt", dt),
            "gravity": values.vec3("gravity", gravity),
            "dimension": values.whole("dimension", dimension, 2, 3),
            "allow_sleep": values.flag("allow_sleep", allow_sleep),
            "threads": values.whole("threads", threads, 0, values.MAX_THREADS),
        }
        given = values.instance("scene", scene, Scene)._to_c(), native.to_json(self._options)
        self._session = native.create("createSimulation", "destroySimulation", *given)
        self._lock = threading.RLock()

    def __getstate__(self) -> tuple[dict[str, Any], Snapshot]:
        return self._options, self.save()

    def __setstate__(self, state: tuple[dict[str, Any], Snapshot]) -> None:
        Simulation.__init__(self, Scene._trusted(_EMPTY_DOCUMENT), **state[0])
        self.restore(state[1])

    def __repr__(self) -> str:
        return f"<Simulation at step {self.step_number}>"

    @property
    def dt(self) -> float:
        return float(self._options["dt"])

    @property
    def step_number(self) -> int:
        """How many steps have been taken."""
        return self._count("stepNumberOf")

    def step(self, steps: int = 1) -> None:
        """Runs every system, so many times."""
        with self._lock:
            for portion in _portions(steps):
                self._call("stepSimulation", portion)

    def apply(self, node: str | None = None, /, **actions: Any) -> None:
        """Changes a node now, as in `apply("hero", move=(1, 0), jump=True)`.

        The keywords are the keys of an input file, in snake case, and are applied in that order.
        What they hold is spelled as in the file. Each succeeds or fails by itself.
        """
        for name in actions.keys() & {"step", "node"}:
            raise refusal(name, "is not an action")
        line = {_camel_case(name): value for name, value in actions.items()} | {"step": 0}
        if node is not None:
            line["node"] = values.instance("node", node, str)
        with self._lock:
            if node is not None and "spawn" not in actions:
                self.pose(node)
            self._call("applyLine", native.to_json(line))

    def play(self, inputs: str | bytes | os.PathLike[str], steps: int) -> None:
        """Takes steps, and before each applies the lines that name its `step_number`.

        `inputs` is the text of an input file, such as a finding's, or the `Path` of one.
        """
        if isinstance(inputs, (str, bytes)):
            text, name = encode(inputs), ""
        else:
            text, name = read_file(inputs), os.fspath(inputs)
        script = native.create("createScript", "destroyScript", text_to_c(text, name))
        with self._lock:
            for portion in _portions(steps):
                self._call("playScript", script, native.file_name(name), portion)

    def nodes(self) -> list[str]:
        """The ids of all nodes, parent first."""
        return list(self._call("listNodes").value)

    def node(self, node: str) -> dict[str, Any]:
        """A node as it is now, with its components and descendants, as a document spells it."""
        return dict(self._of_node("nodeDocument", node).value)

    def pose(self, node: str) -> Pose:
        """In the world's frame."""
        reply = self._of_node("nodePose", node)
        x, y, z, *turn = reply.array(reply.value, np.float64).tolist()
        return Pose((x, y, z), values.quat("rotation", turn))

    def events(self) -> list[Event]:
        """What the last step reported: of characters, and then of bodies."""
        return [Event._make(each) for each in self._call("listEvents").value]

    def characters(self) -> list[str]:
        """The ids of the swept characters, in the order of `states` and `inputs`."""
        return list(self._call("listCharacters").value)

    def states(self) -> Rows:
        """A copy of every character's state, in the world's frame, as `State.DTYPE`."""
        return self._rows("getStates", State.DTYPE)

    def inputs(self) -> Rows:
        """A copy of what every character's next step will take, as `Input.DTYPE`."""
        return self._rows("getInputs", Input.DTYPE)

    def set_inputs(self, inputs: Rows) -> None:
        """One for each character. `jump`, `launch` and `displacement` serve one step."""
        rows = values.rows_of("inputs", inputs, Input.DTYPE)
        with self._lock:
            if rows.shape != (count := self._count("characterCount"),):
                raise refusal("inputs", f"has the shape {rows.shape}, for {count} characters")
            self._call("setInputs", rows)

    def cast_rays(
        self,
        rays: Rows,
        *,
        groups: int = ALL_GROUPS,
        mask: int = ALL_GROUPS,
        include_sensors: bool = False,
        ignore: Sequence[str] = (),
    ) -> Rows:
        """As `World.cast_rays`, but past the bodies and colliders whose ids are in `ignore`.

        `node_of` names a hit's `surface`, which is its collider, and its `owner`, the body.
        """
        rows = values.rows_of("rays", rays, RAY)
        query = {
            "groups": values.whole("groups", groups),
            "mask": values.whole("mask", mask),
            "include_sensors": values.flag("include_sensors", include_sensors),
            "ignore": values.instances("ignore", ignore, str),
        }
        hits = np.zeros(rows.shape, Hit.DTYPE)
        self._call("castAmongBodies", rows, rows.size, native.to_json(query), hits)
        return hits

    def node_of(self, handle: int) -> str | None:
        """The id of the node that a hit or a state's `ground` names, unless it is gone."""
        found = self._call("nodeOfHandle", values.whole("handle", handle, 0, values.MAX_U64))
        return None if found.value is None else str(found.value)

    def checksum(self) -> int:
        """Of the exact bits of all that a snapshot holds."""
        checksum = ctypes.c_uint64()
        self._call("checksumOf", ctypes.byref(checksum))
        return checksum.value

    def trace_line(self) -> str:
        """The present state as a line of JSON, with its end, as `surefoot run --trace` writes."""
        return self._call("traceLine").data.decode()

    def scene(self) -> Scene:
        """The scene as it is now. To go on bit for bit, use `save` instead."""
        return Scene._trusted(self._call("presentDocument").data)

    def save(self) -> Snapshot:
        """It shares shapes with the simulation, so it is cheap."""
        snapshot = Snapshot.__new__(Snapshot)
        with self._lock:
            snapshot._handle = native.create("saveSnapshot", "destroySnapshot", self._session)
        return snapshot

    def restore(self, snapshot: Snapshot) -> None:
        """It may be of another simulation with the same `dt` and dimension, whatever its scene."""
        self._call("restoreSnapshot", values.instance("snapshot", snapshot, Snapshot)._handle)

    def _call(self, name: str, *arguments: object) -> Reply:
        if self._options["threads"] != 1 and self._session.process != os.getpid():
            raise StateError("a simulation with threads does not survive a fork; pickle it instead")
        with self._lock:
            return native.call(name, self._session, *arguments)

    def _count(self, name: str) -> int:
        with self._lock:
            return int(native.function(name, ctypes.c_uint64)(self._session))

    def _rows(self, name: str, dtype: np.dtype[np.void]) -> Rows:
        with self._lock:
            rows = np.zeros(self._count("characterCount"), dtype)
            self._call(name, rows)
        return rows

    def _of_node(self, name: str, node: str) -> Reply:
        reply = self._call(name, json.dumps(values.instance("node", node, str)).encode())
        if reply.value is None:
            raise KeyError(node)
        return reply
