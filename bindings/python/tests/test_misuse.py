"""No argument and no use from several threads may crash the process."""

import contextlib
import inspect
import math
import multiprocessing
import pickle
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scenarios import flat_world, hike, hikers, hills, small_document, write_room

import surefoot as sf

EXPECTED = (sf.Error, TypeError, ValueError, LookupError, OverflowError, OSError)


def garbage(dtype):
    return np.frombuffer(np.random.default_rng(0).bytes(2 * dtype.itemsize), dtype)


ODD = [
    *(None, -1, 0, 2**64, 10**400, 1e300, 5e-324, math.nan, "", "\0\ud800", b"\xff", object()),
    *((), {}, (0, 0, 0), (math.nan,) * 3, (1e300,) * 3, (0, 0, 0, 0), [None] * 2, [[1], [1, 2]]),
    *(np.zeros((0, 3)), np.ones((4, 3)), np.ones((2, 2, 3)), np.array(3.0), np.array([None] * 3)),
    *map(garbage, (sf.RAY, sf.SWEEP, sf.State.DTYPE, sf.Input.DTYPE)),
]


def good_arguments(folder):
    """A value that works for each parameter that has no default, by its name."""
    world, down = flat_world(), (0, -1, 0)
    scene = sf.Scene(small_document())
    simulation = sf.Simulation(scene)
    good = dict.fromkeys(["position", "origin", "point", "start", "end", "origins"], (0, 1, 0))
    good |= dict.fromkeys(["direction", "directions", "velocity", "displacement", "normal"], down)
    good |= dict.fromkeys(["radius", "half_height", "distance", "depth", "reach", "height"], 0.5)
    good |= dict.fromkeys(["surface_id", "steps", "index", "handle", "crouched"], 1)
    good |= dict.fromkeys(["snapshot", "other"], simulation.save())
    return good | {
        **{"world": world, "scene": scene, "shape": sf.Sphere(1), "node": "hero", "kind": "water"},
        **{"half_extents": (1, 1, 1), "scale": (1, 1, 1), "heights": np.eye(2), "feel": "arena"},
        **{"points": np.eye(4, 3), "vertices": np.eye(3), "triangles": [0, 1, 2], "zone": None},
        **{"positions": [(0, 1, 0)] * 2, "states": sf.State.at(down), "settings": sf.Settings()},
        **{"rays": sf.make_rays(down, down), "sweeps": sf.make_sweeps(down, down), "volume": None},
        **{"surface": sf.Surface(sf.Sphere(1)), "motion": sf.Motion(), "materials": []},
        **{"move": lambda *_: None, "input": sf.Input(), "inputs": simulation.inputs()},
        **{"document": small_document(), "path": write_room(folder), "data": b"", "row": None},
    }


def try_odd_arguments(function, good):
    parameters = inspect.signature(function).parameters.values()
    parameters = [each for each in parameters if each.kind != each.VAR_KEYWORD]
    refused = 0
    for changed in parameters:
        for odd in ODD:
            given = {p.name: good[p.name] for p in parameters if p.default is p.empty}
            given[changed.name] = odd
            first = [given.pop(changed.name)] if changed.kind == changed.POSITIONAL_ONLY else []
            try:
                function(*first, **given)
            except EXPECTED:
                refused += 1
    assert refused or not parameters, function


def methods_of(subject):
    return [
        getattr(subject, name)
        for name, member in inspect.getmembers(type(subject), inspect.isroutine)
        if not name.startswith("_")
    ]


def test_odd_arguments_raise_pythons_exceptions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good = good_arguments(tmp_path)
    functions = [
        *(sf.Sphere, sf.Box, sf.Capsule, sf.Cylinder, sf.Cone, sf.ConvexHull, sf.Mesh),
        *(sf.HeightField, sf.World, sf.Crowd, sf.Character, sf.Scene, sf.Simulation, sf.Snapshot),
        *(sf.make_rays, sf.make_sweeps, sf.load_level, sf.Scene.load, sf.Scene.from_level),
    ]
    for subject in (
        sf.Sphere(1),
        sf.Crowd(flat_world(), good["positions"]),
        sf.Character(flat_world(), (0, 1, 0), solid=True),
        sf.State.at((0, 0, 0)),
        sf.Simulation(good["scene"]),
        good["snapshot"],
        flat_world(kind="moving"),
    ):
        # Removing comes last, so that the others find the surface.
        functions += sorted(methods_of(subject), key=lambda method: method.__name__ == "remove")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for function in functions:
            try_odd_arguments(function, good)
        sf.Character(flat_world(), (0, 1, 0)).drive(
            lambda motor: [try_odd_arguments(method, good) for method in methods_of(motor)]
        )


