"""OBJ and glTF files, as surfaces for a world."""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native as native
from . import _values as values
from ._native import FileName, Reply
from ._settings import Settings
from ._shapes import Box, Capsule, Cone, ConvexHull, Cylinder, Mesh, Shape, Sphere
from ._surfaces import Material, Surface, SurfaceKind, Volume
from ._values import Pose, Vec3


@dataclass(frozen=True, kw_only=True)
class LevelOptions:
    """How to read a level file."""

    scale: float = 1.0
    """Metres in one unit of the file."""
    up: Literal["y", "z"] = "y"
    """The axis that points up in the file."""
    only: Sequence[str] = ()
    """If any, only nodes with these names are kept, with their descendants. * is any text."""
    skip: Sequence[str] = ()
    """Nodes to leave out, named in the same way."""
    merge: bool = False
    """Make one part of all plain meshes, at the cost of their names."""
    plain_meshes: bool = False
    """Make every mesh solid and static, whatever the file says of collision."""
    names: Literal["none", "godot", "unreal"] = "none"
    """Whose way of marking collision in the names of nodes to honour."""
    surfaces: FileName | None = None
    """A JSON file of rules that turn names into ice, water, ladders and so on."""
    asset_folder: FileName | None = None
    """A glTF file's buffers may be in or below this folder, as well as the level's own."""
    max_triangles: int = 10_000_000
    max_bytes: int = 2**30


def level_arguments(path: FileName, options: LevelOptions | None) -> tuple[Any, dict[str, object]]:
    """The names of files and the other options, as the library takes them."""
    given = LevelOptions() if options is None else values.instance("options", options, LevelOptions)
    paths = (ctypes.c_char_p * 3)(
        native.existing_file(path),
        b"" if given.surfaces is None else native.existing_file(given.surfaces),
        b"" if given.asset_folder is None else native.existing_file(given.asset_folder),
    )
    return paths, {
        "scale": values.number("scale", given.scale),
        "up": values.choice("up", given.up, {"y": "y", "z": "z"}),
        "only": values.instances("only", given.only, str),
        "skip": values.instances("skip", given.skip, str),
        "merge": values.flag("merge", given.merge),
        "plain_meshes": values.flag("plain_meshes", given.plain_meshes),
        "names": values.choice("names", given.names, {n: n for n in ("none", "godot", "unreal")}),
        "max_triangles": values.whole("max_triangles", given.max_triangles, 0, 2**53),
        "max_bytes": values.whole("max_bytes", given.max_bytes, 0, 2**53),
    }


@dataclass(frozen=True, eq=False)
class Level:
    """The collision of a level, in metres with +Y up. `World(level)` has all of its surfaces.

    In a world its bodies stay where they are until you move them. For them to fall and swing,
    simulate `Scene.from_level` instead.
    """

    parts: tuple[Surface, ...]
    """Solid and static."""
    triggers: tuple[Surface, ...]
    """Static sensors, water and ladders among them."""
    bodies: tuple[tuple[str, tuple[Surface, ...]], ...]
    """The name and the parts of each body. A part's `owner` counts its body from 1."""
    joints: tuple[str, ...]
    """Only their names."""
    unsolid_meshes: tuple[str, ...]
    """The names of those that the file, or a rule, gives no collision."""
    _solids: tuple[tuple[NDArray[np.float64], NDArray[np.uint32]], ...] = field(repr=False)

    def __iter__(self) -> Iterator[Surface]:
        yield from self.parts
        yield from self.triggers
        for _, parts in self.bodies:
            yield from parts

    def triangles(self) -> NDArray[np.float64]:
        """The corners of all that is solid, as (triangles, 3, 3)."""
        each = [vertices[indices].reshape(-1, 3, 3) for vertices, indices in self._solids]
        return np.concatenate([np.empty((0, 3, 3)), *each])

    def find_spawn(self, settings: Settings | None = None) -> Vec3:
        """Where a character stands clear of everything, just above open floor."""
        corners = self.triangles()
        capsule = native.to_json(capsule_of(Settings() if settings is None else settings))
        reply = native.call("findSpawnAmong", corners, 3 * len(corners), capsule)
        return values.vec3("spawn", reply.value)


def capsule_of(settings: Settings) -> dict[str, float]:
    values.instance("settings", settings, Settings)
    return {"radius": settings.radius, "halfHeight": settings.half_height}


class _Reader:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self.solids: list[tuple[NDArray[np.float64], NDArray[np.uint32]]] = []

    def surfaces(
        self, parts: Any, kind: SurfaceKind = "fixed", owner: int = 0
    ) -> tuple[Surface, ...]:
        return tuple(self._surface(part, kind, owner) for part in parts)

    def _points(self, place: list[int]) -> Any:
        return self._reply.array(place, np.float64).reshape(-1, 3)

    def _shape(self, kind: str, arguments: Any) -> Shape:
        if kind == "convex-hull":
            return ConvexHull(self._points(arguments[0]))
        if kind == "triangle-mesh":
            return Mesh(self._points(arguments[0]), self._reply.array(arguments[1], np.uint32))
        plain = {
            "sphere": Sphere,
            "box": Box,
            "capsule": Capsule,
            "cylinder": Cylinder,
            "cone": Cone,
        }
        made: Shape = values.choice("shape", kind, plain)(*arguments)
        return made

    def _surface(self, part: Any, kind: SurfaceKind, owner: int) -> Surface:
        vertices = self._points(part["vertices"])
        triangles = self._reply.array(part["triangles"], np.uint32)
        if "shape" in part:
            shape, pose = self._shape(part["shape"], part["arguments"]), Pose(*part["pose"])
            vertices, triangles = vertices.copy(), triangles.copy()
        else:
            shape, pose = (mesh := Mesh(vertices, triangles)), Pose()
            vertices, triangles = mesh._arguments
        if not part["sensor"]:
            self.solids.append((vertices, triangles))
        indices = self._reply.array(part.get("indices", [0, 0]), np.uint8)
        return Surface(
            shape,
            *pose,
            kind=kind,
            owner=owner,
            materials=[Material(**each) for each in part.get("materials", ())],
            material_indices=indices if indices.size else None,
            volume=Volume(part["volume"], part["current"]) if "volume" in part else None,
            **{key: part[key] for key in ("name", "sensor", "groups", "mask")},
        )


def load_level(path: FileName, options: LevelOptions | None = None) -> Level:
    """Reads an OBJ, glTF or GLB file. What cannot be made as the file has it is a SceneWarning."""
    paths, others = level_arguments(path, options)
    reply = native.call("readLevel", paths, native.to_json(others))
    reader, level = _Reader(reply), reply.value
    return Level(
        reader.surfaces(level["parts"]),
        reader.surfaces(level["triggers"]),
        tuple(
            (
                body["name"],
                reader.surfaces(body["parts"], "fixed" if body["fixed"] else "moving", n),
            )
            for n, body in enumerate(level["bodies"], 1)
        ),
        tuple(level["joints"]),
        tuple(level["unsolid"]),
        tuple(reader.solids),
    )
