"""Moves game characters through 3D worlds, with the same bits on every machine.

Axes are right-handed with +Y up. Units are metres, seconds, radians and kilograms.
"""

from . import _c
from ._audit import AuditReport, Finding, UnreachedFloor, audit
from ._casts import Query, make_rays, make_sweeps
from ._character import Character
from ._crowd import Crowd
from ._errors import Error, InvalidValueError, SceneWarning, StateError
from ._fields import RAY, SWEEP, Contact, Hit, Impulse, Ledge, MotorHit, MotorVolume, Report, View
from ._level import Level, LevelOptions, load_level
from ._marks import Avoid, JumpPad, Lift, Reach, Teleporter
from ._motor import Mode, Motor
from ._scene import Scene
from ._settings import Settings
from ._shapes import Box, Capsule, Cone, ConvexHull, Cylinder, HeightField, Mesh, Shape, Sphere
from ._simulation import Event, Simulation, Snapshot
from ._state import Input, ModeId, State
from ._surfaces import GravityZone, Material, Motion, Surface, Volume
from ._values import Pose
from ._world import World

__version__: str = _c.lib.sf_version().decode()

__all__ = [
    "RAY",
    "SWEEP",
    "AuditReport",
    "Avoid",
    "Box",
    "Capsule",
    "Character",
    "Cone",
    "Contact",
    "ConvexHull",
    "Crowd",
    "Cylinder",
    "Error",
    "Event",
    "Finding",
    "GravityZone",
    "HeightField",
    "Hit",
    "Impulse",
    "Input",
    "InvalidValueError",
    "JumpPad",
    "Ledge",
    "Level",
    "LevelOptions",
    "Lift",
    "Material",
    "Mesh",
    "Mode",
    "ModeId",
    "Motion",
    "Motor",
    "MotorHit",
    "MotorVolume",
    "Pose",
    "Query",
    "Reach",
    "Report",
    "Scene",
    "SceneWarning",
    "Settings",
    "Shape",
    "Simulation",
    "Snapshot",
    "Sphere",
    "State",
    "StateError",
    "Surface",
    "Teleporter",
    "UnreachedFloor",
    "View",
    "Volume",
    "World",
    "audit",
    "load_level",
    "make_rays",
    "make_sweeps",
]
