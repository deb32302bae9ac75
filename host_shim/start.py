"""What a run starts from, and the comment lines of a replay that carry it.

docs/reference/testing.md has the format. Any other comment is only a comment.
"""

import glob
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, product
from pathlib import Path, PurePosixPath

from host_shim.fat_names import why_not_a_name
from host_shim.program import BEFORE_A_GAME, BOOT_FILES, MAIN_FILES, Program

LARGEST_SEED = 2**30 - 1  # the console's largest number
MOST_FILES = 512
BYTES_PER_LINE = 32
SEED = re.compile(r"(?i)#\s*seed\s*:\s*(-?[0-9]+)\s*(?:#.*)?")
VERSION = re.compile(r"(?i)#\s*game\s+version\s*:\s*([0-9a-f]{8})")
SAVE = re.compile(r"(?i)#\s*save\s*:\s*(.*\S)\s*,\s*([0-9]{1,9})\s+bytes?\s*:")
DATA = re.compile(r"(?i)#\s*((?:[0-9a-f]{2}\s*)+)")


@dataclass(frozen=True)
class Start:
    """A run's files and seed. The defaults are a fresh drive and the engine's own seed."""

    files: Mapping[str, bytes] = field(default_factory=dict)  # put on the drive after the game's
    seed: int | None = None
    version: str = ""  # of the game that was recorded

    @classmethod
    def parse(cls, replay: str) -> "Start":
        """Read a replay's comment lines. A mistake raises ValueError, which names it."""
        files, seed, version = {}, None, ""
        lines = filter(None, map(str.strip, replay.splitlines()))
        for line in lines:
            if found := SEED.fullmatch(line):
                if not 0 <= float(found[1]) <= LARGEST_SEED:  # int() refuses very many digits
                    raise ValueError(f"its seed must be a number from 0 to {LARGEST_SEED}")
                seed = int(float(found[1]))
            elif found := VERSION.fullmatch(line):
                version = found[1].lower()
            elif found := SAVE.fullmatch(line):
                files[found[1]] = _read_save(found[1], int(found[2]), lines)
        return cls(files, seed, version)

    def require_only_data(self, program: Program, on_firmware: bool) -> None:
        """Raise ValueError if one of the files would run, or would hide one of the program's."""
        if len(self.files) > MOST_FILES:
            raise ValueError(f"it has {len(self.files):,} saves, more than the drive can list")
        for name in self.files:
            others = (other.lower() for other in self.files)
            is_a_folder_too = any(other.startswith(f"{name.lower()}/") for other in others)
            if is_a_folder_too or not is_data(name, program, on_firmware):
                raise ValueError(_not_a_save(name))

    def __str__(self) -> str:
        lines = [f"# game version: {self.version}"] if self.version else []
        if self.seed is not None:
            lines.append(f"# seed: {self.seed}")
        for name, data in self.files.items():
            lines.append(f"# save: {name}, {len(data)} {'byte' if len(data) == 1 else 'bytes'}:")
            for at in range(0, len(data), BYTES_PER_LINE):
                lines.append(f"#   {data[at : at + BYTES_PER_LINE].hex()}")
        return "".join(f"{line}\n" for line in lines)


def can_be_carried(name: str) -> bool:
    """Whether a replay of any game may have a file of this name: a plain path, and no module."""
    parts = name.lower().split("/")
    is_code = any(part.endswith((".py", ".mpy")) for part in parts)
    return name.isascii() and not is_code and not any(map(why_not_a_name, parts))


def is_data(name: str, program: Program, on_firmware: bool) -> bool:
    """Whether this program, with such a file on its drive, still runs its own code and no other."""
    name = name.lower()
    if not can_be_carried(name) or _hides_a_file(name, program.folder):
        return False
    if name not in (*BOOT_FILES, *MAIN_FILES):
        return True
    # A game may keep its data in settings.txt or main.txt. The simulator never runs that.
    comes_first = name in BEFORE_A_GAME or (name in BOOT_FILES and not program.boot)
    return not (on_firmware and comes_first) and _is_named_by(program, name)


def _hides_a_file(name: str, game: Path) -> bool:
    """Whether it replaces one of the game's folders, or its own folder hides a file or module."""
    for folder in reversed(PurePosixPath(name).parents[:-1]):
        found = _in_any_case(str(folder), game)
        if found is None:  # an import takes a folder before a file, and looks in lib/ last
            modules = product(("", "lib/"), [str(folder)], ("", ".py", ".mpy"))
            return any(_in_any_case("".join(path), game) for path in modules)
        if found.is_file():
            return True
    found = _in_any_case(name, game)
    return found is not None and found.is_dir()


def _in_any_case(path: str, game: Path) -> Path | None:
    pattern = re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", glob.escape(path))
    return next(game.glob(pattern), None)


def _is_named_by(program: Program, name: str) -> bool:
    patterns = ("*.py", "*/*.py", "*.mpy", "pyproject.toml")
    files = chain([program.main], *map(program.folder.glob, patterns))
    return any(name.encode() in path.read_bytes().lower() for path in files if path.is_file())


def _not_a_save(name: str) -> str:
    return f"{name} cannot be the name of its save: a replay may bring data, and no program"


def _read_save(name: str, size: int, lines: Iterator[str]) -> bytes:
    if not can_be_carried(name):
        raise ValueError(_not_a_save(name))
    data = b""
    while len(data) < size and (found := DATA.fullmatch(next(lines, ""))):
        data += bytes.fromhex("".join(found[1].split()))
    if len(data) != size:
        raise ValueError(f"its save {name} is damaged: it has {len(data)} bytes, and not {size}")
    return data
