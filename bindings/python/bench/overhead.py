"""Measures what a call for an array costs from Python, beside the same call from C++.

Run it from the checkout with the package installed. It compiles baseline.cpp with $CXX, which must
be the compiler that made build/. The two sides take turns in one process, and must agree.
"""

import ctypes
import functools
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import surefoot as sf

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
COUNTS = 100, 200, 500, 1000, 10_000
ELEMENTS = 1_000_000  # For each side and count.
ELEMENTS_IN_A_TURN = 1000  # So few that most turns are not interrupted.


def load_baseline() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/baseline.so"
        flags = ["-std=c++20", "-O2", "-shared", "-fPIC", "-static-libstdc++", f"-I{ROOT}/include"]
        inputs = [HERE / "baseline.cpp", ROOT / "build/src/libsurefoot_mover.a"]
        hidden = "-Wl,--exclude-libs,ALL"
        subprocess.run(
            [os.getenv("CXX", "g++"), *flags, *inputs, hidden, "-o", library], check=True
        )
        return ctypes.CDLL(library)


def address(array: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def hills() -> sf.Mesh:
    """The 32,768 triangles of the recorded checksum."""
    row, column = np.mgrid[:129, :129]
    along, across = row % 16, column % 16
    height = along * (16 - along) + across * (16 - across) + 64 * ((row * 7 + column * 3) % 61 == 0)
    vertices = np.stack([column - 64, height / 32, row - 64], axis=-1).reshape(-1, 3)
    corners = (row * 129 + column)[:128, :128].reshape(-1, 1)
    return sf.Mesh(vertices, (corners + np.array([0, 129, 1, 1, 129, 130])).ravel())


def compare(
    name: str,
    count: int,
    python: Callable[[], object],
    native: Callable[[int], object],
    prepare: Callable[[], object] = lambda: None,
) -> None:
    calls = max(1, ELEMENTS_IN_A_TURN // count)

    def from_python() -> None:
        for _ in range(calls):
            python()

    sides: list[Callable[[], object]] = [from_python, functools.partial(native, calls)]
    times: tuple[list[float], list[float]] = [], []
    for turn in range(ELEMENTS // (calls * count)):
        prepare()
        for side in (turn % 2, 1 - turn % 2):
            start = time.thread_time_ns()
            sides[side]()
            times[side].append((time.thread_time_ns() - start) / (calls * count))
    extra = statistics.median(ours / theirs for ours, theirs in zip(*times, strict=True)) - 1
    ours, theirs = map(statistics.median, times)
    print(f"{count:6} {name:10}  C++ {theirs:5.0f} ns  Python {ours:5.0f} ns  {extra:+6.1%}")


def main() -> None:
    library, mesh, random = load_baseline(), hills(), np.random.default_rng(0)
    library.createBaseline.restype = ctypes.c_void_p
    arrays = (
        address(mesh.vertices),
        len(mesh.vertices),
        address(mesh.triangles),
        mesh.triangles.size,
    )
    baseline, world = ctypes.c_void_p(library.createBaseline(*arrays)), sf.World([sf.Surface(mesh)])

    for count in COUNTS:
        starts = random.uniform((-20, 7, -20), (20, 7, 20), (count, 3))
        crowd = sf.Crowd(world, starts, sf.Settings.preset("shooter", move_speed=4))
        crowd.inputs["forward"], crowd.inputs["yaw"] = 1, random.uniform(-3, 3, count)
        for _ in range(90):
            crowd.step()
        states, inputs = crowd.states.copy(), crowd.inputs.copy()

        def turn(both: Any = (inputs, crowd.inputs), count: int = count) -> None:
            """So that they stay on the hills."""
            for each in both:
                each["yaw"] += max(10 / count, 0.01)

        step = functools.partial(
            library.stepCharacters, baseline, address(states), address(inputs), count
        )
        compare("characters", count, crowd.step, step, turn)
        assert states.tobytes() == crowd.states.tobytes()
        assert states["grounded"].mean() > 0.5

    for count in COUNTS:
        origins = random.uniform((-50, 5, -50), (50, 7, 50), (count, 3))
        rays = sf.make_rays(origins, random.uniform((-1, -1, -1), (1, 0, 1), (count, 3)), 50)
        cast = functools.partial(library.castAll, baseline, address(rays), count)
        compare("rays", count, functools.partial(world.cast_rays, rays), cast)
        distances = np.empty(count)
        library.copyDistances(baseline, address(distances))
        assert (distances == world.cast_rays(rays)["distance"]).all()


if __name__ == "__main__":
    main()
