"""Works out which of a program's files go on the console's drive."""

import ast
import os
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from gbsnake.target import SNAKE_SAVE, Target
from host_shim.simulator.drive import Drive
from host_shim.simulator.python import syntax

LAPTOP_ONLY = (
    ".*", "__pycache__", "venv", "tests", "docs", "test_*.py", "conftest.py", "*.md", "*.pyc",
    "*.pyi", "*.toml", "*~", "readme*", "license*", "makefile", "requirements*.txt", "thumbs.db",
    "desktop.ini", "system volume information", "boot_out.txt", SNAKE_SAVE.name,
)  # fmt: skip


def bundle(target: Target) -> dict[str, Path]:
    """By name on the drive. A folder goes whole; a file goes with what it imports or names."""
    program = target.program
    starters = {"code.py": program.main} | ({"boot.py": program.boot} if program.boot else {})
    found = files_under(program.folder) if target.goes_whole else _used_by(list(starters.values()))
    others = {file.relative_to(program.folder).as_posix(): file for file in found}
    return {
        name: file
        for name, file in others.items()
        if file not in starters.values() and name.lower() not in starters
    } | starters


def files_under(folder: Path) -> list[Path]:
    found = []
    for parent, folders, files in os.walk(folder.absolute()):
        folders[:] = sorted(filter(_is_for_console, folders))
        found += [Path(parent, name) for name in sorted(filter(_is_for_console, files))]
    return [path for path in found if path.is_file()]


def _is_for_console(name: str) -> bool:
    return not any(fnmatch(name.lower(), pattern) for pattern in LAPTOP_ONLY)


def _used_by(files: list[Path]) -> list[Path]:
    folder = files[0].parent
    drive, starters = Drive(folder, {}), list(files)
    for file in files:
        if file.suffix != ".py" and file not in starters:
            continue
        for name, is_module in _mentions(file):
            stems = (name, f"lib/{name}") if is_module else ()
            options = [stem + end for stem in stems for end in ("", ".py", ".mpy")] or [name]
            found = next(filter(None, map(drive.on_laptop, options)), None)
            if found and _is_for_console(found.name) and (is_module or found.is_file()):
                found = folder / found.relative_to(drive.folder)
                new = files_under(found) if found.is_dir() else [found]
                files += [path for path in new if path not in files]
    return files


def _mentions(file: Path) -> list[tuple[str, bool]]:
    """The modules that a file imports (True), and its strings, which may name files (False)."""
    found = []
    with suppress(SyntaxError):  # `check` reports that
        for node in ast.walk(syntax.parse(syntax.decode(file.read_bytes(), ""), "")):
            match node:
                case ast.Import(names=names):
                    found += [(alias.name.partition(".")[0], True) for alias in names]
                case ast.ImportFrom(module=str(module), level=0):
                    found.append((module.partition(".")[0], True))
                case ast.Constant(value=str(text)):
                    found.append((text, False))
    return found
