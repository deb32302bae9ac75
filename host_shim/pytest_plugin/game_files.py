"""In a unit test, lets a game's modules find their files as on the console, from any folder.

Changing to the game's folder would do that too, but would move the test's own paths.
"""

import builtins
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

TAKE_A_PATH = ((builtins, "open"), (os, "listdir"))


def is_test(file: Path) -> bool:
    return file.match("test_*.py") or file.match("*_test.py") or file.name == "conftest.py"


class GameFiles:
    """Redirects a game's open() and listdir() to its folder. Its modules lie in `places`."""

    def __init__(self, folder: Path, places: Iterable[Path]) -> None:
        self._folder, self._started_in = folder, os.getcwd()
        self._places = [place.resolve() for place in places]

    def start(self) -> None:
        for module, name in TAKE_A_PATH:
            setattr(module, name, _Redirected(getattr(module, name), self))

    def stop(self) -> None:
        for module, name in TAKE_A_PATH:
            if isinstance(function := getattr(module, name), _Redirected):
                setattr(module, name, function.original)

    def is_the_game(self, caller: FrameType) -> bool:
        """Whether the caller is a module of the game, and not a test or an installed package."""
        file = Path(caller.f_code.co_filename).resolve()
        package = str(caller.f_globals.get("__name__")).partition(".")[0]
        if is_test(file) or package == "tests":
            return False
        return any(
            file == place / f"{package}.py" or place / package in file.parents
            for place in self._places
        )

    def on_laptop(self, path: str) -> str:
        """Return the path to open: in the game's folder, unless the test has chosen another."""
        in_game = self._folder / path.lstrip("/")
        if path.startswith("/"):  # as in the console's "/levels/1.txt" and "/best.sav"
            is_the_games = in_game.exists() or in_game.parent == self._folder
        else:
            is_the_games = os.getcwd() == self._started_in
        return str(in_game) if is_the_games else path


@dataclass(frozen=True)
class _Redirected:
    """Stands in for open() or listdir(). A plain function would become a method in a class."""

    original: Callable[..., Any]
    files: GameFiles

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        path, *others = arguments or [None if keywords else "."]
        if isinstance(path, str) and self.files.is_the_game(sys._getframe(1)):
            return self.original(self.files.on_laptop(path), *others, **keywords)
        return self.original(*arguments, **keywords)
