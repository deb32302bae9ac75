"""Grows programs until the firmware refuses them, and compares that with payload/weight.py's guess.

    GBSNAKE_FIRMWARE=CircuitPython-0.0.5.bin python tools/scripts/room.py

It writes tests/data/room.json, to which the tests hold the guess. The first run takes half an hour.
Each start is remembered, so a later run tries only the programs that are new.
"""

import ast
import hashlib
import json
import shelve
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from textwrap import indent

from gbsnake.payload.fitting import misfit_of
from gbsnake.payload.space import space_for
from gbsnake.sourcemap.maps import builds_folder
from host_shim import ProgramError
from host_shim.firmware.board import Board
from host_shim.firmware.image import NO_IMAGE, image_if_kept
from host_shim.specs import DRIVE_BYTES

Files = dict[str, bytes]
ROOT = Path(__file__).parents[2]
EDGES = ROOT / "tests/data/room.json"
SOLUTIONS = sorted(ROOT.glob("docs/workshop/en/programs/[1-9]*.py"))
ONE_FILE = [
    *(path.relative_to(ROOT).as_posix() for path in SOLUTIONS),
    "docs/workshop/fr/programs/7-ideas.py",
    "one-file/code.py",
]
# Programs whose modules grow: code.py's first lines, and the number of modules.
WITH_MODULES = {
    "a module after begin()": ("begin()\nimport m0\n", 1),
    "three modules before begin()": ("import m0, m1, m2\nbegin()\n", 3),
}
# One piece of each style. {n} is its number, and {third} changes with every third piece.
STYLES = {
    "sums": "spare{third} = spare * (spare + {n}) - spare\n",
    "settings": "BONUS_SPEED_{n} = {n}\n",
    "drawing": "display.fillRect(spare + {n}, 2 * spare, 4, 4)\n",
    "ifs": "if buttons.pressed(buttons.MENU) and spare > {n}:\n    spare += 1\n",
    "functions": "def bonus{n}(a, b):\n    if a > b + {n}:\n        return a - b\n    return 0\n",
    "long functions": (
        "def more{n}():\n    'Add to the bonus, and show it.'\n    global spare\n"
        + "    spare += spare\n    display.fillRect(spare, {n}, 4, 4)\n" * 3
    ),
    "texts": "display.print(2, 9, 'Press A for level {n}')\n",
    "tables": "LEVEL{n} = [(1, 2, {n}), (3, 4, 5), (6, 7, 8)]\n",
    "dictionaries": "rock{n} = {{'x': {n}, 'y': 2}}\nrock{n}['x'] += rock{n}['y']\n",
    "data": "cells{n} = [0] * 40\nmarks{n} = bytearray(8 * 10)\n",
    "texts in functions": "def tell{n}():\n    display.print('Press A for level {n}')\n",
    "comprehensions": "def row{n}(y):\n    return [x + y for x in range({n})]\n",
    "classes": (
        "class Rock{n}:\n    def __init__(self):\n        self.x = {n}\n"
        "    def draw(self):\n        display.drawPixel(self.x, 9)\nrock{n} = Rock{n}()\n"
    ),
}
IN_THE_LOOP = ("drawing", "ifs")  # the other styles go above it
ONLY_IN_CODE_PY = (*IN_THE_LOOP, "texts")  # since they use the screen at once
# These split the heap, so that a larger program may start where a smaller one does not.
ONE_BY_ONE = ("texts in functions", "comprehensions", "classes")
TOO_MANY = 512  # pieces of any style
FRAMES, FRAME_OF_THE_PRESS = 12, 2


def cases() -> Iterator[tuple[str, str]]:
    """Yield each program with each style in which it is grown."""
    yield from ((program, style) for program in ONE_FILE for style in STYLES)
    for program in WITH_MODULES:
        yield from ((program, style) for style in STYLES if style not in ONLY_IN_CODE_PY)


def grown(program: str, style: str, pieces: int) -> Files:
    """Return a program's files, with this many pieces of a style added."""
    more = [STYLES[style].format(n=n, third=n // 3) for n in range(pieces)]
    if program in WITH_MODULES:
        start, modules = WITH_MODULES[program]
        main = f"from gamebuino_meta import *\n{start}while True:\n    waitForUpdate()\n"
        texts = {f"m{n}.py": "spare = 0\n" + "".join(more[n::modules]) for n in range(modules)}
        return {name: text.encode() for name, text in {"code.py": main, **texts}.items()}
    text = (ROOT / program).read_text(encoding="utf-8")
    lines, last = text.splitlines(keepends=True), ast.parse(text).body[-1]
    if style in IN_THE_LOOP:
        first = next(node for node in ast.walk(last) if isinstance(node, ast.While)).body[0]
        lines[first.lineno - 1] += indent("".join(more), " " * first.col_offset)
        more = []
    lines.insert(last.lineno - 1, "".join(["spare = 0\n", *more]))
    return {"code.py": "".join(lines).encode()}


def is_approved(files: Files) -> bool:
    """Whether the tools, with no firmware to try, would send these files as source."""
    return not misfit_of(files, None, None)


def starts(image: bytes, files: Files) -> bool:
    """Whether the firmware runs these files as far as a snake's first step."""
    if space_for({name: len(data) for name, data in files.items()}) > DRIVE_BYTES:
        return False
    board = Board(image, files, {}, len)
    try:
        for frame in range(FRAMES):
            board.down = ["UP"] if frame == FRAME_OF_THE_PRESS else []
            board.run_frame()
    except ProgramError as error:
        if "MemoryError" not in str(error):
            raise
        return False
    return True


def most_pieces(program: str, style: str, fits: Callable[[Files], bool]) -> int:
    """Find how many pieces can be added before the first that does not fit."""

    def is_too_many(pieces: int) -> bool:
        return not fits(grown(program, style, pieces))

    if style in ONE_BY_ONE and program in ONE_FILE:
        return next(filter(is_too_many, count(1))) - 1
    return bisect_left(range(1, TOO_MANY), True, key=is_too_many)


def _remembered(known: shelve.Shelf[bool], image: bytes, files: Files) -> bool:
    key = hashlib.sha256(image + repr(files).encode()).hexdigest()
    if key not in known:
        known[key] = starts(image, files)
    return known[key]


def main() -> None:
    if not (image := image_if_kept()):
        raise SystemExit(NO_IMAGE)
    edges: dict[str, dict[str, int]] = {}
    builds_folder().mkdir(parents=True, exist_ok=True)
    with shelve.open(str(builds_folder() / "room")) as known:
        on_firmware = partial(_remembered, known, image)
        for program, style in cases():
            guess = most_pieces(program, style, is_approved)
            true = most_pieces(program, style, on_firmware)
            if guess < true and not on_firmware(grown(program, style, guess)):
                true = guess - 1  # a refusal that the search had passed over
            edges.setdefault(program, {})[style] = true
            print(f"{program:40} {style:20} the firmware takes {true:3}, the guess {guess:3}")
    rows = (f" {json.dumps(program)}: {json.dumps(row)}" for program, row in edges.items())
    EDGES.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
