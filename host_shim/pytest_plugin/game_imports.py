"""Lets a test import a game's modules, with the laptop's Python and a console that nobody sees."""

import builtins
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from host_shim.errors import ProgramError
from host_shim.language.imports import SEARCH_PATH
from host_shim.program import BOOT_SCRIPTS
from host_shim.pytest_plugin.game_files import GameFiles, is_test
from host_shim.seam import tools
from host_shim.simulator.devices import Devices, Pause
from host_shim.simulator.drive import Drive
from host_shim.simulator.python.library import library

STARTERS = ("code.py", "main.py")
PROJECT_ROOTS = ("pyproject.toml", "setup.py", ".git")
SIGN_OF_A_GAME = re.compile(rb"(?m)^\s*((import|from)\s[\w ,]*\bgamebuino_meta\b|\[tool\.gbsnake)")
MOST_FRAMES = 10_000


@cache
def game_around(path: Path) -> Path | None:
    """Return the folder of the META game that holds this path, within the same project."""
    if any(os.path.isfile(path / name) for name in STARTERS) and _has_sign_of_a_game(path):
        return path
    if path == path.parent or any(os.path.exists(path / name) for name in PROJECT_ROOTS):
        return None
    return game_around(path.parent)


def _has_sign_of_a_game(folder: Path) -> bool:
    for pattern in ("pyproject.toml", "*.py", "*/*.py"):
        for file in folder.glob(pattern):
            is_source = not is_test(file) and os.path.isfile(file) and os.access(file, os.R_OK)
            if is_source and SIGN_OF_A_GAME.search(file.read_bytes()):
                return True
    return False


def is_run_by_the_console(path: Path) -> bool:
    """Whether this is a game's code.py or boot.py, which an import would start playing."""
    name = path.name.lower()
    if name not in (*STARTERS, *BOOT_SCRIPTS) or not (game := game_around(path.parent)):
        return False
    return name != "main.py" or not (game / "code.py").exists()


class GameImports:
    """An import finder. It is asked last, so that it hides nothing that the laptop has."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._frames = 0
        self._places = [folder / place for place in SEARCH_PATH]
        self._files = GameFiles(folder, self._places)
        with suppress(ProgramError):  # the fixture reports it, to the tests that it concerns
            tools().program_at(folder)  # which brings sprites.py up to date
        self._console = library(Devices(self._pause), Drive(folder, {}), print, is_boot=True)
        self._found: set[str] = set()
        self._put_aside: dict[str, ModuleType] = {}

    def start(self) -> None:
        sys.meta_path.append(self)
        self._files.start()
        sys.modules.update(self._put_aside)
        vars(builtins)["const"] = self._console["micropython"].const

    def stop(self) -> None:
        """Take the game's modules away, since another game's may have the same names."""
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        ours = [name for name in sys.modules if name.partition(".")[0] in self._found]
        self._put_aside = {name: sys.modules.pop(name) for name in ours}
        vars(builtins).pop("const", None)
        self._files.stop()

    def start_a_test(self) -> None:
        self._frames = 0

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is not None:  # a package finds its own modules
            return None
        if name in self._console:
            spec: ModuleSpec | None = ModuleSpec(name, self)  # type: ignore[arg-type]
        else:
            spec = PathFinder.find_spec(name, [str(place) for place in self._places])
        if spec:
            self._found.add(name)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _changeable(self._console[spec.name])

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing: create_module() has made the whole module."""

    def _pause(self, reason: Pause) -> None:
        self._frames += 1
        if self._frames > MOST_FRAMES:
            self._frames = 0
            raise ProgramError(
                f"This has waited for {MOST_FRAMES:,} frames, and nobody can press a button here. "
                "Keep the main loop in code.py, and play it with the `gamebuino` fixture."
            )


def _changeable(original: ModuleType) -> ModuleType:
    """Copy one of the console's read-only modules, so that a test can replace its functions."""
    copy = ModuleType(original.__name__)
    for name, member in vars(original).items():
        setattr(copy, name, _changeable(member) if isinstance(member, ModuleType) else member)
    return copy
