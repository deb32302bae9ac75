"""Finds the map of a build, by linking today's source again or from the maps that were stored."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gbsnake import stored
from gbsnake.errors import Failure
from gbsnake.payload.selection import contents, select_files
from gbsnake.project.stamp import is_built
from gbsnake.project.target import Target, resolve
from gbsnake.sourcemap.maps import Map, map_for, stored_at, tag_in
from host_shim import ProgramError


class Maps:
    """Tries the source of `programs` first, since that has today's line numbers.

    Each is a command's PROGRAM, so None is the default game.
    """

    def __init__(self, *programs: Path | None) -> None:
        self._programs = programs
        self._found: dict[str, Map | None] = {}

    def find(self, tag: str) -> Map | None:
        if tag not in self._found:
            made = (known for known in self._from_source() if known.tag == tag)
            self._found[tag] = next(made, None) or stored.load(stored_at(tag), Map)
        return self._found[tag]

    def store(self, files: Mapping[str, bytes]) -> None:
        """Keep the maps of these built files, for when the source has changed."""
        for data in files.values():
            if (tag := tag_in(data)) and (known := self.find(tag)):
                stored.store(stored_at(tag), replace(known, source={}))

    def _from_source(self) -> Iterator[Map]:
        for program in self._programs:
            with suppress(Failure, ProgramError, OSError):
                target = resolve(program)
                files = contents(select_files(target))
                yield from (map_for(target, files, lines) for lines in (False, True))


def maps_of(target: Target) -> Maps:
    """Search the target's source. That of a built folder is its parent, or the default game."""
    program = target.program
    return Maps(program.folder.parent, None) if is_built(program.folder) else Maps(program.main)
