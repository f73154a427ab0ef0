"""The installed package needs nothing but itself and what every Linux has."""

import ctypes
import importlib.metadata
import json
import re
import subprocess
import sys
from pathlib import Path

from scenarios import SOURCE

import surefoot as sf

LIBRARIES = Path(sf.__file__).parent / "lib"
SYSTEM = r"(/usr)?/lib\S*/(lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so|ld-linux)"
# The newest that the tag manylinux_2_28 allows.
NEWEST = {"GLIBC": (2, 28), "GLIBCXX": (3, 4, 24), "CXXABI": (1, 3, 11), "GCC": (7, 0, 0)}


def test_only_the_systems_libraries_come_from_outside():
    for library in LIBRARIES.iterdir():
        listed = subprocess.run(["/usr/bin/ldd", library], env={}, capture_output=True, text=True)
        for line in re.findall(r"=> (.*)", listed.stdout):
            assert line.startswith(str(LIBRARIES)) or re.match(SYSTEM, line), (library, line)
        assert "libc.so" in listed.stdout
        for kind, version in re.findall(
            rb"\0(GLIBC|GLIBCXX|CXXABI|GCC)_([\d.]+)(?=\0)", library.read_bytes()
        ):
            assert tuple(map(int, version.split(b"."))) <= NEWEST[kind.decode()], library


def test_the_mover_does_not_load_jolt():
    code = "import surefoot; surefoot.World(); print(open('/proc/self/maps').read())"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "libsurefoot.so" in loaded
    assert "Jolt" not in loaded


def test_what_is_bundled_has_its_notices():
    installed = importlib.metadata.distribution("surefoot")
    assert installed.version == sf.__version__
    contents = installed.read_text("notices/CONTENTS")
    for library in LIBRARIES.glob("*-surefoot.so"):
        assert f"lib/{library.name.removesuffix('-surefoot.so')}.so" in contents
    names = re.findall(r": (\S+) [\d.]+,", contents)
    assert {"jolt-physics", "draco"} <= set(names)
    for name in names:
        assert any(f"notices/{name}/" in str(file) and file.size for file in installed.files)


def test_generated_structs_are_laid_out_as_the_librarys():
    described = json.loads((SOURCE / "bindings/settings.json").read_text())
    for name, layout in described["structs"].items():
        struct = getattr(sf._abi, name)
        assert ctypes.sizeof(struct) == layout["size"]
        for field in layout["fields"] if issubclass(struct, ctypes.Structure) else ():
            assert getattr(struct, field["name"]).offset == field["offset"]
    for name, record in [
        ("state", sf.State),
        ("input", sf.Input),
        ("report", sf.Report),
        ("hit", sf.Hit),
    ]:
        for field in described["structs"][f"sf_{name}"]["fields"]:
            assert record.DTYPE.fields[field["name"]][1] == field["offset"]
