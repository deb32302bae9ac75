"""The hardware as a program meets it: screen, LEDs, buttons, memory, chance and a virtual clock."""

from collections.abc import Callable, Collection
from enum import Enum, auto

from host_shim.screen import HEIGHT, WIDTH
from host_shim.simulator.buttons import Buttons
from host_shim.simulator.graphics.surface import Pen, Surface
from host_shim.simulator.memory import Memory
from host_shim.simulator.python.random import Yasmarang
from host_shim.specs import FRAME_MS, SCREEN_SEND_MS, frame_ms_for

SLEEP_SLICE_MS = 40
CLOCK_READ_MS = 0.05  # so that a loop which watches the clock comes to an end


class Pause(Enum):
    """Why the program has handed control back."""

    FRAME = auto()
    SLEEP = auto()
    BUSY = auto()


class Devices:
    def __init__(self, pause: Callable[[Pause], None]) -> None:
        self._pause = pause
        pen = Pen()
        self.display = Surface(WIDTH, HEIGHT, pen)
        self.lights = Surface(2, 4, pen)
        self.buttons = Buttons()
        self.memory = Memory()
        self.random = Yasmarang()
        self.before_sending: Callable[[str], object] = lambda sender: None  # checks the stack
        self.down: Collection[str] = ()
        self.shown = self.display.pixels[:]
        self.shown_lights = self.lights.pixels[:]
        self.overlay: Callable[[Surface], None] | None = None  # draws a popup over a frame
        self.now_ms = self._next_frame_ms = 0.0
        self.frame_ms = FRAME_MS
        self.is_in_frame = False

    @property
    def due_ms(self) -> float:
        """The time on the virtual clock at which the program next gets to run."""
        return self.now_ms if self.is_in_frame else max(self.now_ms, self._next_frame_ms)

    def update(self) -> bool:
        """End the frame that is under way and return False, or start the next and return True."""
        self.is_in_frame = not self.is_in_frame
        if self.is_in_frame:
            self.now_ms = max(self.now_ms, self._next_frame_ms)
            self._next_frame_ms = self.now_ms + self.frame_ms
            self.buttons.read(self.down)
            return True
        self.shown_lights = self.lights.pixels[:]
        self.update_display()
        return False

    def wait_for_update(self) -> None:
        while not self.update():
            pass

    def update_display(self) -> None:
        self.shown = self.display.pixels[:]
        if self.overlay:
            layer = Surface(WIDTH, HEIGHT, Pen())
            layer.pixels = self.shown
            self.overlay(layer)
        self.now_ms += SCREEN_SEND_MS
        self._pause(Pause.FRAME)

    def set_frame_rate(self, per_second: int) -> None:
        self.frame_ms = frame_ms_for(per_second)

    def sleep(self, milliseconds: float) -> None:
        while milliseconds > 0:
            self.now_ms += min(milliseconds, SLEEP_SLICE_MS)
            milliseconds -= SLEEP_SLICE_MS
            self._pause(Pause.SLEEP)

    def read_clock(self) -> int:
        self.now_ms += CLOCK_READ_MS
        return int(self.now_ms)
