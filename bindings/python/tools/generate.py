"""Writes the package's _abi.py and _fields.py from surefoot.h and the one list of settings.

usage: generate.py BINDINGS_FOLDER PACKAGE_FOLDER
"""

import json
import keyword
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from read_header import Header, Member, Signature, read_header

NOTICE = '"""Generated from surefoot.h and settings.json."""\n'

SCALARS = {
    "double": ("c_double", "<f8"),
    "float": ("c_float", "<f4"),
    "char": ("c_char", "S1"),
    "int32_t": ("c_int32", "<i4"),
    "int64_t": ("c_int64", "<i8"),
    "uint8_t": ("c_uint8", "u1"),
    "uint16_t": ("c_uint16", "<u2"),
    "uint32_t": ("c_uint32", "<u4"),
    "uint64_t": ("c_uint64", "<u8"),
    "sf_surface_id": ("c_uint64", "<u8"),
}
# These structs are plain runs of numbers in Python.
VECTORS = {"sf_vec2": 2, "sf_vec3": 3, "sf_quat": 4, "sf_pose": 7}
ANNOTATIONS = {"sf_vec2": "Vec2", "sf_vec3": "Vec3", "sf_quat": "Quat"}
RECORDS = {
    "sf_state": "StateFields",
    "sf_input": "InputFields",
    "sf_report": "Report",
    "sf_view": "View",
    "sf_contact": "Contact",
    "sf_impulse": "Impulse",
    "sf_hit": "Hit",
    "sf_motor_hit": "MotorHit",
    "sf_ledge": "Ledge",
    "sf_motor_volume": "MotorVolume",
}
# The header's comments become docstrings, in which these have other names.
PYTHON_NAMES = {
    "sf_mode_id": "`ModeId`",
    "sf_world_get_material": "`World.material`",
    "sf_stepper_contacts": "`Crowd.contacts`",
    "sf_stepper_impulses": "`Crowd.impulses`",
    "sf_state_get_velocity": "`State.velocity`",
    "SF_UP_MANUAL": 'the `up_source` "manual"',
    "sf_state_init": "`State.at`",
    "sf_state_set_velocity": "`State.with_velocity`",
}
DOCUMENT_KEYS = {"groups": "collisionGroups", "mask": "collisionMask"}


def ctype(header: Header, kind: str) -> str:
    if kind == "*" or kind in header.callbacks:
        return "ctypes.c_void_p"
    if kind in SCALARS:
        return f"ctypes.{SCALARS[kind][0]}"
    return {"void": "None", "const char*": "ctypes.c_char_p"}.get(kind, kind)


def types_of(header: Header, signature: Signature) -> tuple[str, str]:
    arguments = "".join(f"{ctype(header, each)}, " for each in signature.arguments)
    return ctype(header, signature.result), arguments


def abi_lines(header: Header) -> Iterator[str]:
    yield f"{NOTICE}\nimport ctypes\nfrom typing import Any\n"
    yield from (f"{name} = {value}" for name, value in header.constants.items())
    yield "\nsf_status = ctypes.c_int32  # No function returns an int32_t that is not a status."
    for name, length in VECTORS.items():
        yield f"{name}: type[ctypes.Array[ctypes.c_double]] = ctypes.c_double * {length}"
    for name, struct in header.structs.items():
        if name not in VECTORS:
            yield f"\n\nclass {name}(ctypes.Structure):\n    _fields_ = ("
            for member in struct.members:
                count = f" * {member.length}" if member.length else ""
                yield f'        ("{member.name}", {ctype(header, member.type)}{count}),'
            yield "    )"
    yield "\n"
    for name, signature in header.callbacks.items():
        yield "{} = ctypes.CFUNCTYPE({}, {})".format(name, *types_of(header, signature))
    yield "\nFUNCTIONS: dict[str, tuple[Any, tuple[Any, ...]]] = {"
    for name, signature in header.functions.items():
        yield '    "{}": ({}, ({})),'.format(name, *types_of(header, signature))
    yield "}"


def docstring(text: str) -> str:
    text = re.sub(r"\b(sf|SF)_\w+", lambda name: PYTHON_NAMES.get(name[0], name[0]), text)
    text = text.replace("An `M", "A `M").replace("\\", "\\\\").replace('"', '\\"')
    return f'    """{text}"""'


