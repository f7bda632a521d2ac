"""Reads a binary save as docs/saves.md says to. `reader.py FILE` prints it as JSON."""

import json
import struct
import sys
import zlib
from pathlib import Path
from typing import Any

from grammar import Alternative, Choice, Field, Fields, Grammar, Group, List, Name, Option, Repeat, Term

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/saves.md").read_text(encoding="utf-8")
MAGIC = bytes.fromhex("89 48 55 44 44 4C 45 0A")
KINDS = {1: "strategy", 2: "trace", 3: "view", 4: "huddle", 5: "pilot", 6: "learner"}
INDEXED = {"feature": "features", "action": "actions", "class": "classes", "agent": "slots"}
LONG_INTS = {251: "<H", 252: "<I", 253: "<Q"}

# The lists that indexes and lengths refer to, by name.
Scope = dict[str, list[Any]]


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def width(feature: dict[str, Any]) -> int:
    return {"Position2D": 2, "Position3D": 3}.get(feature["shape"], 1)


def label_of(field: Field) -> str:
    """A field without a label goes by the name of its type."""
    term = field.term.item if isinstance(field.term, Option) else field.term
    label = field.label or (term.name if isinstance(term, Name) else "")
    require(label != "", f"{field.term} needs a label")
    return label


class Save:
    """`contents` has dicts for fields and names for indexes. An alternative is its name, or a dict of that one key."""

    def __init__(self, grammar: Grammar, file: bytes) -> None:
        magic, self.format, kind, length, checksum = struct.unpack_from("<8sHHQI", file)
        require(magic == MAGIC, "it is not a save")
        require(length == len(file) - 24, "its length is wrong")
        require(checksum == zlib.crc32(file[:20] + file[24:]), "its checksum is wrong")
        self.kind = KINDS[kind]
        self.rules = grammar.formats[self.format]
        self.file = file
        self.place = 24
        self.alternatives: set[Alternative] = set()
        self.value_bytes: set[bytes] = set()
        scope: Scope = {}
        self.names = self.read(Name("names"), scope)
        self.contents = self.read(Name(self.kind), scope)
        require(self.place == len(file), f"{len(file) - self.place} bytes follow its end")

    def unpack(self, layout: str) -> Any:  # noqa: ANN401
        [item] = struct.unpack_from(layout, self.file, self.place)
        self.place += struct.calcsize(layout)
        return item

    def integer(self) -> int:
        first: int = self.unpack("B")
        return first if first < 251 else int(self.unpack(LONG_INTS[first]))

    def flag(self) -> bool:
        byte = self.unpack("B")
        require(byte <= 1, f"the flag before byte {self.place} is {byte}")
        return bool(byte)

    def read(self, term: Term, scope: Scope) -> Any:  # noqa: ANN401
        match term:
            case Name(name):
                return self.read_named(name, scope)
            case List(item):
                return [self.read(item, scope) for _ in range(self.integer())]
            case Option(item):
                return self.read(item, scope) if self.flag() else None
            case Repeat(item, count):
                return [self.read(item, scope) for _ in range(self.count(count, scope))]
            case Group(item):
                return self.read(item, dict(scope))
            case Fields([Field(None, only)]):
                return self.read(only, scope)
            case Fields(fields):
                record = {}
                for field in fields:
                    label = label_of(field)
                    record[label] = self.read(field.term, scope)
                    # These fields are those of `names`.
                    if "features" in record:
                        scope[label] = record[label]
                return record
            case Choice(by_tag):
                alternative = by_tag[self.unpack("B")]
                self.alternatives.add(alternative)
                fields_read = self.read(alternative.fields, scope)
                return {alternative.name: fields_read} if alternative.fields.fields else alternative.name

    def read_named(self, name: str, scope: Scope) -> Any:  # noqa: ANN401
        match name:
            case "bool":
                return self.flag()
            case "int":
                return self.integer()
            case "byte" | "float" | "double":
                return self.unpack({"byte": "B", "float": "<f", "double": "<d"}[name])
            case "text":
                return self.unpack(f"{self.integer()}s").decode()
            case _ if name in INDEXED:
                return scope[INDEXED[name]][self.integer()]["name"]
        start = self.place
        item = self.read(self.rules[name], scope)
        if name in ("slots", "saps"):
            scope[name] = item
        if name == "value":
            self.value_bytes.add(self.file[start : self.place])
        return item

    @staticmethod
    def count(count: str, scope: Scope) -> int:
        if count.endswith("_floats"):
            of_world = count == "world_floats"
            return sum(width(feature) for feature in scope["features"] if feature["of_world"] == of_world)
        return int(count) if count.isdigit() else len(scope[count])


if __name__ == "__main__":
    save = Save(Grammar(PAGE), Path(sys.argv[1]).read_bytes())
    print(json.dumps({"format": save.format, "names": save.names, save.kind: save.contents}, indent=1))
