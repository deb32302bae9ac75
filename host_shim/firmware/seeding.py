"""Starts the firmware's `random` from a given seed, as the simulator's does.

Left alone, 0.0.5 starts it from the clock, and 0.0.2 sets it to 42 in begin().
"""

from host_shim.firmware.hardware.chip import RAM_BYTES, Chip
from host_shim.firmware.inspect import objects
from host_shim.firmware.inspect.symbols import function_named
from host_shim.specs import RELOAD_MARK, UNSEEDED

DRAWS = ("choice", "getrandbits", "randint", "random", "randrange", "uniform")
State = dict[int, int]  # the generator's bytes, by their place in RAM


class Seeding:
    def __init__(self, chip: Chip, image: bytes, seed: int) -> None:
        self._chip = chip
        self._start = _state_after(image, seed)
        self._owed: State | None = self._start  # to be put in place before the next draw
        self._has_mark = False  # whether a loader has left RELOAD_MARK, which must outlast a reload
        chip.watch(function_named(image, "seed"), self._on_seed)
        chip.watch(function_named(image, "begin"), self._on_begin)
        for name in DRAWS:
            chip.watch(function_named(image, name), self._on_draw)

    def start_a_run(self) -> None:
        if not self._has_mark:
            self._owed = self._start

    def _on_seed(self) -> None:
        seed = objects.integer(self._chip.r(0))
        self._has_mark = seed == RELOAD_MARK
        self._owed = self._start if seed == UNSEEDED else None

    def _on_begin(self) -> None:
        """Keep the generator's state, to undo the seed that begin() sets on 0.0.2."""
        if self._owed is None:
            self._owed = {at: self._chip.ram[at] for at in self._start}

    def _on_draw(self) -> None:
        for at, byte in (self._owed or {}).items():
            self._chip.ram[at] = byte
        self._owed, self._has_mark = None, False


def _state_after(image: bytes, seed: int) -> State:
    """Find the bytes that seed() writes, by calling it on a spare chip.

    RAM is filled with 0x00 and then with 0xFF, so that every written byte shows in one of the runs.
    """
    chip = Chip(image)
    state: State = {}
    below_the_stack = RAM_BYTES // 2
    for filling in (0x00, 0xFF):
        chip.ram[:] = bytes([filling]) * RAM_BYTES
        chip.call(function_named(image, "seed"), objects.integer_object(seed))
        state |= {at: byte for at, byte in enumerate(chip.ram[:below_the_stack]) if byte != filling}
    return state
