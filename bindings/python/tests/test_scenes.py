"""Levels, documents, simulations and the audit."""

import base64
import dataclasses
import json
import math
import pickle

import numpy as np
import pytest
from pytest import approx
from scenarios import STANDING, box_node, box_obj, run, small_document, write_room

import surefoot as sf


def test_a_character_walks_in_an_obj_level(tmp_path):
    level = pickle.loads(pickle.dumps(sf.load_level(write_room(tmp_path))))
    assert [part.name for part in level] == ["floor", "west", "east", "south", "north"]
    assert level.triangles().shape == (60, 3, 3)
    hero = sf.Character(sf.World(level), level.find_spawn(), sf.Settings(move_speed=8))
    run(hero, 90)
    assert hero.position[1:] == approx((STANDING, -3.59), abs=0.005)
    assert hero.world[hero.contacts[0].surface].name == "north"


def test_options_and_rules_shape_a_level(tmp_path):
    path, rules = write_room(tmp_path), tmp_path / "rules.json"
    path.write_text(path.read_text() + box_obj("pool", (0, 0, 0), (1, 1, 1)))
    surfaces = [{"material": "floor", "traction": 0.1}, {"node": "pool", "volume": "water"}]
    rules.write_text(json.dumps({"surfaces": surfaces}))
    level = sf.load_level(path, sf.LevelOptions(scale=2, skip=["*st"], surfaces=rules))
    assert [part.name for part in level.parts] == ["floor", "south", "north"]
    assert level.parts[0].materials == (sf.Material("floor", traction=0.1),)
    assert level.triggers[0].volume == sf.Volume("water")
    inside = sf.World(level).overlap_point((1.9, 1.9, 1.9), sf.Query(include_sensors=True))
    assert len(inside) == 1


def test_a_gltf_level_brings_its_shapes_and_bodies(tmp_path):
    corners = np.array([(-9, 0, -9), (0, 0, 9), (9, 0, -9)], np.float32).tobytes()
    uri = "data:application/octet-stream;base64," + base64.b64encode(corners).decode()
    ball = {"motion": {"mass": 2}, "collider": {"geometry": {"shape": 0}}}
    floor = {"collider": {"geometry": {"node": 0}}}
    path = tmp_path / "level.gltf"
    gltf = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_implicit_shapes", "KHR_physics_rigid_bodies"],
        "extensions": {
            "KHR_implicit_shapes": {"shapes": [{"type": "sphere", "sphere": {"radius": 1}}]}
        },
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [
            {"name": "floor", "mesh": 0, "extensions": {"KHR_physics_rigid_bodies": floor}},
            {
                "name": "ball",
                "translation": [0, 3, 0],
                "extensions": {"KHR_physics_rigid_bodies": ball},
            },
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": uri}],
    }
    path.write_text(json.dumps(gltf))
    level = sf.load_level(path)
    [(name, [part])] = level.bodies
    assert (name, part.kind, repr(part.shape)) == ("ball", "moving", "Sphere(1.0)")
    hits = sf.World(level).cast_ray_all((0, 9, 0), (0, -1, 0))
    assert [hit.point[1] for hit in hits] == approx([4, 0])

    simulation = sf.Simulation(sf.Scene.from_level(path, hero=None))
    simulation.step(120)
    assert simulation.pose("level-2").position == approx((0, 1, 0), abs=0.03)


def test_bad_files_are_named(tmp_path):
    with pytest.raises(FileNotFoundError):
        sf.load_level(tmp_path / "absent.obj")
    path = tmp_path / "bad.obj"
    path.write_text("v 0 0 0\nv 0 0 one\n")
    with pytest.raises(sf.InvalidValueError) as refusal:
        sf.load_level(path)
    assert (refusal.value.file, refusal.value.line) == (str(path), 2)
    with pytest.raises(sf.InvalidValueError, match="from_level"):
        sf.Scene.load(path)

    document, path = small_document(), tmp_path / "bad.json"
    document["nodes"][0]["children"][2]["components"][0]["data"]["radius"] = -1
    path.write_text(json.dumps(document, indent=1))
    with pytest.raises(sf.InvalidValueError, match=r"bad\.json:\d+:\d+: .*data\.radius"):
        sf.Scene.load(path)
    with pytest.raises(sf.InvalidValueError, match="limit of 10 bytes"):
        sf.Scene.load(path, max_bytes=10)
    with pytest.raises(sf.InvalidValueError, match=r"document\.nodes\[0\]: must be finite"):
        sf.Scene({"nodes": [math.nan]})


