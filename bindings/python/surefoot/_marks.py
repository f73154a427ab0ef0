"""What a level's geometry does not tell an audit: where players belong, and what the game does."""

from dataclasses import dataclass
from typing import TypeAlias

from . import _values as values
from ._values import Vector

Region: TypeAlias = str | tuple[Vector, Vector]
"""The id or name of a node with colliders, or the low and the high corner of a box."""


@dataclass(frozen=True)
class Reach:
    """Players must be able to get here, and only by way of the `Reach` called `after`, if any."""

    name: str
    region: Region
    after: str = ""


@dataclass(frozen=True)
class Avoid:
    """Players must not be able to get here."""

    name: str
    region: Region


@dataclass(frozen=True)
class Teleporter:
    """The game puts a character that enters the region somewhere else."""

    region: Region
    to: Vector


@dataclass(frozen=True)
class JumpPad:
    """The game throws a character that enters the region."""

    region: Region
    velocity: Vector


@dataclass(frozen=True)
class Lift:
    """The game sends this body `travel` metres and back, taking `seconds` each way."""

    node: str
    travel: Vector
    seconds: float = 3.0
    wait: float = 2.0
    """At each stop, in seconds."""


Mark: TypeAlias = Reach | Avoid | Teleporter | JumpPad | Lift

_KINDS = {
    Reach: "reach",
    Avoid: "avoid",
    Teleporter: "teleporter",
    JumpPad: "jumpPad",
    Lift: "lift",
}


def _region(name: str, region: object) -> object:
    if isinstance(region, str):
        return region
    if not isinstance(region, (tuple, list)) or len(region) != 2:
        raise values.wrong_type(name, "a node or two corners", region)
    return {"low": values.vec3(name, region[0]), "high": values.vec3(name, region[1])}


def mark_to_json(name: str, mark: Mark) -> dict[str, object]:
    if type(mark) not in _KINDS:
        raise values.wrong_type(name, "a Reach, Avoid, Teleporter, JumpPad or Lift", mark)
    result: dict[str, object] = {"kind": _KINDS[type(mark)]}
    for key, value in vars(mark).items():
        field = f"{name}.{key}"
        if key == "region":
            result[key] = _region(field, value)
        elif key in ("to", "velocity", "travel"):
            result[key] = values.vec3(field, value)
        elif key in ("seconds", "wait"):
            result[key] = values.number(field, value)
        else:
            result[key] = values.instance(field, value, str)
    return result
