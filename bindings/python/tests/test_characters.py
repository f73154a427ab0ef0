import dataclasses
import json
import math

import numpy as np
import pytest
from pytest import approx
from scenarios import FORWARD, SOURCE, STANDING, flat_world, run

import surefoot as sf

LISTED = json.loads((SOURCE / "bindings/settings.json").read_text())
STILL = sf.Input()


def standing(world, settings=None, at=(0, 1, 0), **options):
    hero = sf.Character(world, at, settings, **options)
    run(hero, 20, STILL)
    return hero


def test_settings_are_those_of_the_one_list():
    assert [field.name for field in dataclasses.fields(sf.Settings)] == [
        each["name"] for each in LISTED["settings"]
    ]
    for feel, changes in LISTED["presets"].items():
        assert sf.Settings.preset(feel, radius=1) == sf.Settings(**changes, radius=1)


@pytest.mark.parametrize("name", [each["name"] for each in LISTED["settings"]])
def test_each_setting_refuses_a_bad_value_by_name(name):
    with pytest.raises((ValueError, TypeError), match=name):
        sf.Settings(**{name: math.nan})


def test_a_jump_is_as_high_as_the_setting_says():
    hero = standing(flat_world(), sf.Settings(jump_height=1.5))
    assert hero.step(sf.Input(jump=True)).jumped
    heights = [hero.position[1] for _ in range(80) if hero.step()]
    assert max(heights) - STANDING == approx(1.5, abs=0.01)
    assert hero.grounded


def test_a_wall_gives_a_contact():
    world = flat_world()
    wall = world.add(sf.Box((5, 2, 0.5)), (0, 2, -1.5))
    hero = standing(world)
    assert run(hero, 60)[-1].contact_count == 1
    [contact] = hero.contacts
    assert (contact.surface, contact.normal) == (wall, approx((0, 0, 1)))
    assert hero.position[2] == approx(-0.59, abs=0.005)


def test_a_platform_carries_and_a_crate_is_pushed():
    world = sf.World()
    deck = world.add(sf.Box((5, 0.5, 5)), (0, -0.5, 0), kind="moving")
    hero = standing(world)
    for step in range(1, 61):
        world.move(deck, (step / 30, -0.5, 0))
        hero.step()
    assert hero.position[0] == approx(2)

    light = sf.Motion(inverse_mass=0.1)
    crate = world.add(sf.Box((0.5, 0.5, 0.5)), (2, 0.5, -1), kind="moving", motion=light)
    run(hero, 20)
    [impulse] = hero.impulses
    assert impulse.surface == crate
    assert impulse.impulse[2] < 0


def test_materials_slow_and_convey():
    mud = sf.Material("mud", speed_scale=0.5, velocity=(1, 0, 0))
    hero = standing(flat_world(materials=[mud]))
    start = np.array(hero.position)
    run(hero, 60)
    assert hero.position - start == approx((1, 0, -0.5))
    assert hero.ground_material == mud


def test_water_and_gravity_zones():
    world = flat_world()
    pool = world.add(sf.Box((5, 2, 5)), (0, 2, 0), sensor=True, volume=sf.Volume("water"))
    hero = standing(world, sf.Settings(swim_speed=2))
    assert hero.state.mode == sf.ModeId.SWIMMING
    world.set_volume(pool, None)
    assert hero.step().mode_changed

    planet = sf.World([sf.Surface(sf.Sphere(5))])
    planet.add(sf.Sphere(20), sensor=True, gravity_zone=sf.GravityZone("centre"))
    walker = standing(planet, sf.Settings(up_source="gravity"), at=(6, 0, 0))
    assert walker.grounded
    assert walker.view.up == approx((1, 0, 0), abs=1e-3)


def test_a_state_rewinds_and_takes_a_velocity():
    hero = standing(flat_world())
    saved = hero.state
    run(hero, 10)
    ahead, hero.state = hero.state, saved
    run(hero, 10)
    assert hero.state == ahead != saved
    assert hero.velocity == ahead.velocity == approx((0, 0, -1))
    hero.state = sf.State.at((0, 9, 0)).with_velocity((3, 2, 0))
    assert hero.velocity == (3, 2, 0)


def test_a_crowd_has_settings_for_each_and_can_be_reset_in_part():
    speeds = [1, 2, 3]
    settings = [sf.Settings(move_speed=speed) for speed in speeds]
    crowd = sf.Crowd(flat_world(), [(0, STANDING, 0)] * 3, settings)
    crowd.inputs["right"] = 1
    for _ in range(60):
        crowd.ride()
        crowd.walk()
    assert crowd.positions[:, 0] == approx(speeds)
    assert crowd.views()["velocity"][:, 0] == approx(speeds)

    saved = crowd.states.copy()
    crowd.teleport((9, 9, 9), crowd.positions[:, 0] > 1.5)
    assert crowd.positions[:, 0] == approx([1, 9, 9])
    assert crowd.states["grounded"].tolist() == [True, False, False]
    crowd.set_states(saved[2], 2)
    assert crowd.positions[:, 0] == approx([1, 9, 3])
    crowd.set_settings(sf.Settings(move_speed=6))
    crowd.step()
    assert crowd.positions[0, 0] == approx(1.1)


