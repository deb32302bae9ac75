"""A map leads from the short names and lines of a build back to those of its source.

A build's tag, such as #3fa9c1, stands in a traceback where its file name would, and says which map
to use. It is a hash of the linked code, so editing a comment does not change it. Maps are stored in
the data folder, never on the drive.
"""

import ast
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from gbsnake.builder.pipeline import Linked, link
from gbsnake.project.target import Target
from host_shim.data import data_folder

TAG = r"#[0-9a-f]{6}"


@dataclass(frozen=True)
class Map:
    tag: str
    linked: Linked
    has_lines: bool
    source: Mapping[str, bytes] = field(default_factory=dict)  # empty in a map that was stored


class MapFinder(Protocol):
    def find(self, tag: str) -> Map | None:
        """Return the map of the build that has this tag, or None if it was built elsewhere."""


def map_for(target: Target, files: Mapping[str, bytes], lines: bool) -> Map:
    """Link these source files, and return the result with its tag."""
    settings = target.settings
    linked = _link(tuple(files.items()), tuple(settings.kept_names), tuple(settings.flat_classes))
    names = [sorted(table.items()) for table in (linked.names, linked.attributes)]
    facts = ascii((_shape(linked.text), names, lines))
    return Map("#" + hashlib.sha256(facts.encode()).hexdigest()[:6], linked, lines, files)


def builds_folder() -> Path:
    return data_folder() / "builds"


def tag_in(mpy: bytes) -> str | None:
    """Return the tag of an .mpy, or None if these tools did not build it."""
    found = re.search(rb"\x07(%s)" % TAG.encode(), mpy)
    return found[1].decode() if found else None


@lru_cache(maxsize=16)
def _link(
    files: tuple[tuple[str, bytes], ...], kept: tuple[str, ...], flat: tuple[str, ...]
) -> Linked:
    return link(dict(files), kept=kept, flat=flat)


@lru_cache(maxsize=4)
def _shape(text: str) -> list[object]:
    """List what the code means, without what differs between Pythons: brackets, empty fields."""
    shape: list[object] = []
    for node in ast.walk(ast.parse(text)):
        for name, value in ast.iter_fields(node):
            for part in value if isinstance(value, list) else [value]:
                if part is not None or isinstance(value, list):
                    shape.append((name, type(part).__name__ if isinstance(part, ast.AST) else part))
        shape.append(None)
    return shape


def stored_at(tag: str) -> Path:
    return builds_folder() / f"{tag[1:]}.json"
