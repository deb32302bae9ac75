"""PROGRAM, resolved once. Besides `bench`, only this file knows that Snake is the default."""

import os
from dataclasses import dataclass
from pathlib import Path

from host_shim.program import Program, locate

PACKAGE = Path(__file__).resolve().parent
OUT_FOLDER = "cartridge"
# `bench` reaches these while the game runs, so the build must leave them where they can be found.
BENCH_NAMES = (
    "snake.body:coiled",
    "snake.rules:apples",
    "snake.field:free_in_row",
    "~gamebuino_meta.waitForUpdate",
)


@dataclass(frozen=True)
class SaveFile:
    """A file that the program keeps on the drive, and that the tools must never lose."""

    name: str
    size: int
    saving_button: str  # a press of it makes the program save
    settings_at: tuple[int, ...]  # bytes that change what a replay plays; 0 on a fresh drive

    def with_fresh_settings(self, data: bytes) -> bytes:
        """The same records, with the menu as it is on a fresh drive."""
        return bytes(0 if at in self.settings_at else byte for at, byte in enumerate(data))


SNAKE_SAVE = SaveFile("snake.sav", 1024, "MENU", (124, 636))


@dataclass(frozen=True)
class Target:
    title: str
    program: Program
    goes_whole: bool  # all of its folder goes on the drive, and not just what its code uses
    module: str = "game"  # built, it is game.mpy
    save: SaveFile | None = None
    committed_build: Path | None = None  # kept up to date, and used when there is no compiler
    kept_names: tuple[str, ...] = ()
    is_package: bool = False  # a folder of modules, which can only be checked

    @property
    def out(self) -> Path:
        """Where `build` writes, unless it is told otherwise."""
        is_installed = self.program.folder.is_relative_to(PACKAGE.with_name("gbsnake_game"))
        return (Path.cwd() if is_installed else self.program.folder) / OUT_FOLDER


def resolve(path: Path | None, or_package: bool = False) -> Target:
    path = path or _snake_folder()
    is_package = os.path.isfile(path / "__init__.py") and not os.path.exists(path / "code.py")
    if is_package and or_package:
        folder = path.resolve()
        package = Program(folder.parent, folder / "__init__.py", None)
        return Target(str(path), package, goes_whole=False, is_package=True)
    program = locate(path)
    folder = program.folder
    if program.main.name == "code.py" and _is_snake(folder):
        return Target(
            "Snake", program, False, "snake", SNAKE_SAVE, folder / OUT_FOLDER, BENCH_NAMES
        )
    is_built_snake = (folder / "snake.mpy").is_file()
    return Target(str(path), program, path.is_dir(), save=SNAKE_SAVE if is_built_snake else None)


def _is_snake(folder: Path) -> bool:
    return _is_clone(folder) or folder.resolve() == PACKAGE.with_name("gbsnake_game")


def _is_clone(folder: Path) -> bool:
    return all(os.path.exists(folder / part) for part in ("code.py", "snake", "tools/gbsnake"))


def _snake_folder() -> Path:
    """The clone that we are run in, or else were installed from, or else the copy in the wheel."""
    folders = (Path.cwd(), *Path.cwd().parents, PACKAGE.parents[1])
    return next(filter(_is_clone, folders), PACKAGE.with_name("gbsnake_game"))
