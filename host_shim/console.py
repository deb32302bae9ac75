"""A console to press buttons on and to look at, from a test or a script."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import ModuleType

from host_shim.engine import Engine
from host_shim.errors import ProgramError
from host_shim.firmware.board import Board
from host_shim.firmware.image import read_image, required_image
from host_shim.presses import Presses, canonical
from host_shim.screen import Screen
from host_shim.seam import tools
from host_shim.simulator.runner import Simulator
from host_shim.start import Start


class Console:
    """Switched on with `program`, a .py file or a folder with a code.py, just before frame 0.

    `files` are put on the drive first: another console's `files`, say, for a power cycle.
    `firmware` is the path of a CircuitPython.bin to run it on, or True for the one that is kept.
    Whatever runs frames raises ProgramError if the program fails.
    """

    def __init__(
        self,
        program: str | PathLike[str],
        files: Mapping[str, bytes] | None = None,
        firmware: str | PathLike[str] | bool | None = None,
    ) -> None:
        self._printed: list[str] = []
        self._held: set[str] = set()
        self._machine: Engine
        self._board: Board | None = None
        self._program = Path(program).absolute()
        self._files, self._firmware = dict(files or {}), firmware
        self._has_run = False
        self._switch_on(Start())

    # -- playing

    def advance(self, frames: int = 1, presses: str = "") -> None:
        """Run frames. `presses`, such as "2:A,5-9:UP", counts them from the first of these.

        If they are a recording, and nothing has run yet, it starts from its save and its seed."""
        script = Presses.parse(presses) if presses else None
        if not self._has_run and self.running and (start := Start.parse(presses)) != Start():
            self._switch_on(start)
        for frame in range(frames):
            self._has_run = True
            self._machine.down = self._held.union(script.at(frame) if script else ())
            try:
                self._machine.run_frame()
            except ProgramError as error:
                raise ProgramError(
                    tools().explain(str(error), self._program, self._board is not None)
                ) from None

    def press(self, *buttons: str) -> None:
        """Run one frame with these buttons down. If one was down already, first run one without."""
        names = {canonical(button) for button in buttons}
        self._held -= names
        if names.intersection(self._machine.down):
            self.advance()
        self.advance(1, ",".join(f"0:{name}" for name in names))

    def hold(self, *buttons: str) -> None:
        """Keep exactly these buttons down from the next frame on. `hold()` lets go."""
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
        """How many frames have been shown."""
        return self._machine.frames

    @property
    def running(self) -> bool:
        return self._machine.running

    @property
    def files(self) -> dict[str, bytes]:
        """The files that were given to it or that the program wrote, by name."""
        return self._machine.files

    @property
    def free_heap(self) -> int:
        """The free bytes, on the firmware. Garbage counts as used, so any allocation shows."""
        return self._measured("free_heap").free_heap

    @property
    def live_free_heap(self) -> int:
        """The bytes that would be free after a garbage collection, on the firmware."""
        return self._measured("live_free_heap").live_free_heap

    @property
    def frame_ms(self) -> float:
        """The milliseconds that the last frame's work took, on the firmware. A frame has 24."""
        return self._measured("frame_ms").frame_ms

    def module(self, name: str = "__main__") -> ModuleType:
        """Return one of the program's own modules, to read and set its variables."""
        if not isinstance(self._machine, Simulator):
            raise LookupError(
                "module() works only on the simulator: the firmware's variables are out of reach. "
                "Look at the screen or at what is printed, or pass firmware=False."
            )
        interpreter = self._machine.interpreter
        loaded = {"__main__": interpreter.main, **interpreter.modules} if interpreter else {}
        if name not in loaded:
            raise LookupError(f"the program has not loaded {name}; advance a frame first")
        return loaded[name]

    def _switch_on(self, start: Start) -> None:
        found, files = tools().program_at(self._program), {**start.files, **self._files}
        start.require_only_data(found, on_firmware=self._firmware not in (None, False))
        on_print = self._printed.append
        if self._firmware is None or self._firmware is False:
            self._machine = Simulator(found, files, on_print, seed=start.seed, can_stop=True)
        else:
            path = self._firmware
            image = required_image() if path is True else read_image(Path(path).expanduser())
            shipped = tools().files_for_drive(self._program)
            self._machine = self._board = Board(image, shipped, files, on_print, start.seed)

    def _measured(self, name: str) -> Board:
        if self._board is None:
            raise LookupError(f"the simulator cannot tell {name}: use Console(..., firmware=True)")
        return self._board
