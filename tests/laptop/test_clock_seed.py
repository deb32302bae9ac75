"""A game that seeds `random` from the clock is told why it replays differently."""

import pytest

from gbsnake.laptop.clock_seed import clock_seed_note
from support import FOR_EVER, IMPORTS


@pytest.mark.parametrize(
    "source",
    [
        "random.seed(int(time.monotonic() * 1000))",
        "from time import monotonic as now; from random import seed as sow; sow(int(now()))",
        "t = time.monotonic(); u: int = int(t); n = 1; n += u; seed(n)",
        "seed(ticks())\ndef ticks(): return int(monotonic() * 1000)",
        "def start(self, level, luck): seed(luck)\ngame.start(1, monotonic())",
        "def start(luck=0): seed(luck)\nstart(luck=monotonic())",
        "self.began = monotonic(); seed(self.began)",
        "times[0] = monotonic(); seed(times[0])",
        "seed(getCpuLoad())",
    ],
)
def test_the_clock_is_followed_to_the_seed(source):
    note = clock_seed_note({"game.py": source.encode()})
    assert note.startswith("game.py, line 1, seeds random from the clock, so")


def test_free_memory_is_named_as_that():
    assert "from the free memory" in clock_seed_note({"code.py": b"seed(gc.mem_free())"})


@pytest.mark.parametrize(
    "source",
    [
        "began = monotonic(); seed(frames)",
        "self.began = monotonic(); seed(self.frames)",
        "def start(luck, began): seed(luck)\nstart(7, monotonic())",
        "seed(monotonic(",
    ],
)
def test_a_clock_that_seeds_nothing_gets_no_note(source):
    assert clock_seed_note({"code.py": source.encode()}) == ""


def test_run_says_it_once_on_standard_error_and_across_modules(gbsnake, write):
    write("import time\ndef now():\n    return int(time.monotonic() * 1000)", "clock.py")
    game = write(f"{IMPORTS}import clock, random\nrandom.seed(clock.now())\n{FOR_EVER}", "mine.py")
    status, printed, errors = gbsnake("run", game, "--frames", 2)
    assert (status, printed, errors.count("\n")) == (0, "", 1)
    assert errors.startswith("mine.py, line 3, seeds random from the clock")
