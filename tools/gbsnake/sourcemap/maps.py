"""Remembers the way back from each .mpy to its source.

An .mpy's tag, such as #3fa9c1, stands where its file name would in a traceback. It comes from the
linked code alone, so a comment leaves it as it is. A map is kept in the data folder, never on the
drive.
"""

import ast
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from gbsnake.builder.ir.tree import Place
from gbsnake.builder.origins import Origin
from gbsnake.builder.pipeline import Linked, link
from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.payload.selection import contents, select_files
from gbsnake.project.stamp import is_built
from gbsnake.project.target import Target, resolve
from host_shim import ProgramError
from host_shim.data import data_folder

TAG = r"#[0-9a-f]{6}"
# What reading a file of the wrong shape can raise. Such a file under builds/ is skipped.
MALFORMED = (
    OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError,
    SyntaxError,
)  # fmt: skip


@dataclass(frozen=True)
class Map:
    tag: str
    linked: Linked
    has_lines: bool
    source: Mapping[str, bytes]  # empty in a map that was stored


class Maps:
    """Finds the maps of builds, first by linking `programs`, which gives today's lines.

    Each is a command's PROGRAM, so None is the default game."""

    def __init__(self, *programs: Path | None) -> None:
        self._programs = programs
        self._found: dict[str, Map | None] = {}

    def find(self, tag: str) -> Map | None:
        if tag not in self._found:
            made = (known for known in self._from_source() if known.tag == tag)
            self._found[tag] = next(made, None) or _load(tag)
        return self._found[tag]

    def store(self, files: Mapping[str, bytes]) -> None:
        """Keep the maps of these built files, for when the source has changed."""
        for data in files.values():
            if (tag := tag_in(data)) and (known := self.find(tag)):
                stored = {"tag": tag, "linked": asdict(known.linked), "has_lines": known.has_lines}
                with suppress(OSError):  # tracebacks can do without
                    write_whole(_path(tag), json.dumps(stored).encode())

    def _from_source(self) -> Iterator[Map]:
        for program in self._programs:
            with suppress(Failure, ProgramError, OSError):
                target = resolve(program)
                files = contents(select_files(target))
                yield from (map_for(target, files, lines) for lines in (False, True))


def maps_of(target: Target) -> Maps:
    """A built folder stands in its source's, unless it is a copy of the default game's."""
    program = target.program
    return Maps(program.folder.parent, None) if is_built(program.folder) else Maps(program.main)


def map_for(target: Target, files: Mapping[str, bytes], lines: bool) -> Map:
    settings = target.settings
    linked = _link(tuple(files.items()), tuple(settings.kept_names), tuple(settings.flat_classes))
    names = [sorted(table.items()) for table in (linked.names, linked.attributes)]
    facts = ascii((list(_shape(linked.text)), names, lines))
    return Map("#" + hashlib.sha256(facts.encode()).hexdigest()[:6], linked, lines, files)


def builds_folder() -> Path:
    return data_folder() / "builds"


def tag_in(mpy: bytes) -> str | None:
    found = re.search(rb"\x07(%s)" % TAG.encode(), mpy)
    return found[1].decode() if found else None


@lru_cache(maxsize=16)
def _link(
    files: tuple[tuple[str, bytes], ...], kept: tuple[str, ...], flat: tuple[str, ...]
) -> Linked:
    return link(dict(files), kept=kept, flat=flat)


def _shape(text: str) -> Iterator[object]:
    """What the text means. Its brackets, and the fields left empty, differ between Pythons."""
    for node in ast.walk(ast.parse(text)):
        for field, value in ast.iter_fields(node):
            for part in value if isinstance(value, list) else [value]:
                if part is not None or isinstance(value, list):
                    yield field, type(part).__name__ if isinstance(part, ast.AST) else part
        yield None


def _path(tag: str) -> Path:
    return builds_folder() / f"{tag[1:]}.json"


def _load(tag: str) -> Map | None:
    with suppress(*MALFORMED):
        stored = json.loads(_path(tag).read_bytes())
        parts = stored["linked"]
        linked = Linked(
            text=parts["text"],
            sources=[str(path) for path in parts["sources"]],
            names={full: str(short) for full, short in parts["names"].items()},
            attributes={full: str(short) for full, short in parts["attributes"].items()},
            lines={int(line): _place(*place) for line, place in parts["lines"].items()},
            functions={
                name: [_place(*part) for part in (own, *inlined)]
                for name, (own, *inlined) in parts["functions"].items()
            },
            # An older release stored none of these.
            origins={int(line): _origin(*each) for line, each in parts.get("origins", {}).items()},
            slots={},
            instances={
                name: [*map(str, each)] for name, each in parts.get("instances", {}).items()
            },
        )
        if ast.parse(linked.text.encode()).body:
            return Map(tag, linked, bool(stored["has_lines"]), {})
    return None


def _origin(operations: list[Any], stores: list[str], parameters: list[str]) -> Origin:
    placed = [(str(kind), _place(*place)) for kind, place in operations]
    return Origin(placed, [*map(str, stores)], [*map(str, parameters)])


def _place(path: str, line: int, function: str) -> Place:
    return Place(str(path), int(line), str(function))
