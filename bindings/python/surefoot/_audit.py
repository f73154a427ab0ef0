"""Plays a level for hours in seconds, and finds its holes and traps."""

import ctypes
import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native as native
from . import _values as values
from ._marks import Mark, mark_to_json
from ._native import FileName, Reply
from ._scene import Scene
from ._simulation import Simulation
from ._values import Vec3

_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True, eq=False)
class Finding:
    """One fault, with its neighbours of the same kind. Positions are of the character's centre."""

    kind: Literal["fall", "trap", "one-way", "skip", "missed"]
    description: str
    position: Vec3
    """The last footing before a fall, or else where the inputs end."""
    site: Vec3
    """Where a fall goes over the edge, or the middle of a missed mark; otherwise `position`."""
    area: float
    node: str
    """The id of what the character stands on at `position`, if anything."""
    node_name: str
    mark: str
    """The name of the mark, for a skip or a missed one."""
    after: str
    """For a skip to a `Reach`, the name of the one that should have come first."""
    accepted: bool
    inputs: str = field(repr=False)
    """`Simulation(scene).play(inputs, steps)` leads there."""
    steps: int
    fault_step: int
    path: NDArray[np.float64] = field(repr=False)
    """The position after each of those steps."""
    spots: NDArray[np.float64] = field(repr=False)
    """All along the edge, or all over the region."""

    def __str__(self) -> str:
        return self.description


class UnreachedFloor(NamedTuple):
    """A piece of floor, or a roof, with room to stand on that the character never reached."""

    position: Vec3
    area: float
    node: str
    node_name: str
    roof: bool


@dataclass(frozen=True, eq=False)
class AuditReport:
    """All that an audit found. Areas are in square metres."""

    scene: Scene
    node: str
    spawn: Vec3
    end: Literal["complete", "out_of_time", "out_of_places", "cancelled"]
    """If the search was cut short, the findings hold but there may be more."""
    fault_count: int
    """The findings that are not accepted, other than one-way regions."""
    findings: tuple[Finding, ...]
    unconfirmed: tuple[Finding, ...]
    """Something that moves may change the outcome of these."""
    mended: tuple[tuple[str, Vec3], ...]
    """The kind and the site of each accepted finding that was not found."""
    unreached: tuple[UnreachedFloor, ...]
    coverage: float
    """The share of the floor that was reached."""
    floor_area: float
    reached_area: float
    played_seconds: float
    notes: tuple[str, ...]
    """What the search could not use, such as ladders for a character that cannot climb."""
    json: str = field(repr=False)
    """The text of a file of findings."""
    html: str = field(repr=False)
    """One page with a map of each storey."""
    _input_files: tuple[str, ...] = field(repr=False)

    @property
    def passed(self) -> bool:
        """Whether the search was complete, and found no fault."""
        return self.end == "complete" and self.fault_count == 0

    def save(self, folder: FileName) -> None:
        """Writes findings.json, report.html, scene.json and each finding's inputs.

        The commands on the page work from that folder.
        """
        place = Path(folder)
        place.mkdir(parents=True, exist_ok=True)
        native.write_file(place / "scene.json", self.scene._source)
        for name, each in zip(self._input_files, self.findings + self.unconfirmed, strict=True):
            native.write_file(place / name, each.inputs.encode())
        native.write_file(place / "findings.json", self.json.encode())
        native.write_file(place / "report.html", self.html.encode())


class _Watch(ctypes.Structure):
    _fields_ = (("share", ctypes.c_double), ("places", ctypes.c_uint64), ("stop", ctypes.c_uint64))


def _point(value: object) -> Vec3:
    return values.vec3("point", value)


def _report(scene: Scene, reply: Reply) -> AuditReport:
    def finding(given: dict[str, Any]) -> Finding:
        for key in ("path", "spots"):
            given[key] = reply.array(given[key], np.float64).reshape(-1, 3).copy()
        given["position"], given["site"] = _point(given["position"]), _point(given["site"])
        return Finding(**given)

    given = reply.value
    for key in ("findings", "unconfirmed"):
        given[key] = tuple(map(finding, given[key]))
    given["unreached"] = tuple(
        UnreachedFloor(_point(at), *rest) for at, *rest in given["unreached"]
    )
    given["mended"] = tuple((kind, _point(site)) for kind, site in given["mended"])
    given["spawn"], given["notes"] = _point(given["spawn"]), tuple(given["notes"])
    return AuditReport(scene, _input_files=tuple(given.pop("input_files")), **given)


def audit(
    scene: Scene,
    *,
    node: str | None = None,
    marks: Sequence[Mark] | FileName = (),
    accept: FileName | None = None,
    seed: int = 1,
    crouch: bool = False,
    drop_through: bool = True,
    largest_trap: float = 40.0,
    time_budget: float = 300.0,
    max_places: int = 2_000_000,
    dt: float = 1 / 60,
    threads: int = 0,
    progress: Callable[[float, int], object] | None = None,
) -> AuditReport:
    """Explores a scene with the swept character called `node`, by default its first.

    `marks` are given here or in a JSON file. `accept` names an earlier findings.json, whose
    findings are then no faults. `crouch` and `drop_through` say what players can do. A region with
    no way back that is above `largest_trap` square metres is only one-way. `time_budget` is in
    seconds of real time. No finding depends on `threads`, of which 0 is one for each processor.
    `progress(share, places)` is called now and then, and stops the search by returning False.
    """
    in_file = isinstance(marks, (str, os.PathLike))
    paths = (ctypes.c_char_p * 2)(
        native.existing_file(marks) if isinstance(marks, (str, os.PathLike)) else b"",
        b"" if accept is None else native.existing_file(accept),
    )
    listed: Any = () if in_file else values.instances("marks", marks, object)
    simulation = Simulation(scene, dt=dt)
    options = {
        "node": "" if node is None else values.instance("node", node, str),
        "marks": [mark_to_json(f"marks[{i}]", mark) for i, mark in enumerate(listed)],
        "crouch": values.flag("crouch", crouch),
        "drop_through": values.flag("drop_through", drop_through),
        "largest_trap": values.number("largest_trap", largest_trap),
        "time_budget": None
        if time_budget == math.inf
        else values.number("time_budget", time_budget),
        "max_places": values.whole("max_places", max_places, 0, 2**53),
        "threads": values.whole("threads", threads, 0, values.MAX_THREADS),
        "title": Path(scene._name).name or "scene",
    }
    watch, seed = _Watch(), values.whole("seed", seed, 0, values.MAX_U64)
    arguments = paths, native.to_json(options), seed, ctypes.byref(watch)
    # On a thread of its own, so that this one can see a KeyboardInterrupt and stop it.
    with ThreadPoolExecutor(1) as worker:
        try:
            running = worker.submit(simulation._call, "auditSession", *arguments)
            while not running.done():
                if progress is not None and progress(watch.share, watch.places) is False:
                    break
                wait([running], _SECONDS_BETWEEN_LOOKS)
        finally:
            watch.stop = 1
    return _report(scene, running.result())
