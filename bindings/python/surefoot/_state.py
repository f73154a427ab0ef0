"""A character's state and input, and their byte forms."""

import ctypes
import enum
from collections.abc import Callable
from typing import TypeVar

from . import _abi as abi
from . import _c as c
from . import _fields as fields
from . import _values as values
from ._record import Record, pack, unpack
from ._values import Vec3, Vector

R = TypeVar("R", bound=Record)


class ModeId(enum.IntEnum):
    """Which way of moving took a step. Your own modes count from `FIRST_CUSTOM`."""

    WALKING = abi.SF_MODE_WALKING
    SWIMMING = abi.SF_MODE_SWIMMING
    CLIMBING = abi.SF_MODE_CLIMBING
    FLYING = abi.SF_MODE_FLYING
    NOCLIP = abi.SF_MODE_NOCLIP
    MANTLING = abi.SF_MODE_MANTLING
    WALL_RUNNING = abi.SF_MODE_WALL_RUNNING
    SLIDING = abi.SF_MODE_SLIDING
    FIRST_CUSTOM = abi.SF_MODE_FIRST_CUSTOM


def buffer_for(record: type[Record]) -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(record.DTYPE.itemsize)


def buffer_of(record: Record) -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(pack(record), record.DTYPE.itemsize)


def _write(write: Callable[..., int], record: Record, capacity: int) -> bytes:
    form, count, raw = ctypes.create_string_buffer(capacity), ctypes.c_uint32(), buffer_of(record)
    write(raw, len(raw), form, capacity, ctypes.byref(count))
    return form.raw[: count.value]


def _read(read: Callable[..., int], record: type[R], data: bytes) -> R:
    form, raw = memoryview(data).tobytes(), buffer_for(record)
    read(form, values.whole("len(data)", len(form)), raw, len(raw), None)
    return unpack(record, raw)


class State(fields.StateFields):
    """All that a character remembers between steps. Keep one to rewind to it."""

    @classmethod
    def at(cls, position: Vector) -> "State":
        """A character that starts with the centre of its capsule there."""
        raw = buffer_for(cls)
        c.lib.sf_state_init(raw, len(raw), c.vector("position", position))
        return unpack(cls, raw)

    @property
    def velocity(self) -> Vec3:
        """In m/s: relative to the ground while it is grounded, and to the world in the air."""
        raw, velocity = buffer_of(self), abi.sf_vec3()
        c.lib.sf_state_get_velocity(raw, len(raw), velocity)
        return velocity[0], velocity[1], velocity[2]

    def with_velocity(self, velocity: Vector) -> "State":
        """On the ground the vertical part is ignored: `Input.launch` takes off."""
        raw = buffer_of(self)
        c.lib.sf_state_set_velocity(raw, len(raw), c.vector("velocity", velocity))
        return unpack(State, raw)

    def to_bytes(self) -> bytes:
        """A compact, versioned form that every language's Surefoot reads back exactly."""
        return _write(c.lib.sf_state_write, self, abi.SF_MAX_STATE_BYTES)

    @classmethod
    def from_bytes(cls, data: bytes) -> "State":
        """The bytes may come from anyone."""
        return _read(c.lib.sf_state_read, cls, data)


class Input(fields.InputFields):
    """What a character is asked to do in one step. By default it stands still."""

    def to_bytes(self) -> bytes:
        """A compact, versioned form that every language's Surefoot reads back exactly."""
        return _write(c.lib.sf_input_write, self, abi.SF_MAX_INPUT_BYTES)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Input":
        """The bytes may come from anyone."""
        return _read(c.lib.sf_input_read, cls, data)
