"""Reads the declarations of surefoot.h, which keeps to a few plain forms of C."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple


class Member(NamedTuple):
    name: str
    type: str  # "*" for any pointer to data.
    length: int  # 0 unless it is an array.
    comment: str


class Struct(NamedTuple):
    members: list[Member]
    comment: str


class Signature(NamedTuple):
    result: str
    arguments: list[str]


@dataclass
class Header:
    constants: dict[str, int] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Signature] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)


_COMMENT = r"/\*((?:(?!\*/).)*)\*/"


def _one_line(comment: str) -> str:
    return " ".join(re.sub(r"\n\s*\*", " ", comment).split())


def _members(body: str) -> list[Member]:
    members = []
    # A comment belongs to the declaration that it follows on the same line.
    body = re.sub(rf"^\s*{_COMMENT}", "", body, flags=re.DOTALL | re.MULTILINE)
    for declaration, comment in re.findall(rf"([^;]+); *(?:{_COMMENT})?", body, re.DOTALL):
        kind, names = re.sub(r"\bconst\b|\*", " ", declaration).split(None, 1)
        for each in names.split(","):
            name, _, length = each.strip().rstrip("]").partition("[")
            spelled = "*" if "*" in declaration else kind
            members.append(Member(name, spelled, int(length or 0), _one_line(comment)))
    return members


def _signature(result: str, arguments: str) -> Signature:
    given = [] if arguments == "void" else arguments.split(",")
    return Signature(result, ["*" if "*" in each else each.split()[0] for each in given])


def read_header(text: str) -> Header:
    header = Header()
    struct = rf"(?:{_COMMENT}\n)?typedef struct (\w+) \{{(.*?)\}} \2;"
    for comment, name, body in re.findall(struct, text, re.DOTALL):
        header.structs[name] = Struct(_members(body), _one_line(comment))
    code = re.sub(_COMMENT, "", text, flags=re.DOTALL)
    for name, value in re.findall(r"\b(SF_\w+) = (\d+)", code):
        header.constants[name] = int(value)
    for result, name, arguments in re.findall(r"typedef (\w+) \(\*(\w+)\)\(([^)]*)\);", code):
        header.callbacks[name] = _signature(result, arguments)
    for result, name, arguments in re.findall(r"\nSF_API ([\w* ]+?)\s+(sf_\w+)\(([^)]*)\);", code):
        header.functions[name] = _signature(result, arguments)
    return header
