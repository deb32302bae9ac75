"""The console's `random` module. From the same seed it gives the same numbers."""

import os
from collections.abc import Sequence
from types import ModuleType

from host_shim.language.floats import Float, single
from host_shim.language.numbers import LARGEST, fit, integer, real, uint32
from host_shim.simulator.python.native import anything, module, native
from host_shim.specs import RELOAD_MARK, UNSEEDED, USUAL_SEED

WORD = 0xFFFFFFFF
FRACTION = 2**23
REST_OF_A_SEED = (69, 233, 0)
FRESH_LUCK = -1  # given as the seed, it starts each run of code.py from a new one


def fresh_seed() -> int:
    """Return a seed that nobody can foresee, and that is small enough for the console."""
    return int.from_bytes(os.urandom(4), "little") % LARGEST


class Yasmarang:
    """Ilya Levin's public-domain generator."""

    def __init__(self, first_seed: int = USUAL_SEED) -> None:
        self._first_seed = first_seed  # firmware 0.0.5 takes this from its clock
        self._start_afresh()

    def start_a_run(self) -> None:
        """Go back to the first seed, unless a built game's loader has left its mark as the seed."""
        if self._state != (RELOAD_MARK, *REST_OF_A_SEED):
            self._start_afresh()

    def seed(self, value: int) -> None:
        if value == UNSEEDED & WORD:
            self._start_afresh()
        else:
            self._state = (value, *REST_OF_A_SEED)

    def _start_afresh(self) -> None:
        seed = fresh_seed() if self._first_seed == FRESH_LUCK else self._first_seed
        self._state = (seed, *REST_OF_A_SEED)

    def _word(self) -> int:
        pad, n, d, dat = self._state
        pad = (pad + dat + d * n) & WORD
        pad = (pad << 3 | pad >> 29) & WORD
        d ^= (pad << 31 | pad >> 1) & WORD
        dat = (dat ^ pad ^ d >> 8 ^ 1) & 0xFF
        self._state = (pad, pad | 2, d, dat)
        return (pad ^ d << 5 ^ pad >> 18 ^ dat << 1) & WORD

    def getrandbits(self, bits: int) -> int:
        if bits == 0 or bits > 32:
            raise ValueError("the number of bits must be from 1 to 32")
        value: int = fit(self._word() % 2 ** max(bits, 0))
        return value

    def randrange(self, *bounds: int) -> int:
        if bounds[2:] == (0,):
            raise ValueError("step must be non-zero")
        options = range(*bounds)
        if not options:
            raise ValueError("invalid step" if bounds[2:] else "stop not reachable from start")
        # One more bit than needed when the count is a power of two, as on the console.
        while (index := self._word() % (1 << len(options).bit_length())) >= len(options):
            pass
        return options[index]

    def randint(self, least: int, most: int) -> int:
        return self.randrange(least, most + 1)

    def choice(self, options: Sequence[object]) -> object:
        if not len(options):
            raise IndexError("empty sequence")
        return options[self.randrange(len(options))]

    def uniform(self, start: float = 0, end: float = 1) -> float:
        return Float(start + single(single(end - start) * (self._word() % FRACTION / FRACTION)))


def random_module(generator: Yasmarang) -> ModuleType:
    return module(
        "random",
        seed=native(generator.seed, uint32),
        getrandbits=native(generator.getrandbits, integer),
        randrange=native(generator.randrange, integer, integer, integer, required=1),
        randint=native(generator.randint, integer, integer),
        choice=native(generator.choice, anything),
        random=native(generator.uniform),
        uniform=native(generator.uniform, real, real),
    )
