"""Calls the library of levels, scenes and the audit, which is loaded when it is first needed."""

import ctypes
import functools
import json
import math
import os
import re
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _c as c
from . import _values as values
from ._errors import InvalidValueError, SceneWarning, StateError, refusal

FileName: TypeAlias = str | os.PathLike[str]


class _ReplyView(ctypes.Structure):
    _fields_ = (("json", ctypes.c_char_p), ("bytes", ctypes.c_void_p), ("count", ctypes.c_uint64))


class Text(ctypes.Structure):
    """The bytes of a document, and what messages call it."""

    _fields_ = (("text", ctypes.c_char_p), ("size", ctypes.c_uint64), ("name", ctypes.c_char_p))


class Reply(NamedTuple):
    value: Any = None
    data: bytes = b""

    def array(self, place: list[int], dtype: Any) -> Any:
        """One of the arrays in `data`, from where `value` says that it is."""
        return np.frombuffer(memoryview(self.data)[place[0] : place[1]], dtype)


_NOTHING = Reply()


def _lacks_avx2() -> bool:
    try:
        flags = re.search(r"^flags\s*:(.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    except OSError:
        return False
    return flags is not None and "avx2" not in flags[1].split()


@functools.cache
def _library() -> ctypes.CDLL:
    # Without it, merely loading Jolt would end the process.
    if _lacks_avx2():
        raise StateError("levels, scenes and the audit need a processor with AVX2")
    return ctypes.CDLL(str(c.LIBRARIES / "libsurefoot_scenes.so"))


@functools.cache
def function(name: str, result: Any = None) -> Any:
    found = _library()[name]
    found.restype = result
    return found


def _warn(message: str) -> None:
    """As from the line of the user's that called the package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, SceneWarning, stacklevel=level)


def call(name: str, *arguments: object) -> Reply:
    """Whole numbers go as 64 bits, and arrays as their addresses."""
    native = [
        ctypes.c_uint64(each)
        if isinstance(each, int)
        else ctypes.c_void_p(each.ctypes.data)
        if isinstance(each, np.ndarray)
        else each
        for each in arguments
    ]
    address = function(name, ctypes.c_void_p)(*native)
    if not address:
        return _NOTHING
    try:
        view = _ReplyView.from_address(address)
        text = view.json
        data = (ctypes.c_char * view.count).from_address(view.bytes).raw if view.count else b""
    finally:
        function("freeReply")(ctypes.c_void_p(address))
    if text is None:
        raise MemoryError
    reply = json.loads(text)
    for message in reply["warnings"]:
        _warn(message)
    if "error" in reply:
        raise InvalidValueError(**reply["error"])
    return Reply(reply["value"], data)


def create(name: str, destroy: str, *arguments: object) -> c.Handle:
    return c.Handle(functools.partial(call, name), function(destroy), *arguments)


def _plain(name: str, value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, Mapping):
        within = f"{name}." if name else ""
        return {
            values.instance(f"{name} key", key, str): _plain(within + key, each)
            for key, each in value.items()
        }
    if isinstance(value, (list, tuple)):
        return [_plain(f"{name}[{i}]", each) for i, each in enumerate(value)]
    if isinstance(value, float) and not math.isfinite(value):
        raise refusal(name, f"must be finite, but is {value}")
    if value is None or isinstance(value, (str, int, float)):
        return value
    raise values.wrong_type(name, "something that JSON can hold", value)


def to_json(value: object, name: str = "") -> bytes:
    return json.dumps(_plain(name, value)).encode()


def file_name(path: FileName) -> bytes:
    """For the library, to which "-" would be standard input or output."""
    name = os.fsencode(path)
    if b"\0" in name:
        raise refusal("path", "holds a null byte")
    return b"./-" if name == b"-" else name


def existing_file(path: FileName) -> bytes:
    """Raises Python's own FileNotFoundError, where the library would give a message."""
    name = file_name(path)
    Path(os.fsdecode(name)).stat()
    return name


def write_file(path: FileName, data: bytes) -> None:
    """An earlier file is replaced only once the new one is whole."""
    name = file_name(path)
    try:
        call("writeWholeFile", name, data, len(data))
    except InvalidValueError as error:
        raise OSError(str(error)) from None