def test_warnings_are_pythons_own(tmp_path):
    with pytest.warns(sf.SceneWarning, match="scale|units") as given:
        sf.load_level(write_room(tmp_path), sf.LevelOptions(scale=10_000))
    assert given[0].filename == __file__
    simulation = sf.Simulation(sf.Scene(small_document()))
    simulation.apply("hero", set={"transformAuthority": "manual"})
    with pytest.warns(sf.SceneWarning, match="hero"):
        simulation.step()


def test_every_setting_reaches_the_hero_of_a_level(tmp_path):
    changes = {"up_source": "manual", "gravity": -3.0, "slope_limit": 0.5, "skin_width": 0.02}
    for field in dataclasses.fields(sf.Settings):
        other = {bool: not field.default, int: 3, float: 0.25}.get(type(field.default))
        changes.setdefault(field.name, other)
    settings = sf.Settings(**changes)
    simulation = sf.Simulation(sf.Scene.from_level(write_room(tmp_path), hero=settings))
    saved = simulation.node("hero")["components"][0]["data"]
    saved = {key.lower().removeprefix("collision"): value for key, value in saved.items()}
    assert {name: saved[name.replace("_", "")] for name in changes} == changes


def test_a_scene_saves_and_loads(tmp_path):
    scene, path = sf.Scene(small_document()), tmp_path / "scène.json"
    scene.save(path)
    assert path.read_text() == scene.to_json() + "\n"
    assert sf.Scene.load(path).to_dict() == pickle.loads(pickle.dumps(scene)).to_dict()
    with pytest.raises(OSError, match="absent"):
        scene.save(tmp_path / "absent/scene.json")


def test_a_simulation_takes_inputs_and_reports_events():
    simulation, events = sf.Simulation(sf.Scene(small_document()), threads=2), []
    simulation.apply("hero", move=(0, 1), set={"swept-character-controller": {"moveSpeed": 2}})
    for _ in range(60):
        simulation.step()
        events += simulation.events()
    assert simulation.step_number == 60
    assert simulation.pose("hero").position == approx((2, STANDING, 0), abs=0.005)
    assert [each.node for each in events if each.kind == "landed"] == ["hero"]
    assert {"crate", "floor"} in [{e.node, e.other} for e in events if e.kind == "collision_start"]
    assert simulation.node_of(simulation.states()["ground"][0]) == "floor"

    simulation.apply("crate", angular_velocity=np.array([0, 5, 0]))
    simulation.apply("post", spawn=box_node("post", (9, 1, 9), (1, 1, 1), type="static"))
    assert simulation.nodes() == ["root", "floor", "crate", "hero", "post"]
    rays = sf.make_rays([(9, 9, 9), (99, 9, 0)], (0, -1, 0))
    hits = simulation.cast_rays(rays)
    assert [simulation.node_of(each) for each in hits["surface"]] == ["post", None]
    assert simulation.cast_rays(rays, ignore=["post"])["distance"][0] == approx(9)

    with pytest.raises(KeyError):
        simulation.apply("nobody", jump=True)
    with pytest.raises(sf.InvalidValueError, match="jmup"):
        simulation.apply("hero", jmup=True)
    with pytest.raises(sf.InvalidValueError, match="2: "):
        simulation.play('{"step": 60}\n{"step": 60, "node": "floor", "jump": true}', 1)


