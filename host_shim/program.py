"""Finds the files that the console would start, and the folder that is its drive."""

import os
from dataclasses import dataclass
from pathlib import Path

from host_shim.errors import ProgramError
from host_shim.specs import STACK_BYTES

# The firmware runs the first that it finds of each list.
BOOT_SCRIPTS = ("boot.py", "boot.txt")
BOOT_FILES = ("settings.txt", "settings.py", *BOOT_SCRIPTS)
MAIN_FILES = (
    "code.txt", "code.py", "main.py", "main.txt",
    "code.txt.py", "code.py.txt", "code.txt.txt", "code.py.py",
    "main.txt.py", "main.py.txt", "main.txt.txt", "main.py.py",
)  # fmt: skip
# The console would run one of these in place of a game's boot.py or code.py.
BEFORE_A_GAME = (
    *BOOT_FILES[: BOOT_FILES.index("boot.py")],
    *MAIN_FILES[: MAIN_FILES.index("code.py")],
)


@dataclass(frozen=True)
class Program:
    folder: Path
    main: Path
    boot: Path | None
    stack_bytes: int = STACK_BYTES
    left_behind: tuple[str, ...] = ()  # files in the folder that are not on the drive


def locate(path: str | os.PathLike[str]) -> Program:
    """Return the program at `path`, which is a source file or a folder with a code.py."""
    path = Path(path).absolute()
    if not os.path.exists(path):
        beside = path.parent.glob("*") if os.path.isdir(path.parent) else ()
        similar = [p.name for p in beside if p.name.startswith(path.name + ".")]
        hint = f" There is a {similar[0]}: is its extension hidden?" if similar else ""
        raise ProgramError(f"{path} does not exist.{hint}")
    folder = path if path.is_dir() else path.parent
    main = _first(folder, MAIN_FILES) if path.is_dir() else path
    if main is None:
        raise ProgramError(f"{folder} has no code.py. Name a .py file, or a folder that has one.")
    if main.suffix.lower() == ".mpy":
        raise ProgramError(f"{main} is compiled. Name a .py file, or a folder with a code.py.")
    # A single file's neighbours stay on the laptop, so a settings.txt there is not its own.
    boot = _first(folder, BOOT_FILES if path.is_dir() else BOOT_SCRIPTS)
    return Program(folder, main, None if boot == main else boot)


def _first(folder: Path, names: tuple[str, ...]) -> Path | None:
    found = sorted((path for path in folder.iterdir() if path.name.lower() in names), reverse=True)
    files = {path.name.lower(): path for path in found if os.path.isfile(path)}
    return next((files[name] for name in names if name in files), None)
