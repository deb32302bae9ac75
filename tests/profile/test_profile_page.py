"""The example in docs/profile.md and the tables in costs.md are what the emulator gives."""

import re

import pytest

from gbsnake.trial.trial import try_out
from host_shim import Console
from host_shim.firmware.board import Board
from support import IMPORTS, ROOT

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/profile.md").read_text(encoding="utf-8")
TABLES = (ROOT / "docs/reference/costs.md").read_text(encoding="utf-8")
SLOW, FAST_PLAY = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
FAST = re.sub(r"(?s)def play.*?\n\n\n", FAST_PLAY + "\n\n", SLOW)
REPORTS = re.findall(r"```text\n(TIME.*?)```", PAGE, re.DOTALL)
COSTS = re.findall(r"\| `(.*)` \| ([\d,]+) \| ([\d,]+) \| (\d+) \|", TABLES)
SCROLLING = re.findall(r"(?m)^\| [^|]+ \| ([\d.]+) \| ([\d.]+) \|$", TABLES)
TURNS, COPIES = 10, 4
BENCH = """\
import gc, math
begin()
SPRITE = bytes([8, 8, 1, 0, 0, 0, 1]) + b"\\x78" * 32
BITMAP = bytes([8, 8]) + b"\\x5a" * 8
class Ship:
    def rest(self):
        pass
def nothing():
    pass
score, ship = 0, Ship()
ship.x = 0
for text in {texts!r}:
    exec("def work(n, speed):\\n global score\\n for turn in range({turns}):\\n" + text * {copies})
    gc.collect()
    waitForUpdate()
    waitForUpdate()
    work(0, 1.5)
    waitForUpdate()
"""


def costs_on(image):
    """The firmware's version, and each example's microseconds and bytes."""
    texts = [f"  {example}\n" for example in ["pass", *(row[0] for row in COSTS)]]
    source = IMPORTS + BENCH.format(texts=texts, turns=TURNS, copies=COPIES)
    board, measured = Board(image, {"code.py": source.encode()}, {}, len), []
    for _ in texts:
        board.run_frame()
        free = board.free_heap
        board.run_frame()
        measured.append((board.frame_ms * 1000, max(0, free - board.free_heap)))
        board.run_frame()
    (empty, _), *rows = measured
    times = TURNS * COPIES
    return board.version, [((time - empty) / times, size // times) for time, size in rows]


def test_the_table_of_costs(firmware):
    version, measured = costs_on(firmware.read_bytes())
    for (example, early, late, size), (time, allocated) in zip(COSTS, measured, strict=True):
        stated = int((early if version == "0.0.2" else late).replace(",", ""))
        assert time == pytest.approx(stated, rel=0.1), example
        assert allocated == int(size), example


TILE_MAP = """\
begin()
TILES = [bytes([8, 8, 1, 0, 0, 0, 1]) + b"\\x78" * 32] * 2
LEVEL = b"\\0" * 64 + b"\\0\\0\\0\\0\\0\\1\\0\\0" * 4 + b"\\0" * 32
LEVEL += b"\\1\\1\\1\\0\\0\\0\\0\\0" * 4 + b"\\0" * 64 + b"\\1" * 32
def draw(left):
{}
for left in range(99):
    waitForUpdate()
    draw(left)
"""
WAYS_TO_SCROLL = [
    """
    for row in range(8):
        for column in range(11):
            tile = LEVEL[row * 32 + left // 8 + column]
            display.drawImage(column * 8 - left % 8, row * 8, bytearray(TILES[tile]))
    """,
    """
    display.clear()
    for row in range(8):
        for column in range(11):
            tile = LEVEL[row * 32 + left // 8 + column]
            if tile:
                display.drawImage(column * 8 - left % 8, row * 8, bytearray(TILES[tile]))
    """,
    """
    display.clear()
    at = left // 8
    for y in range(0, 64, 8):
        x = -(left % 8)
        for tile in LEVEL[at : at + 11]:
            if tile:
                display.drawImage(x, y, bytearray(TILES[tile]))
            x += 8
        at += 32
    """,
    """
    for row in range(5, 7):
        for column in range(left // 8, left // 8 + 2):
            display.drawImage(column * 8, row * 8, bytearray(TILES[LEVEL[row * 32 + column]]))
    display.drawImage(left, 44, bytearray(TILES[1]))
    """,
]


def test_the_table_of_scrolling(firmware):
    for way, (early, late) in zip(WAYS_TO_SCROLL, SCROLLING, strict=True):
        source = IMPORTS + TILE_MAP.format(way)
        trial = try_out(firmware.read_bytes(), {"code.py": source.encode()}, 3)
        stated = float(early if trial.version == "0.0.2" else late)
        assert not trial.error
        fastest = min(frame.milliseconds for frame in trial.meter.frames[1:])
        assert fastest == pytest.approx(stated, rel=0.1), way


def test_the_fast_game_shows_the_same_pictures(write):
    with Console(write(SLOW, "slow.py")) as slow, Console(write(FAST, "fast.py")) as fast:
        for _ in range(160):
            slow.advance()
            fast.advance()
            assert fast.screen == slow.screen


def figures_in(report):
    return [float(number) for number in re.findall(r"(?m)^(?:TIME)? +(\d+\.\d+)", report)]


def test_the_reports_of_both_games(gbsnake, kept_firmware, write):
    for source, stated in zip((SLOW, FAST), REPORTS, strict=True):
        report = gbsnake("profile", write(source), "--frames", 10)[1]
        slowest = re.search(r"%  (.*)", stated)[1]
        assert re.search(r"%  (.*)", report)[1] == slowest
        assert re.search(r"Allocated: \d+", stated)[0] in report
        tolerance = 0.1 if "firmware 0.0.2" in report else 0.3
        assert figures_in(report)[:2] == pytest.approx(figures_in(stated)[:2], rel=tolerance)


def test_the_cpu_load_starts_again_after_255(firmware):
    loop = "while True:\n waitForUpdate()\n print(getCpuLoad())\n time.sleep(0.117)"
    source, printed = IMPORTS + "import time\nbegin()\n" + loop, []
    board = Board(firmware.read_bytes(), {"code.py": source.encode()}, {}, printed.append)
    for _ in range(3):
        board.run_frame()
    assert int(printed[-1]) == pytest.approx(79, abs=10)
