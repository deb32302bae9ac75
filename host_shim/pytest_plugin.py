"""The `gamebuino` fixture, and a picture of the difference when two screens are not equal."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

import pytest

from host_shim import Console, Screen
from host_shim.screen import HEIGHT, WIDTH

SCALE = 5
DIFFERENT = 0xF81F


@pytest.fixture
def gamebuino(request: pytest.FixtureRequest) -> Iterator[Callable[..., Console]]:
    """Call it with a program's path to get a Console, which is closed after the test."""
    with ExitStack() as consoles:

        def load(program: str | PathLike[str], files: Mapping[str, bytes] | None = None) -> Console:
            beside_test = request.path.parent / program
            return consoles.enter_context(
                Console(beside_test if beside_test.exists() else program, files)
            )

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
