"""Turns a command's PROGRAM into a Target: the files that start it, and its settings."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from gbsnake.project.settings import FILE, Settings, read_settings
from gbsnake.project.stamp import is_built, stamped_save
from host_shim.program import Program, locate

PACKAGE = Path(__file__).resolve().parents[1]
IN_THE_WHEEL = PACKAGE.with_name("gbsnake_game")
BUNDLED_GAME = IN_THE_WHEEL if (IN_THE_WHEEL / FILE).exists() else PACKAGE.parents[1]
OUT_FOLDER = "cartridge"


@dataclass(frozen=True)
class Target:
    title: str
    program: Program
    goes_whole: bool  # all of its folder goes on the drive, and not just what its code uses
    settings: Settings = field(default_factory=Settings)
    is_package: bool = False  # a folder of modules, which can only be checked

    @property
    def name(self) -> str:
        """The game's name: from its settings, or else that of its folder or file. Never a path."""
        is_whole_game = self.goes_whole or self.program.main.name.lower() == "code.py"
        own = self.program.folder.resolve().name if is_whole_game else self.program.main.stem
        return self.settings.name or own

    @property
    def out(self) -> Path:
        """Where `build` writes, unless it is told otherwise."""
        is_installed = self.program.folder.is_relative_to(IN_THE_WHEEL)
        return (Path.cwd() if is_installed else self.program.folder) / OUT_FOLDER

    @property
    def committed_build(self) -> Path | None:
        """The cartridge/ that is kept up to date, if any. It serves where there is no compiler."""
        return self.program.folder / OUT_FOLDER if self.settings.cartridge else None


def resolve(path: Path | None, or_package: bool = False) -> Target:
    path = path or _default_folder()
    is_package = os.path.isfile(path / "__init__.py") and not os.path.exists(path / "code.py")
    if is_package and or_package:
        folder = path.resolve()
        package = Program(folder.parent, folder / "__init__.py", None)
        return Target(str(path), package, goes_whole=False, is_package=True)
    program = locate(path)
    settings = Settings()
    if is_built(program.folder):
        loader = program.folder / "code.py"
        settings = Settings(save=stamped_save(loader.read_bytes(), loader))
    elif path.is_dir() or program.main.name.lower() == "code.py":
        settings = read_settings(program.folder)
    program = replace(program, stack_bytes=settings.stack)
    return Target(settings.name or str(path), program, path.is_dir(), settings)


def bundled_settings() -> Settings:
    """Return the settings of Snake, the game that comes with the tools."""
    return read_settings(BUNDLED_GAME)


def _default_folder() -> Path:
    """Return the copy of Snake that the current folder is in, or else the bundled one."""
    parts = (FILE, "code.py", *bundled_settings().files)
    for folder in (Path.cwd(), *Path.cwd().parents):
        if all(os.path.exists(folder / part) for part in parts):
            return folder
    return BUNDLED_GAME
