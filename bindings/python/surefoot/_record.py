"""Frozen dataclasses that are also the rows of NumPy arrays, and structs of the C API."""

import math
import struct
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np

from . import _values as values

R = TypeVar("R", bound="Record")


class _Field(NamedTuple):
    name: str
    code: str  # For the module `struct`.
    start: int
    length: int  # 0 for a single value.


def _layout(dtype: np.dtype[np.void]) -> tuple[struct.Struct, tuple[_Field, ...]]:
    spelling, fields, start = "<", [], 0
    for name in dtype.names or ():
        kind = dtype[name]
        length = math.prod(kind.shape) if kind.shape else 0
        code = {"b1": "?", "u1": "B", "u4": "I", "u8": "Q", "f8": "d"}[kind.base.str[1:]]
        if name == "size" or name.startswith("reserved"):
            spelling += f"{kind.itemsize}x"
            continue
        if code == "B" and length:
            code, length = f"{length}s", 0
        spelling += code * max(length, 1)
        fields.append(_Field(name, code, start, length))
        start += max(length, 1)
    return struct.Struct(spelling), tuple(fields)


class Record:
    """`DTYPE` is that of an array of these."""

    DTYPE: ClassVar[np.dtype[np.void]]
    _LAYOUT: ClassVar[tuple[struct.Struct, tuple[_Field, ...]]]

    def __init_subclass__(cls) -> None:
        cls._LAYOUT = _layout(cls.DTYPE)

    @classmethod
    def from_row(cls: type[R], row: np.void) -> R:
        """A copy of one element of an array."""
        if not isinstance(row, np.void) or row.dtype != cls.DTYPE:
            raise values.wrong_type("row", f"an element of an array of {cls.__name__}.DTYPE", row)
        return unpack(cls, row.tobytes())

    def to_row(self) -> np.void:
        """For assigning to elements of an array."""
        row: np.void = np.frombuffer(bytearray(pack(self)), self.DTYPE)[0]
        return row


def unpack(record: type[R], buffer: Any) -> R:
    form, fields = record._LAYOUT
    flat = form.unpack_from(buffer)
    result = object.__new__(record)
    vars(result).update(
        {name: flat[at : at + length] if length else flat[at] for name, _, at, length in fields}
    )
    return result


def pack(record: Record) -> bytes:
    form, fields = record._LAYOUT
    flat: list[object] = []
    for name, code, _, length in fields:
        value = getattr(record, name)
        if length:
            flat += (
                values.ZERO
                if value is values.ZERO and length == 3
                else values.floats(name, value, length)
            )
        elif code == "d":
            flat.append(values.number(name, value))
        elif code == "?":
            flat.append(value is not False and values.flag(name, value))
        elif code.endswith("s"):
            size = struct.calcsize(code)
            values.whole(f"len({name})", len(values.instance(name, value, bytes)), size, size)
            flat.append(value)
        else:
            flat.append(values.whole(name, value, 0, 256 ** struct.calcsize(code) - 1))
    return form.pack(*flat)