def test_arrays_of_inputs_do_what_single_inputs_do():
    single, arrays = (sf.Simulation(sf.Scene(small_document())) for _ in range(2))
    single.apply("hero", move=(1, 0), yaw=0.5, crouch=True)
    inputs = arrays.inputs()
    inputs[arrays.characters().index("hero")] = sf.Input(forward=1, yaw=0.5, crouch=True).to_row()
    arrays.set_inputs(inputs)
    inputs["forward"] = math.inf
    with pytest.raises(sf.InvalidValueError, match=r"inputs\[0\]"):
        arrays.set_inputs(inputs)
    with pytest.raises(sf.InvalidValueError, match="1 characters"):
        arrays.set_inputs(inputs[:0])
    single.step(50)
    arrays.step(50)
    assert arrays.states().tobytes() == single.states().tobytes()
    assert arrays.states()["crouched"].all()


def test_snapshots_rewind():
    simulation = sf.Simulation(sf.Scene(small_document()), dt=0.02, gravity=(0, -3, 0))
    simulation.step(10)
    early, copy = simulation.save(), pickle.loads(pickle.dumps(simulation))
    simulation.step(40)
    late, checksum = simulation.save(), simulation.checksum()
    assert early.first_difference(late)

    simulation.restore(sf.Snapshot(early.to_bytes()))
    for each in (simulation, copy):
        each.step(40)
        assert each.checksum() == checksum
        assert each.save().first_difference(late) is None
    assert copy.scene().to_json() == simulation.scene().to_json()
    with pytest.raises(sf.InvalidValueError):
        sf.Snapshot(early.to_bytes()[:-1])


def room_scene(folder, **room):
    return sf.Scene.from_level(
        write_room(folder, **room), hero=sf.Settings(move_speed=4), spawn=(0, 1, 0)
    )


def test_the_audit_finds_an_open_side_and_leads_there(tmp_path):
    assert sf.audit(room_scene(tmp_path), threads=1).passed
    scene = room_scene(tmp_path, open_side=True)
    report = pickle.loads(pickle.dumps(sf.audit(scene, time_budget=math.inf)))
    [fall] = report.findings
    assert (report.passed, fall.kind, fall.node_name) == (False, "fall", "floor")
    assert fall.site[2] < -3.5
    assert report.coverage > 0.9

    report.save(tmp_path / "out")
    simulation = sf.Simulation(sf.Scene.load(tmp_path / "out/scene.json"))
    simulation.play(tmp_path / "out/fall-1.jsonl", fall.steps)
    assert simulation.pose("hero").position == tuple(fall.path[-1])
    assert fall.path[-1, 1] < -1
    assert sf.audit(scene, accept=tmp_path / "out/findings.json").passed
    [(kind, _)] = sf.audit(room_scene(tmp_path), accept=tmp_path / "out/findings.json").mended
    assert kind == "fall"


def test_the_audit_takes_marks(tmp_path):
    scene, wall_top = room_scene(tmp_path), ((-5, 4.5, -1), (-4, 5, 1))
    corner = ((3, 0, 3), (4, 1, 4))
    report = sf.audit(scene, marks=[sf.Reach("top", wall_top), sf.Avoid("east wall", "east")])
    assert {(each.kind, each.mark) for each in report.findings} == {
        ("missed", "top"),
        ("skip", "east wall"),
    }
    early = [sf.Reach("top", wall_top), sf.Reach("corner", corner, after="top")]
    skips = [each for each in sf.audit(scene, marks=early).findings if each.kind == "skip"]
    assert [(each.mark, each.after) for each in skips] == [("corner", "top")]
    helped = sf.audit(scene, marks=[sf.Reach("top", wall_top), sf.Teleporter(corner, (-4.5, 5, 0))])
    assert "missed" not in [each.kind for each in helped.findings]
    with pytest.raises(sf.InvalidValueError, match="nowhere"):
        sf.audit(scene, marks=[sf.Lift("nowhere", (0, 1, 0))])


def test_an_audit_that_is_cut_short_does_not_pass(tmp_path):
    path = tmp_path / "plain.obj"
    path.write_text(box_obj("plain", (-150, -1, -150), (150, 0, 150)))
    scene = sf.Scene.from_level(path, spawn=(0, 1, 0))
    stopped = sf.audit(scene, progress=lambda share, places: False, threads=1)
    assert (stopped.end, stopped.passed) == ("cancelled", False)
    assert sf.audit(room_scene(tmp_path), max_places=5).end == "out_of_places"

    def interrupt(share, places):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sf.audit(scene, progress=interrupt)