def test_solid_characters_block_until_their_capsules_are_removed():
    world = flat_world()
    guard = standing(world, at=(0, 1, -2), solid=True)
    hero = standing(world, solid=True)
    run(hero, 120)
    assert hero.position[2] == approx(-1.2, abs=0.02)
    assert world.cast_ray((0, 5, -2), (0, -1, 0)).surface == guard.capsule
    assert world[hero.capsule].position == hero.position
    guard.remove_capsule()
    run(hero, 120)
    assert hero.position[2] < -3
    assert guard.capsule is None


def test_an_empty_crowd_steps():
    crowd = sf.Crowd(flat_world(), [], solid=True)
    crowd.step()
    crowd.teleport([])
    assert crowd.positions.shape == (0, 3)
    assert len(crowd.views()) == len(crowd.contacts()) == 0


def test_an_input_that_is_not_finite_skips_only_its_character():
    crowd = sf.Crowd(flat_world(), [(0, 5, 0)] * 2)
    crowd.inputs["yaw"][0] = math.nan
    crowd.step()
    assert crowd.reports["skipped"].tolist() == [True, False]
    assert crowd.positions[0, 1] == 5 > crowd.positions[1, 1]


class Dash(sf.Mode):
    """A button gives five steps at 12 m/s."""

    state_size = 1

    def step(self, motor, input, state):
        if input.buttons:
            state[0] = 5
        if not state[0]:
            return False
        state[0] -= 1
        motor.move(motor.intent(input, 12))
        return True


class Backwards(sf.Mode):
    def step(self, motor, input, state):
        return dataclasses.replace(input, forward=-input.forward)


def test_modes_keep_state_and_change_the_input():
    hero = standing(flat_world(), modes=[Backwards(), Dash()])
    hero.step(sf.Input(forward=1, buttons=1))
    assert (hero.state.mode, hero.state.mode_state[0]) == (sf.ModeId.FIRST_CUSTOM + 1, 4)
    run(hero, 4)
    assert hero.position[2] == approx(1)
    hero.step(FORWARD)
    assert hero.state.mode == sf.ModeId.WALKING


def test_the_motor_probes_and_moves():
    world = flat_world(materials=[sf.Material("grass")])
    block = world.add(sf.Box((2, 0.5, 2)), (0, 0.5, -3))
    pool = world.add(sf.Sphere(1), (5, 0, 0), sensor=True, volume=sf.Volume("water", (0, 0, 2)))
    hero = standing(world)

    def move(motor):
        assert (motor.dt, motor.grounded, motor.half_height, motor.climb_rate) == (
            0.5,
            True,
            0.5,
            0,
        )
        assert motor.position == motor.state.position == motor.point_to_world(motor.position)
        assert motor.ground_material.name == "grass"
        assert motor.probe((0, 0, -2)).distance == approx(0.59, abs=0.005)
        assert motor.probe((0, 0, 2)) is motor.find_wall(0.1) is None
        assert motor.find_wall(1).surface == block == world.cast_ray((0, 3, -3), (0, -1, 0)).surface
        assert motor.find_ledge((0, 0, -1), 1.5, 2).height == approx(1, abs=0.02)
        assert motor.find_floor((0, 3, -3), 5, 0.1).distance == approx(2)
        water = motor.find_volume("water", (5, 0, 0), (5, 1, 0))
        assert (water.surface, water.velocity) == (pool, (0, 0, 2))
        assert motor.is_walkable((0, 1, 0))
        assert not motor.is_walkable((1, 0, 0))
        assert motor.move((2, 0, -2)) == approx((2, 0, 0))
        assert [contact.surface for contact in motor.contacts] == [block]
        assert motor.resize(0.25)
        assert motor.jump()
        assert motor.report.jumped
        motor.velocity = (0, 7, 0)

    assert hero.drive(move, dt=0.5).jumped
    assert hero.position[0] == approx(1)
    assert (hero.velocity, hero.view.half_height) == ((0, 7, 0), 0.25)


def test_an_exception_in_a_mode_undoes_the_step():
    class Fragile(sf.Mode):
        def step(self, motor, input, state):
            return 1 / (input.buttons - 1) > 0

    crowd = sf.Crowd(flat_world(), [(0, 5, 0)] * 3, modes=[Fragile()])
    crowd.inputs["buttons"][1] = 1
    with pytest.raises(ZeroDivisionError):
        crowd.step()
    assert crowd.positions[:, 1].tolist() == [5, 5, 5]
    crowd.inputs["buttons"] = 0
    crowd.step()
    assert (crowd.positions[:, 1] < 5).all()


def test_a_motor_serves_only_its_call_which_may_change_nothing_else():
    world = flat_world()
    hero, kept = standing(world), []
    hero.drive(kept.append)
    with pytest.raises(sf.StateError):
        kept[0].jump()
    for meddle in (
        lambda _: kept[0].jump(),
        lambda _: world.remove(1),
        lambda _: hero.step(),
        lambda _: hero.teleport((0, 0, 0)),
    ):
        with pytest.raises(sf.StateError):
            hero.drive(meddle)
    assert hero.step().skipped is False
