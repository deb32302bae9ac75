"""A console to press buttons on and to look at, from a test or a script."""

from collections.abc import Mapping
from os import PathLike
from types import ModuleType

from host_shim.presses import Presses, canonical
from host_shim.program import locate
from host_shim.screen import Screen
from host_shim.simulator.runner import Simulator


class Console:
    """Switched on with `program`, a .py file or a folder with a code.py, just before frame 0.

    `files` are put on the drive first: another console's `files`, say, for a power cycle.
    Whatever runs frames raises ProgramError if the program fails.
    """

    def __init__(
        self, program: str | PathLike[str], files: Mapping[str, bytes] | None = None
    ) -> None:
        self._printed: list[str] = []
        self._held: set[str] = set()
        self._machine = Simulator(locate(program), files or {}, self._printed.append)

    # -- playing

    def advance(self, frames: int = 1, presses: str = "") -> None:
        """Run frames. `presses`, such as "2:A,5-9:UP", counts them from the first of these."""
        script = Presses.parse(presses) if presses else None
        for frame in range(frames):
            self._machine.down = self._held.union(script.at(frame) if script else ())
            self._machine.run_frame()

    def press(self, *buttons: str) -> None:
        """Run one frame with these down; first one with them up, if one of them was down."""
        names = {canonical(button) for button in buttons}
        self._held -= names
        if names.intersection(self._machine.down):
            self.advance()
        self.advance(1, ",".join(f"0:{name}" for name in names))

    def hold(self, *buttons: str) -> None:
        """Keep exactly these down from the next frame on. `hold()` lets go."""
        self._held = {canonical(button) for button in buttons}

    def close(self) -> None:
        self._machine.power_off()

    def __enter__(self) -> "Console":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # -- looking

    @property
    def screen(self) -> Screen:
        return Screen(self._machine.pixels)

    @property
    def lights(self) -> list[int]:
        """The eight LEDs in RGB565: left then right, from the top row down."""
        return list(self._machine.lights)

    @property
    def printed(self) -> str:
        return "".join(self._printed)

    @property
    def frames(self) -> int:
        """How many have been shown."""
        return self._machine.frames

    @property
    def running(self) -> bool:
        return self._machine.running

    @property
    def files(self) -> dict[str, bytes]:
        """Those that were given or that the program wrote."""
        return self._machine.files

    def module(self, name: str = "__main__") -> ModuleType:
        """One of the program's own modules, to read and set its variables."""
        interpreter = self._machine.interpreter
        loaded = {"__main__": interpreter.main, **interpreter.modules} if interpreter else {}
        if name not in loaded:
            raise LookupError(f"the program has not loaded {name}; advance a frame first")
        return loaded[name]
