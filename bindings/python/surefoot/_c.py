"""Loads the C API, and turns its statuses into exceptions."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from . import _abi as abi
from . import _values as values
from ._errors import InvalidValueError, StateError

S = TypeVar("S", bound=ctypes.Structure)

LIBRARIES = Path(__file__).parent / "lib"

# ctypes releases the GIL for each call into a CDLL.
lib = ctypes.CDLL(str(LIBRARIES / "libsurefoot.so"))


def _raise_unless_ok(status: int, *_: object) -> Any:
    if status == abi.SF_OK:
        return status
    message = lib.sf_last_error().decode(errors="replace")
    if status == abi.SF_INVALID_ARGUMENT:
        raise InvalidValueError(message, lib.sf_last_error_field().decode(errors="replace"))
    if status == abi.SF_BUFFER_TOO_SMALL:
        return status
    raise MemoryError(message) if status == abi.SF_OUT_OF_MEMORY else StateError(message)


def _declare_functions() -> None:
    own = {"sf_python_views": (abi.sf_status, (ctypes.c_void_p, ctypes.c_void_p))}
    for name, (result, arguments) in (abi.FUNCTIONS | own).items():
        function = getattr(lib, name)
        function.restype, function.argtypes = result, arguments
        if result is abi.sf_status:
            function.errcheck = _raise_unless_ok


_declare_functions()


def _destroy(destroy: Callable[..., object], pointer: ctypes.c_void_p, process: int) -> None:
    # A fork has none of the threads that the object may wait for.
    if os.getpid() == process:
        destroy(pointer)


class Handle:
    """Owns a native object. Passing it to a call keeps that alive until the call returns."""

    def __init__(
        self, create: Callable[..., object], destroy: Callable[..., object], *arguments: object
    ) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.process = os.getpid()
        self.needs: object = None  # Whatever must live as long as the object.
        ending: Any = weakref.finalize(self, _destroy, destroy, self._as_parameter_, self.process)
        ending.atexit = False  # At exit a daemon thread may still be using it.
        create(*arguments, ctypes.byref(self._as_parameter_))

    @property
    def address(self) -> int | None:
        return self._as_parameter_.value

    def __reduce__(self) -> NoReturn:
        raise TypeError("a native object cannot be pickled")


def sized(kind: type[S], /, **fields: object) -> S:
    """A struct that starts with its size."""
    return kind(size=ctypes.sizeof(kind), **fields)


def vector(name: str, value: object) -> ctypes.Array[ctypes.c_double]:
    return abi.sf_vec3(*values.floats(name, value, 3))


def pose(position: object, rotation: object) -> ctypes.Array[ctypes.c_double]:
    return abi.sf_pose(*values.vec3("position", position), *values.quat("rotation", rotation))


def new_pool(threads: int) -> Handle | None:
    if threads == 1:
        return None
    return Handle(lib.sf_executor_create_pool, lib.sf_executor_destroy, threads)


_pools = threading.local()


def shared_pool(threads: int) -> Handle | None:
    """A pool that this thread keeps from one call to the next."""
    wanted = (values.whole("threads", threads, 0, values.MAX_THREADS), os.getpid())
    if wanted[0] == 1:
        return None
    if getattr(_pools, "made_for", None) != wanted:
        _pools.pool, _pools.made_for = new_pool(wanted[0]), wanted
    pool: Handle | None = _pools.pool
    return pool
