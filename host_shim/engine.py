"""What the simulator and the emulator both offer to whoever runs a program."""

from collections.abc import Collection, Sequence
from typing import Protocol

MOST_MS_WITHOUT_FRAME = 60_000  # on the console's clock
MOST_RELOADS_WITHOUT_FRAME = 5
RESTARTS_FOR_EVER = (
    "The program restarts again and again, and shows no frame.\n"
    "Call supervisor.reload() only under a condition that the next run does not meet."
)


class Engine(Protocol):
    """A console that is switched on, just before frame 0. A failing program raises ProgramError."""

    down: Collection[str] = ()  # the buttons of the coming frame
    frames: int = 0  # how many frames have been shown
    running: bool = True

    @property
    def pixels(self) -> Sequence[int]:
        """The last frame that was shown, row by row, in RGB565."""

    @property
    def lights(self) -> Sequence[int]:
        """The eight LEDs: left then right, from the top row down."""

    @property
    def due_ms(self) -> float:
        """When the program next gets to run, on the console's clock."""

    @property
    def files(self) -> dict[str, bytes]:
        """The files that were given as saved data, or that the program wrote."""

    def resume(self) -> bool:
        """Run a short while, and no further than the next frame. True if one was shown."""

    def run_frame(self) -> None:
        """Run until a frame is shown, or the program ends."""
        while self.running and not self.resume():
            pass

    def power_off(self) -> None:
        """Stop the program for good. What was shown and written can still be read."""
