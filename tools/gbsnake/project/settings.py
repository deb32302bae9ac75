"""A game's settings, from [tool.gbsnake] in its pyproject.toml. See docs/reference/commands.md."""

import difflib
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from gbsnake.errors import Failure
from gbsnake.files import is_litter, without_accents
from gbsnake.project.headings import TABLE as TABLE
from gbsnake.project.headings import misplaced
from host_shim.fat_names import why_not_a_name
from host_shim.program import BEFORE_A_GAME
from host_shim.specs import BUTTONS, DRIVE_BYTES, SMALLEST_STACK, STACK_BYTES

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE = "pyproject.toml"
LONGEST_MODULE = 16  # with ".mpy", such a name fills a line of the screen
PARTIAL_ON_DRIVE = "DEPLOY.TMP"
# No save may have these names, which the console or a computer uses. FAT ignores letter case.
TAKEN_NAMES = (
    *BEFORE_A_GAME, "boot_out.txt", "lib", PARTIAL_ON_DRIVE.lower(), FILE, ".fseventsd",
    ".metadata_never_index", ".trashes", "system volume information",
)  # fmt: skip


@dataclass(frozen=True)
class SaveFile:
    """A file that the game keeps on the drive, and that the tools must never lose."""

    name: str
    size: int = 1  # a file with fewer bytes counts as damaged
    button: str = ""  # a press of this button makes the game save
    menu_bytes: tuple[int, ...] = ()  # where it remembers a menu, which changes a replay's game

    def with_fresh_menu(self, data: bytes) -> bytes:
        """Return the same records, with the menu as it is on a fresh drive."""
        return bytes(0 if at in self.menu_bytes else byte for at, byte in enumerate(data))


@dataclass(frozen=True)
class Settings:
    """A game's [tool.gbsnake] table. A game without one has these defaults."""

    name: str = ""
    files: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()
    cartridge: bool = False
    stack: int = STACK_BYTES
    kept_names: tuple[str, ...] = ()
    flat_classes: tuple[str, ...] = ()
    save: SaveFile | None = None
    sprites: Mapping[str, Any] = field(default_factory=dict)  # art/ checks these

    @property
    def module(self) -> str:
        """The name of the game's built .mpy, without the ending."""
        words = re.findall(r"[a-z0-9]+", without_accents(self.name).lower())
        module = "_".join(words)[:LONGEST_MODULE]
        return module if module.isidentifier() else "game"


class Kind(NamedTuple):
    """The values that a setting may have: in words for a message, and as a test."""

    words: str
    allows: Callable[[Any], bool]


def whole(least: int, most: int) -> Kind:
    words = f"a whole number from {least} to {most}"
    return Kind(words, lambda value: type(value) is int and least <= value <= most)


def list_of(kind: Kind) -> Kind:
    words = f"a list in [ ], each {kind.words}"
    return Kind(words, lambda value: isinstance(value, list) and all(map(kind.allows, value)))


TEXT = Kind("a text in quotes", lambda value: isinstance(value, str) and value.strip() != "")
SWITCH = Kind("true or false", lambda value: isinstance(value, bool))
SUBTABLE = Kind("a table of its own, under a heading in [ ]", lambda value: isinstance(value, dict))
FILE_NAME = Kind(
    'a name such as "best.sav", with no folder and no accent, that is not a program '
    "and that the console has no use for, as it has for code.txt, settings.txt and boot_out.txt",
    lambda value: TEXT.allows(value) and _is_for_data(value),
)
SMALLER_STACK = whole(SMALLEST_STACK, STACK_BYTES - 256)  # a smaller gain is not worth a reload
STACK = Kind(
    f"{SMALLER_STACK.words}, or the usual {STACK_BYTES}",
    lambda value: SMALLER_STACK.allows(value) or whole(STACK_BYTES, STACK_BYTES).allows(value),
)
KEYS = {
    "name": TEXT,
    "files": list_of(TEXT),
    "leave-out": list_of(TEXT),
    "cartridge": SWITCH,
    "stack": STACK,
    "kept-names": list_of(TEXT),
    "flat-classes": list_of(TEXT),
    "save": SUBTABLE,
    "sprites": SUBTABLE,
}
SAVE_KEYS = {
    "file": FILE_NAME,
    "size": whole(1, DRIVE_BYTES),
    "button": Kind(f"one of {', '.join(BUTTONS)}, in quotes", lambda value: value in BUTTONS),
    "menu-bytes": list_of(whole(0, DRIVE_BYTES)),
}


def _is_for_data(name: str) -> bool:
    small = name.strip().lower()
    is_taken = small in TAKEN_NAMES or small.endswith((".py", ".mpy")) or is_litter(small)
    return name.isascii() and not why_not_a_name(name) and not is_taken


def read_settings(folder: Path) -> Settings:
    path = folder / FILE
    if not path.is_file():
        _refuse_a_misnamed_file(folder)
        return Settings()
    return parse_settings(path.read_bytes(), path)


def _speaks_of_us(data: bytes) -> bool:
    return bool(re.search(rb"(?i)gb.?snake", data.replace(b"\0", b"")))


def _refuse_a_misnamed_file(folder: Path) -> None:
    """Raise Failure for a pyproject.toml.txt or the like. Notepad adds .txt; Windows hides it."""
    for path in folder.glob("[pP]*"):
        is_meant = path.name.lower() in (FILE, f"{FILE}.txt", f"{FILE}.toml") and path.is_file()
        if is_meant and _speaks_of_us(path.read_bytes()):
            raise Failure(f"{path} is not read. Rename it to {FILE}, spelt just so.")


def parse_settings(data: bytes, path: Path) -> Settings:
    """Return the settings in a pyproject.toml's bytes. `path` is only for messages."""
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        if not _speaks_of_us(data):  # a broken file of other tools
            return Settings()
        if isinstance(error, UnicodeDecodeError):
            raise Failure(f"{path} is not saved as UTF-8. Save it again, as UTF-8.") from None
        advice = 'Write each setting as name = "Snake" or stack = 3072, with straight quotes.'
        raise Failure(f"{path} cannot be read: {error}. {advice}") from None
    if mistake := misplaced(document, KEYS):
        raise Failure(f"{path}: {mistake}.")
    tools = document.get("tool")
    table = tools.get("gbsnake", {}) if isinstance(tools, dict) else {}
    values = checked(table, KEYS, f"{path}: [{TABLE}]")
    if "save" in values:
        where = f"{path}: [{TABLE}.save]"
        save = checked(values["save"], SAVE_KEYS, where)
        if "file" not in save:
            raise Failure(f'{where} needs the name of the file, as in file = "best.sav".')
        values["save"] = SaveFile(save.pop("file"), **save)
    return Settings(**values)


def checked(table: Any, keys: Mapping[str, Kind], where: str) -> dict[str, Any]:
    """Check a table, and return its values with _ for - in the keys. `where` starts messages."""
    if not SUBTABLE.allows(table):
        raise Failure(f"{where} must be {SUBTABLE.words}.")
    values = {}
    for key, value in table.items():
        if key not in keys:
            similar = difflib.get_close_matches(key.lower(), keys, 1)
            hint = f"Did you mean {similar[0]}?" if similar else f"It has: {', '.join(keys)}."
            raise Failure(f"{where} has no setting called {key}. {hint}")
        if not keys[key].allows(value):
            raise Failure(f"{where} has {key} = {value!r}, and it must be {keys[key].words}.")
        values[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    return values
