"""Scene documents."""

import ctypes
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _native as native
from . import _values as values
from ._errors import InvalidValueError, refusal
from ._level import LevelOptions, capsule_of, level_arguments
from ._native import FileName
from ._settings import Settings, settings_to_payload
from ._values import Vector

MAX_BYTES = 512 * 2**20
_DEFAULT_HERO = Settings()


def read_file(path: FileName, max_bytes: int = MAX_BYTES) -> bytes:
    limit, data = values.whole("max_bytes", max_bytes, 0, 2**53), bytearray()
    with Path(path).open("rb") as file:
        while len(data) <= limit and (piece := file.read(2**20)):
            data += piece
    if len(data) > limit:
        name = os.fspath(path)
        raise InvalidValueError(f"{name}: is longer than the limit of {limit} bytes", file=name)
    return bytes(data)


def text_to_c(data: bytes, name: str) -> Any:
    return ctypes.byref(native.Text(data, len(data), native.file_name(name)))


def encode(text: str | bytes) -> bytes:
    return text.encode(errors="surrogatepass") if isinstance(text, str) else text


class Scene:
    """A checked scene document, which never changes. A `Simulation` steps a copy of it.

    Make one from JSON text or from a dict, which messages then call `name`.
    """

    def __init__(self, document: str | bytes | Mapping[str, Any], name: str = "") -> None:
        if isinstance(document, Mapping):
            document = native.to_json(document, "document")
        if not isinstance(document, (str, bytes)):
            raise values.wrong_type("document", "text or a dict", document)
        self._source, self._name = encode(document), values.instance("name", name, str)
        native.call("checkDocument", self._to_c())

    @classmethod
    def _trusted(cls, source: bytes, name: str = "") -> "Scene":
        scene = cls.__new__(cls)
        scene._source, scene._name = source, name
        return scene

    @classmethod
    def load(cls, path: FileName, *, max_bytes: int = MAX_BYTES) -> "Scene":
        """Reads a document. An error names the file, the line, the column and the field."""
        if Path(path).suffix.lower() in (".obj", ".gltf", ".glb"):
            raise refusal("path", f"{path} is a level, not a document; use Scene.from_level")
        return cls(read_file(path, max_bytes), os.fspath(path))

    @classmethod
    def from_level(
        cls,
        path: FileName,
        options: LevelOptions | None = None,
        *,
        hero: Settings | None = _DEFAULT_HERO,
        spawn: Vector | None = None,
    ) -> "Scene":
        """An OBJ or glTF level, with a character called "hero" unless that is None.

        `spawn` is the centre of its capsule. By default it starts on open floor.
        """
        paths, others = level_arguments(path, options)
        if hero is not None:
            others["capsule"] = capsule_of(values.instance("hero", hero, Settings))
            others["spawn"] = None if spawn is None else values.vec3("spawn", spawn)
            character = {"type": "swept-character-controller", "data": settings_to_payload(hero)}
            others["hero"] = {
                "id": "hero",
                "type": "group",
                "transformAuthority": "kinematic",
                "components": [character],
            }
        elif spawn is not None:
            raise refusal("spawn", "needs a hero")
        text = native.call("importLevel", paths, native.to_json(others)).data
        return cls._trusted(text, os.fspath(path))

    def __repr__(self) -> str:
        return f"<Scene {self._name!r} of {len(self._source)} bytes>"

    def to_json(self) -> str:
        """The canonical text."""
        return native.call("canonicalText", self._to_c()).data.decode()

    def to_dict(self) -> dict[str, Any]:
        """A copy to change, and to make another scene from."""
        document: dict[str, Any] = json.loads(self.to_json())
        return document

    def save(self, path: FileName) -> None:
        """Writes the canonical text. An earlier file is replaced only once the new one is whole."""
        native.write_file(path, self.to_json().encode() + b"\n")

    def _to_c(self) -> Any:
        return text_to_c(self._source, self._name)