def test_garbage_written_into_inputs_is_refused_and_states_cannot_be_written():
    crowd = sf.Crowd(flat_world(), [(0, 1, 0)] * 2)
    crowd.inputs[:] = garbage(sf.Input.DTYPE)
    with pytest.raises(sf.InvalidValueError, match=r"inputs\[0\]"):
        crowd.step()
    with pytest.raises(ValueError, match="read-only"):
        crowd.positions[0] = 1
    with pytest.raises(ValueError, match="resize"):
        crowd.inputs.resize(1000, refcheck=False)


def together(*tasks):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(tasks)) as pool:
            return [future.result() for future in [pool.submit(task) for task in tasks]]
    finally:
        sys.setswitchinterval(interval)


def test_threads_that_share_a_changing_world_get_the_same_bits():
    def hiked(world):
        crowd = hikers(world)
        hike(crowd, range(120))
        return crowd.states.tobytes()

    def build_far_away():
        for _ in range(150):
            world.remove(world.add(sf.Box((1, 1, 1)), (500, 0, 0)))

    def cast():
        return {world.cast_rays(rays).tobytes() for _ in range(50)}

    world = hills()
    rays = sf.make_rays(np.random.default_rng(0).uniform(9, 50, (500, 3)), (0, -1, 0))
    first, second, _, casts = together(*[lambda: hiked(world)] * 2, build_far_away, cast)
    assert first == second == hiked(hills())
    assert len(casts) == 1


@pytest.mark.parametrize("solid", [False, True])
def test_threads_that_share_a_crowd_take_turns(solid):
    crowd = hikers(hills(), solid=solid)

    def step():
        for _ in range(100):
            crowd.step()
            crowd.contacts()

    def meddle():
        for i in range(100):
            crowd.inputs["forward"] = (1, math.nan)[i % 2]
            crowd.set_settings(sf.Settings(move_speed=i % 5))
            crowd.teleport((0, 9, 0), i)
            crowd.views()

    together(step, step, meddle, lambda: [pickle.dumps(crowd) for _ in range(3)])
    assert np.isfinite(crowd.positions).all()


def test_threads_that_share_a_simulation_take_turns():
    shared, alone = (sf.Simulation(sf.Scene(small_document())) for _ in range(2))
    start = shared.save()

    def step():
        for _ in range(100):
            shared.step()

    def look():
        for _ in range(50):
            sf.Simulation(shared.scene()).restore(start)
            shared.save().to_bytes()

    together(step, step, look, look)
    alone.step(200)
    assert shared.checksum() == alone.checksum()


@pytest.mark.parametrize("call", ["step", "cast_rays", "simulate"])
def test_the_gil_is_released(call):
    """With no forced switches, the other thread can run only while a native call does."""
    crowd, simulation = hikers(hills()), sf.Simulation(sf.Scene(small_document()))
    rays = sf.make_rays(np.full((50, 3), 9.0), (0, -1, 0))
    calls = {"step": crowd.step, "simulate": simulation.step}
    work = calls.get(call, lambda: crowd.world.cast_rays(rays))
    work()
    gate, ran = threading.Lock(), []
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with gate:
            other = threading.Thread(target=lambda: ran.append(gate.acquire()))
            other.start()
        for _ in range(200_000):
            if ran:
                break
            work()
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def step_in_fork(crowd, simulation):
    crowd.step()
    with contextlib.suppress(sf.StateError):
        simulation.step()
        sys.exit(1)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_does_not_wait_for_threads_that_it_lacks():
    crowd = hikers(hills(), threads=2)
    crowd.step()
    objects = crowd, sf.Simulation(sf.Scene(small_document()), threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=step_in_fork, args=objects, daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0
