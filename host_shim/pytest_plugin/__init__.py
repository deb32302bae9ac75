"""For pytest: the `gamebuino` fixture, imports of a game's modules, and pictures of screens."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import pytest

from host_shim import Console, Screen
from host_shim.debugging import STEPPED_OVER, is_in_a_game, standard_module
from host_shim.firmware.board import Board
from host_shim.firmware.image import has_emulator, image_in_use, why_no_image
from host_shim.pytest_plugin.game_imports import GameImports, game_around, is_run_by_the_console
from host_shim.screen import HEIGHT, WIDTH

if TYPE_CHECKING:
    from pdb import Pdb

SCALE = 5
DIFFERENT = 0xF81F  # magenta, for the pixels in which two screens differ
IMAGE = pytest.StashKey[Path | None]()


class _Games:
    """Switches to the imports of whichever game pytest is collecting or testing."""

    def __init__(self) -> None:
        self._known: dict[Path, GameImports] = {}
        self._current: GameImports | None = None

    def go_to(self, path: Path | None) -> None:
        folder = path and game_around(path)
        if folder and folder not in self._known:
            standard_module("code")
            self._known[folder] = GameImports(folder)
        game = self._known[folder] if folder else None
        if game is not self._current:
            if self._current:
                self._current.stop()
            if game:
                game.start()
            self._current = game

    @pytest.hookimpl(tryfirst=True)
    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        self.go_to(collector.path)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self.go_to(item.path)
        if self._current:
            self._current.start_a_test()


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Set up the game's imports before any conftest.py, which may import from the game."""
    games, here = _Games(), early_config.invocation_params.dir
    early_config.pluginmanager.register(games)
    early_config.add_cleanup(lambda: games.go_to(None))
    named = early_config.known_args_namespace.file_or_dir or early_config.getini("testpaths")
    paths = [Path(os.path.abspath(here / name.partition("::")[0])) for name in named]
    for path in filter(game_around, [here, *paths]):
        games.go_to(path)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("gamebuino").addoption(
        "--on-firmware",
        action="store_true",
        help="the gamebuino fixture runs programs on the real firmware, not on the simulator",
    )


def pytest_configure(config: pytest.Config) -> None:
    # The image is looked up now, because a test may move the data folder.
    image = config.stash[IMAGE] = image_in_use()
    if not config.getoption("on_firmware"):
        return
    if not (image and has_emulator()):
        raise pytest.UsageError(f"--on-firmware: {why_no_image()}")
    if not image.is_file():
        raise pytest.UsageError(f"--on-firmware: GBSNAKE_FIRMWARE names {image}, which is no file.")


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """Keep --doctest-modules from importing a code.py. None leaves the choice to pytest."""
    return is_run_by_the_console(collection_path) or None


def pytest_enter_pdb(pdb: "Pdb") -> None:
    if is_in_a_game():
        pdb.skip = STEPPED_OVER


class _SkippingConsole(Console):
    def _measured(self, name: str) -> Board:
        if self._board is None:
            pytest.skip(f"{name} is known only on the firmware: run pytest --on-firmware")
        return self._board

    def module(self, name: str = "__main__") -> ModuleType:
        if self._board:
            pytest.skip("module() works only on the simulator: the firmware hides its variables")
        return super().module(name)


@pytest.fixture
def gamebuino(request: pytest.FixtureRequest) -> Iterator[Callable[..., Console]]:
    """Call it with a program's path to get a Console, which is closed after the test."""
    with ExitStack() as consoles:

        def load(
            program: str | PathLike[str],
            files: Mapping[str, bytes] | None = None,
            firmware: str | PathLike[str] | bool | None = None,
        ) -> Console:
            if firmware is None:
                firmware = request.config.getoption("on_firmware")
            if firmware is True:
                firmware = request.config.stash[IMAGE]
                if not (firmware and has_emulator()):
                    pytest.skip(why_no_image())
            beside_test = request.path.parent / program
            found = beside_test if beside_test.exists() else program
            return consoles.enter_context(_SkippingConsole(found, files, firmware))

        yield load


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op != "==" or not isinstance(left, Screen) or not isinstance(right, Screen):
        return None
    from PIL import Image

    points = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    wrong = [point for point in points if left[point] != right[point]]
    if not wrong:
        return None
    difference = Screen(0 if left[point] == right[point] else DIFFERENT for point in points)
    sheet = Image.new("RGB", ((3 * WIDTH + 2) * SCALE, HEIGHT * SCALE), "gray")
    for column, screen in enumerate((left, right, difference)):
        sheet.paste(screen.image(SCALE), (column * (WIDTH + 1) * SCALE, 0))
    path = Path(tempfile.mkdtemp(prefix="gamebuino-"), "difference.png")
    sheet.save(path)
    first = wrong[0]
    return [
        f"the screens differ in {len(wrong)} pixels",
        f"the first is {first}: {left[first]:#06x} on the left, {right[first]:#06x} on the right",
        f"left, right and difference: {path}",
    ]