def dtype_of(members: list[Member], flags: set[str]) -> str:
    """It names the reserved bytes too, since NumPy does not copy the gaps between fields."""
    fields: list[tuple[Any, ...]] = []
    for name, kind, length, _ in members:
        shape = tuple(each for each in (length, VECTORS.get(kind)) if each)
        code = "?" if name in flags else "<f8" if kind in VECTORS else SCALARS[kind][1]
        fields.append((name, code, shape) if shape else (name, code))
    return f"np.dtype({fields})"


def annotation_of(member: Member, is_flag: bool) -> str:
    if member.type in VECTORS:
        return (
            "tuple[float, ...]"
            if member.length
            else ANNOTATIONS.get(member.type, "tuple[float, ...]")
        )
    if member.length:
        return "bytes"
    return "bool" if is_flag else "float" if member.type == "double" else "int"


def record_lines(header: Header, layouts: Any, name: str) -> Iterator[str]:
    struct = header.structs[name]
    known = {each["name"]: each["type"] for each in layouts[name]["fields"]}
    flags = {each for each, kind in known.items() if kind == "flag"}
    yield f"\n\n@dataclass(frozen=True, kw_only=True)\nclass {RECORDS[name]}(Record):"
    if struct.comment:
        yield docstring(struct.comment) + "\n"
    yield f"    DTYPE: ClassVar[np.dtype[np.void]] = {dtype_of(struct.members, flags)}\n"
    for member in struct.members:
        if member.name == "size" or member.name.startswith("reserved"):
            continue
        assert not keyword.iskeyword(member.name), member.name
        annotation = annotation_of(member, member.name in flags)
        if name == "sf_input":
            zeros = {"Vec3": "Vector = ZERO", "bool": "bool = False", "float": "float = 0.0"}
            annotation = zeros.get(annotation, "int = 0")
        yield f"    {member.name}: {annotation}"
        if member.comment:
            yield docstring(member.comment)


def choices_of(setting: Any, described: Any) -> dict[str, int]:
    return dict(described["enums"][f"sf_{setting['name']}"])


def setting_declaration(setting: Any, described: Any) -> str:
    default = setting["default"]
    if setting["type"] == "enum":
        choices = choices_of(setting, described)
        usual = next(name for name, value in choices.items() if value == default)
        return f"Literal{list(choices)} = {usual!r}"
    if setting["type"] == "number":
        return f"float = {float(default)!r}".replace("inf", "math.inf")
    return f"{type(default).__name__} = {default!r}"


def settings_lines(described: Any) -> Iterator[str]:
    settings = described["settings"]
    yield "\n\n@dataclass(frozen=True, kw_only=True)\nclass SettingsFields:"
    for each in settings:
        yield f"    {each['name']}: {setting_declaration(each, described)}"
        yield docstring(each["description"] + (f" In {each['unit']}." if each["unit"] else ""))
    choices = {
        each["name"]: choices_of(each, described) for each in settings if each["type"] == "enum"
    }
    yield f"\n\nCHOICES = {choices}"
    keys = {each["name"]: each["camelName"] for each in settings} | DOCUMENT_KEYS
    yield f"DOCUMENT_KEYS = {keys}"


def fields_lines(header: Header, described: Any) -> Iterator[str]:
    yield f"{NOTICE}\nimport math\nfrom dataclasses import dataclass"
    yield "from typing import ClassVar, Literal\n\nimport numpy as np\n"
    yield "from ._record import Record\nfrom ._values import ZERO, Quat, Vec2, Vec3, Vector\n"
    for name in ("ray", "sweep"):
        dtype = dtype_of(header.structs[f"sf_{name}"].members, set())
        yield f"{name.upper()}: np.dtype[np.void] = {dtype}"
    for name in RECORDS:
        yield from record_lines(header, described["structs"], name)
    yield from settings_lines(described)


def main(bindings: Path, package: Path) -> None:
    header = read_header((bindings / "c/include/surefoot.h").read_text())
    described = json.loads((bindings / "settings.json").read_text())
    (package / "_abi.py").write_text("\n".join(abi_lines(header)) + "\n")
    (package / "_fields.py").write_text("\n".join(fields_lines(header, described)) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
