"""The `gamebuino` fixture, and a picture of the difference when two screens are not equal."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from host_shim import Console, Screen
from host_shim.firmware.image import NO_IMAGE, image_in_use
from host_shim.screen import HEIGHT, WIDTH

if TYPE_CHECKING:
    from host_shim.firmware.board import Board

SCALE = 5
DIFFERENT = 0xF81F
IMAGE = pytest.StashKey[Path | None]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("gamebuino").addoption(
        "--on-firmware",
        action="store_true",
        help="the gamebuino fixture runs programs on the real firmware, not on the simulator",
    )


def pytest_configure(config: pytest.Config) -> None:
    # Now, because a test may move the data folder.
    image = config.stash[IMAGE] = image_in_use()
    if config.getoption("on_firmware") and not (image and image.is_file()):
        reason = f"GBSNAKE_FIRMWARE names {image}, which is not a file." if image else NO_IMAGE
        raise pytest.UsageError(f"--on-firmware: {reason}")


class _SkippingConsole(Console):
    def _measured(self, name: str) -> "Board":
        if self._board is None:
            pytest.skip(f"{name} is known only on the firmware: run pytest --on-firmware")
        return self._board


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
                firmware = request.config.stash[IMAGE] or pytest.skip(NO_IMAGE)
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
