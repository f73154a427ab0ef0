"""Worlds and files that several tests use."""

import os
from pathlib import Path

import numpy as np

import surefoot as sf

SOURCE = Path(os.environ.get("SUREFOOT_SOURCE") or Path(__file__).parents[3])
BITS = SOURCE / "tests/bits"
STANDING = 0.91  # The height of a default character's centre above its floor.
FORWARD = sf.Input(forward=1)


def flat_world(**floor):
    world = sf.World()
    world.add(sf.Box((50, 0.5, 50)), (0, -0.5, 0), **floor)
    return world


def run(character, steps, input=FORWARD):
    return [character.step(input) for _ in range(steps)]


def hills():
    """The scenario of bindings/c/examples/hills.c."""
    row, column = np.mgrid[:129, :129]
    along, across = row % 16, column % 16
    height = along * (16 - along) + across * (16 - across) + 64 * ((row * 7 + column * 3) % 61 == 0)
    vertices = np.stack([column - 64, height / 32, row - 64], axis=-1).reshape(-1, 3)
    corners = (row * 129 + column)[:128, :128].reshape(-1, 1)
    return sf.World(
        [sf.Surface(sf.Mesh(vertices, (corners + np.array([0, 129, 1, 1, 129, 130])).ravel()))]
    )


def hikers(world, **options):
    i = np.arange(200)
    starts = np.stack([i % 20 * 2 - 19.25, np.full(200, 7), i // 20 * 4 - 18.5], axis=-1)
    return sf.Crowd(world, starts, sf.Settings.preset("shooter", move_speed=4), **options)


def hike(crowd, steps):
    i = np.arange(len(crowd))
    for step in steps:
        crowd.inputs["forward"] = 1
        crowd.inputs["yaw"] = (i * 32 + step) / 256
        crowd.inputs["jump"] = (i + step) % 200 == 0
        crowd.step()


def box_obj(name, low, high, material=None):
    corners = [[(low, high)[i >> axis & 1][axis] for axis in range(3)] for i in range(8)]
    faces = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
    lines = [f"o {name}", f"usemtl {material or name}"]
    lines += ["v {} {} {}".format(*corner) for corner in corners]
    lines += ["f " + " ".join(str(i - 8) for i in face) for face in faces]
    return "\n".join(lines) + "\n"


def write_room(folder, *, open_side=False):
    """A floor of 8 by 8 metres within walls."""
    text = box_obj("floor", (-4, -1, -4), (4, 0, 4))
    text += box_obj("west", (-5, -1, -5), (-4, 4, 5)) + box_obj("east", (4, -1, -5), (5, 4, 5))
    text += box_obj("south", (-4, -1, 4), (4, 4, 5))
    if not open_side:
        text += box_obj("north", (-4, -1, -5), (4, 4, -4))
    path = folder / "la pièce.obj"
    path.write_text(text)
    return path


def vector(x, y, z):
    return {"x": x, "y": y, "z": z}


def box_node(name, position, half_extents, **body):
    shape = {"type": "box", "halfExtents": vector(*half_extents)}
    return {
        "id": name,
        "type": "group",
        "transformAuthority": "physics" if body["type"] == "dynamic" else "manual",
        "transform": {"position": vector(*position)},
        "components": [
            {"type": "rigid-body", "data": body},
            {"type": "collider", "data": {"shape": shape}},
        ],
    }


def small_document():
    hero = {
        "id": "hero",
        "type": "group",
        "transformAuthority": "kinematic",
        "transform": {"position": vector(0, 2, 0)},
        "components": [
            {"type": "swept-character-controller", "data": {"radius": 0.4, "halfHeight": 0.5}}
        ],
    }
    floor = box_node("floor", (0, -0.5, 0), (20, 0.5, 20), type="static")
    crate = box_node("crate", (5, 2, 0), (0.5, 0.5, 0.5), type="dynamic", reportEvents=True)
    root = {"id": "root", "type": "scene", "children": [floor, crate, hero]}
    return {"formatVersion": 1, "nodes": [root]}
