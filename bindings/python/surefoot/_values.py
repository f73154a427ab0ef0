"""Checks of arguments, since ctypes and NumPy would wrap, truncate or misread many in silence."""

import numbers
import operator
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import refusal

T = TypeVar("T")

Vec2: TypeAlias = tuple[float, float]
Vec3: TypeAlias = tuple[float, float, float]
Quat: TypeAlias = tuple[float, float, float, float]
Vector: TypeAlias = Sequence[float] | NDArray[Any]
Rows: TypeAlias = NDArray[np.void]

ZERO: Vec3 = (0.0, 0.0, 0.0)
UNTURNED: Quat = (0.0, 0.0, 0.0, 1.0)
ALL_GROUPS = MAX_U32 = 2**32 - 1
MAX_U64 = 2**64 - 1
MAX_THREADS = 1024
_ARRAYS = (np.ndarray, np.void)


class Pose(NamedTuple):
    """A place, and a rotation as a quaternion (x, y, z, w)."""

    position: Vec3 = ZERO
    rotation: Quat = UNTURNED


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name}: must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def instances(name: str, values: object, kind: type[T]) -> tuple[T, ...]:
    if not isinstance(values, Sequence) or isinstance(values, str):
        raise wrong_type(name, f"a sequence of {kind.__name__}", values)
    return tuple(instance(f"{name}[{i}]", each, kind) for i, each in enumerate(values))


def number(name: str, value: object) -> float:
    if type(value) is float:
        return value
    if type(value) is int or isinstance(value, numbers.Real):
        return float(value)
    raise wrong_type(name, "a number", value)


def whole(name: str, value: object, low: int = 0, high: int = MAX_U32) -> int:
    try:
        result = operator.index(cast(SupportsIndex, value))
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if not low <= result <= high:
        raise refusal(name, f"must be from {low} to {high}, but is {result}")
    return result


def flag(name: str, value: object) -> bool:
    if isinstance(value, (int, np.bool_, np.integer)) and value in (0, 1):
        return bool(value)
    raise wrong_type(name, "True or False", value)


def choice(name: str, value: object, choices: Mapping[str, T]) -> T:
    if instance(name, value, str) not in choices:
        raise refusal(name, f"must be one of {', '.join(map(repr, choices))}, but is {value!r}")
    return choices[cast(str, value)]


def floats(name: str, value: object, count: int) -> tuple[float, ...]:
    items = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(items, (tuple, list, Sequence)) or isinstance(items, (str, bytes)):
        raise wrong_type(name, f"{count} numbers", value)
    result = tuple([number(name, each) for each in items])
    if len(result) != count:
        raise refusal(name, f"must have {count} numbers, but has {len(result)}")
    return result


def vec3(name: str, value: object) -> Vec3:
    return cast(Vec3, floats(name, value, 3))


def quat(name: str, value: object) -> Quat:
    return cast(Quat, floats(name, value, 4))


def _array(name: str, value: ArrayLike, kinds: str, wanted: str) -> NDArray[Any]:
    try:
        array = np.array(value, order="C")
    except ValueError as error:
        raise refusal(name, str(error)) from None
    if array.size and array.dtype.kind not in kinds:
        raise TypeError(f"{name}: must hold {wanted}, not {array.dtype}")
    whole(f"{name}.size", array.size)
    return array


def float_array(name: str, value: ArrayLike) -> NDArray[np.float64]:
    """A contiguous copy, which no other thread can change."""
    return _array(name, value, "fiu", "numbers").astype(np.float64, copy=False)


def points(name: str, value: ArrayLike) -> NDArray[np.float64]:
    array = float_array(name, value)
    if array.shape != (0,) and (array.ndim != 2 or array.shape[1] != 3):
        raise refusal(name, f"must have the shape (n, 3), but has {array.shape}")
    return array.reshape(-1, 3)


def index_array(name: str, value: ArrayLike, dtype: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    array = _array(name, value, "iu", "whole numbers")
    for extreme in (array.min(), array.max()) if array.size else ():
        whole(name, extreme, 0, np.iinfo(dtype).max)
    return array.astype(dtype, copy=False)


def bytes_of(name: str, value: object, dtype: np.dtype[np.void]) -> bytes:
    """A copy of an array of records, which no other thread can change during a native call."""
    if not isinstance(value, _ARRAYS) or (value.dtype is not dtype and value.dtype != dtype):
        raise wrong_type(name, f"an array with the fields {', '.join(dtype.names or ())}", value)
    if value.size > MAX_U32:
        raise refusal(name, f"has more than {MAX_U32} elements")
    return value.tobytes()


def rows_of(name: str, value: Any, dtype: np.dtype[np.void]) -> Rows:
    """The same as an array."""
    data = bytearray(bytes_of(name, value, dtype))
    return np.frombuffer(data, dtype).reshape(value.shape)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view that cannot be written or resized."""
    view = array.view()
    view.flags.writeable = False
    return view
