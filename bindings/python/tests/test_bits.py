"""The recorded bits, however the work is split, stored or moved."""

import copy
import hashlib
import pickle
from dataclasses import replace

import numpy as np
import pytest
from scenarios import BITS, FORWARD, SOURCE, flat_world, hike, hikers, hills, run

import surefoot as sf


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(("threads", "pickled"), [(1, False), (3, False), (1, True)])
def test_hills_have_the_recorded_checksum(threads, pickled):
    crowd, checksum = hikers(hills(), threads=threads), 2166136261
    for second in range(10):
        hike(crowd, range(60 * second, 60 * second + 60))
        for byte in crowd.positions.tobytes():
            checksum = (checksum ^ byte) * 16777619 % 2**32
        if pickled:
            crowd = through_pickle(crowd)
    assert f"{checksum:08x}" == (BITS / "hills.checksum").read_text().strip()


@pytest.mark.parametrize("pickled", [False, True])
def test_the_yard_has_the_recorded_trace(pickled):
    simulation = sf.Simulation(sf.Scene.load(BITS / "yard.json"))
    inputs = (BITS / "yard.jsonl").read_text()
    trace = hashlib.sha256(simulation.trace_line().encode())
    for step in range(600):
        if pickled and step % 200 == 100:
            simulation = through_pickle(simulation)
        simulation.play(inputs, 1)
        trace.update(simulation.trace_line().encode())
    assert trace.hexdigest()[:16] == (BITS / "yard.checksum").read_text().strip()


def test_a_character_has_the_bits_of_its_row_in_a_crowd():
    crowd = hikers(hills())
    one = sf.Character(crowd.world, crowd.positions[7], crowd.settings[7])
    for step in range(240):
        hike(crowd, [step])
        report = one.step(sf.Input.from_row(crowd.inputs[7]))
        assert report == replace(sf.Report.from_row(crowd.reports[7]), first_contact=0)
    assert one.state.to_row().tobytes() == crowd.states[7].tobytes()


def busy_world():
    world = flat_world(materials=[sf.Material("ice " * 40, traction=0.2)])
    world.remove(world.add(sf.Sphere(1)))
    lift = world.add(sf.Box((2, 0.1, 2)), (0, 0.1, 0), kind="moving")
    world.add(sf.Box((2, 2, 2)), (6, 1, 0), sensor=True, volume=sf.Volume("water", (1, 0, 0)))
    world.add(sf.Sphere(2), (-6, 1, 0), sensor=True, gravity_zone=sf.GravityZone("centre"))
    world.add(sf.Cone(1, 0.5), (0, 0, 6), (0, 0.6, 0, 0.8), groups=2)
    world.add(sf.ConvexHull(np.eye(4, 3)), (0, 0, -6))
    world.remove(world.add(sf.Cylinder(1, 1)))
    return world, lift


def bustle(crowd, lift, steps):
    for step in steps:
        crowd.world.move(lift, (step / 60, 0.1, 0))
        crowd.world.set_motion(lift, sf.Motion(linear_velocity=(1, 0, 0)))
        random = np.random.default_rng(step // 20)
        crowd.inputs["forward"] = random.random(len(crowd)) < 0.8
        crowd.inputs["yaw"] = random.uniform(-3, 3, len(crowd))
        crowd.inputs["crouch"] = random.random(len(crowd)) < 0.4
        crowd.step()


@pytest.mark.parametrize("duplicate", [through_pickle, copy.deepcopy])
def test_a_solid_crowd_in_a_busy_world_goes_on_alike_after_each_copy(duplicate):
    def start():
        world, lift = busy_world()
        places = [(x, 1.5, z) for x in range(-7, 8) for z in range(-2, 3)]
        settings = sf.Settings.preset(
            "shooter", move_speed=3, swim_speed=2, character_push=0.5, up_source="gravity"
        )
        return sf.Crowd(world, places, settings, solid=True), lift

    (straight, lift), (copied, _) = start(), start()
    rays = sf.make_rays(
        np.random.default_rng(1).uniform((-7, 5, -3), (7, 6, 3), (300, 3)), (0, -1, 0)
    )
    for first in range(0, 140, 7):
        bustle(straight, lift, range(first, first + 7))
        bustle(copied, lift, range(first, first + 7))
        copied = duplicate(copied)
        assert copied.states.tobytes() == straight.states.tobytes()
        assert copied.world.cast_rays(rays).tobytes() == straight.world.cast_rays(rays).tobytes()
    assert copied.world.add(sf.Sphere(1)) == straight.world.add(sf.Sphere(1))
    assert copied.world.material(1, 0).name == "ice " * 40


def test_a_world_alone_keeps_the_ids_that_it_has_used():
    world, _ = busy_world()
    assert through_pickle(world).add(sf.Sphere(1)) == world.add(sf.Sphere(1)) == 9


def test_characters_pickled_together_share_their_world():
    world = flat_world()
    first, second = through_pickle([sf.Character(world, (x, 1, 0)) for x in (0, 2)])
    assert first.world is second.world is not world


def test_values_and_errors_pickle():
    with pytest.raises(sf.InvalidValueError) as refusal:
        sf.Settings(radius=-1)
    error = through_pickle(refusal.value)
    assert (str(error), error.field) == (str(refusal.value), "radius")
    hit = flat_world().cast_ray((0, 1, 0), (0, -1, 0))
    for value in (hit, FORWARD, sf.State.at((1, 2, 3)), sf.Settings.preset("arena"), sf.Query()):
        assert through_pickle(value) == value


def test_byte_forms_read_back_exactly():
    hero = sf.Character(flat_world(), (0, 1, 0))
    run(hero, 30, sf.Input(forward=1, yaw=0.3, jump=True))
    assert sf.State.from_bytes(hero.state.to_bytes()) == hero.state
    asked = sf.Input(right=-0.5, launch=(1.0, 2.0, 3.0), buttons=2**32 - 1, sprint=True)
    assert sf.Input.from_bytes(asked.to_bytes()) == asked
    for damaged in (b"", hero.state.to_bytes()[:-1], hero.state.to_bytes() + b"\0", b"\xff" * 600):
        with pytest.raises(sf.InvalidValueError):
            sf.State.from_bytes(damaged)


@pytest.mark.parametrize(("version", "own"), [(1, "pouch"), (2, "belongings")])
def test_a_snapshot_with_a_games_own_data_is_refused_by_name(version, own):
    data = (SOURCE / f"tests/simulation/version-{version}.snapshot").read_bytes()
    with pytest.raises(sf.InvalidValueError, match=f"^{own}: "):
        sf.Snapshot(data)
