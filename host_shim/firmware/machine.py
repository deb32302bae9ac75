"""The whole console from power-on: passes the title screen, keeps time and tells frames apart."""

import struct
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto

from host_shim.errors import ProgramError
from host_shim.firmware.chip import LOADER, Chip, Fault
from host_shim.firmware.heap import Heap
from host_shim.firmware.symbols import function_named
from host_shim.firmware.system import System
from host_shim.firmware.usb import Usb
from host_shim.firmware.wiring import Wiring
from host_shim.screen import HEIGHT, WIDTH
from host_shim.specs import BUTTONS

# Unicorn counts instructions, not cycles. With the flash's wait states, one takes 2.3 on average.
INSTRUCTIONS_PER_MS = 20_500
SCREEN_SEND_MS = 16
# Nobody can say how much of a slice ran before it was stopped, so a frame starts with short ones.
SHORTEST_SLICE, LONGEST_SLICE, SLICES_PER_WORK = 400, 17_001, 8
WAITING_SLICE = 601
STARTING_SLICE, STARTING_MS = 3_001, 4.7  # the firmware's start-up is mostly delays
SLEEPING_MS = 50
PLUG_IN_SLICE, PLUG_IN_SECONDS = 500, 0.02
A, HOME = 1 << BUTTONS.index("A"), 1 << BUTTONS.index("HOME")
IMAGE_MODE_AT, RGB565 = 6, b"\0"


class Phase(Enum):
    STARTING = auto()  # from power-on until code.py, and inside begin()
    WORKING = auto()
    SENDING = auto()  # the picture, and then the LEDs
    WAITING = auto()  # inside waitForUpdate(), for the next frame


class Machine:
    def __init__(self, image: bytes, drive: bytes, on_serial: Callable[[bytes], object]) -> None:
        self.down: Collection[str] = ()
        self.pixels: Sequence[int] = [0] * (WIDTH * HEIGHT)
        self.lights: Sequence[int] = [0] * 8
        self.frames = 0
        self.frame_ms = 0.0
        self.played_ms = 0.0  # the console's clock, less the firmware's start-up
        self.busy_ms = self.frameless_ms = 0.0  # since the last frame
        self.has_left = False
        self.chip = chip = Chip(image)
        chip.drive[:] = drive
        self.system, self.usb = System(chip), Usb(chip, on_serial)
        self.heap = Heap(chip, image, function_named(image, "collect"))
        self._panel = Wiring(chip, self).panel
        self._phase = Phase.STARTING
        self._logos = self._buttons = 0
        self._work_ms = self._sending_ms = self._sleep_ms = 0.0
        self._is_plugged_in = self._will_wait = False
        self._picture: Sequence[int] | None = None
        self._is_bare_picture = self._is_after_logo = False
        self._sleep = function_named(image, "sleep")
        chip.watch(self._sleep, self._on_sleep)
        chip.watch(function_named(image, "waitForUpdate"), self._on_wait)
        chip.watch(function_named(image, "updateDisplay"), self._on_update_display)
        chip.watch(function_named(image, "drawImage"), self._on_draw_image)
        chip.watch(LOADER, self._on_loader)

    @property
    def has_begun(self) -> bool:
        """Whether the program has called begin(), as the title screen did before it."""
        return self._panel.resets > 1

    @property
    def is_starting(self) -> bool:
        return self._phase is Phase.STARTING

    def step(self) -> None:
        """A slice of the processor's time, which ends early when a frame is shown."""
        phase, frames = self._phase, self.frames
        instructions, milliseconds = self._next_slice()
        self.chip.run(instructions)
        self.heap.keep_frame_buffer()
        if self.chip.stopped:
            milliseconds = 0 if phase is Phase.WAITING else milliseconds / 2
        if phase is Phase.WORKING:
            self._work_ms += milliseconds
        elif phase is Phase.SENDING:
            self._sending_ms += milliseconds
        self.busy_ms += instructions / INSTRUCTIONS_PER_MS
        self.frameless_ms += milliseconds
        if self.frames > frames:
            milliseconds += max(0, SCREEN_SEND_MS - self._sending_ms)
            self.frame_ms = self._work_ms
            self._work_ms = self._sending_ms = self.busy_ms = self.frameless_ms = 0
        if phase is not Phase.STARTING:
            self.played_ms += milliseconds
        self.system.pass_time(milliseconds)
        if not self._is_plugged_in and self.usb.is_attached:
            self._plug_in()
        self.usb.serve()

    def _next_slice(self) -> tuple[int, float]:
        if self._phase is Phase.STARTING:
            if self.usb.is_starting and not self._is_plugged_in:
                return PLUG_IN_SLICE, 0
            return STARTING_SLICE, STARTING_MS
        if self._phase is Phase.WAITING:
            return WAITING_SLICE, 1
        if self._sleep_ms >= 1 and not self.usb.typed:
            skipped = min(int(self._sleep_ms), SLEEPING_MS)
            self._sleep_ms -= skipped
            return STARTING_SLICE, skipped
        self._sleep_ms = 0
        share = int(self._work_ms * INSTRUCTIONS_PER_MS / SLICES_PER_WORK)
        size = LONGEST_SLICE if self._phase is Phase.SENDING else share
        size = min(max(size, SHORTEST_SLICE), LONGEST_SLICE)
        return size, size / INSTRUCTIONS_PER_MS

    def _plug_in(self) -> None:
        """code.py starts before a computer could open the port, and its first words would be lost.

        So the firmware is held up in a time.sleep(), where it looks after USB; then the stack
        is put back, because the collector would take what is left there for pointers."""
        chip = self.chip
        self._is_plugged_in = True
        chip.run(PLUG_IN_SLICE)
        stack_at = chip.sp - 1024
        stack = chip.read(stack_at, 1024)
        self.usb.plug_in()

        def meanwhile() -> None:
            self.usb.serve()
            self.system.pass_time(0.5)

        for _ in range(10):
            chip.call(self._sleep, _float_object(PLUG_IN_SECONDS), meanwhile=meanwhile)
            if self.usb.is_open:
                break
        else:
            raise Fault("a USB port that does not answer")
        chip.write(stack_at, stack)
        self._phase, self._work_ms, self._sleep_ms = Phase.WORKING, 0, 0

    # -- what the wiring sees

    def buttons_asked(self) -> int:
        if self._panel.is_drawn_over:
            # The HOME menu shows no frames, so nobody could close it: press HOME once more.
            self._buttons ^= HOME
            return self._buttons
        if not self.has_begun:
            self._buttons ^= A  # at the title screen
            return 0 if self._is_plugged_in else self._buttons
        self._buttons = sum(1 << BUTTONS.index(name) for name in set(self.down))
        if self._is_after_logo:  # begin() has a look, which no frame goes with
            self._buttons, self._is_after_logo = 0, False
        self._enter(Phase.WORKING)
        self._work_ms, self._will_wait = 0, False
        return self._buttons

    def panel_selected(self) -> None:
        if self._panel.resets > self._logos:
            self._enter(Phase.STARTING)
        elif self._phase is Phase.WORKING:
            self._enter(Phase.SENDING)

    def picture_sent(self, pixels: Sequence[int]) -> None:
        if self._panel.resets > self._logos:
            self._logos, self._is_after_logo = self._panel.resets, self.has_begun
            self._sending_ms = 0
        elif self.has_begun:
            self._picture = pixels
            if self._is_bare_picture:
                self._show(pixels)

    def lights_sent(self, colors: Sequence[int]) -> None:
        if self._picture:
            self.lights = colors
            self._show(self._picture)

    def _show(self, pixels: Sequence[int]) -> None:
        self.pixels, self._picture, self._is_bare_picture = pixels, None, False
        self.frames += 1
        self._enter(Phase.WAITING if self._will_wait else Phase.WORKING)

    def _enter(self, phase: Phase) -> None:
        if phase is not self._phase:
            self._phase = phase
            self.chip.stop()

    # -- what the program calls

    def _on_wait(self) -> None:
        self._will_wait = True

    def _on_update_display(self) -> None:
        self._is_bare_picture = True

    def _on_sleep(self) -> None:
        self._sleep_ms = 1000 * _number(self.chip.r(0)) - 2

    def _on_draw_image(self) -> None:
        """Unicorn reads a pixel at an odd address without complaint; the real processor faults."""
        chip = self.chip
        data = chip.word(chip.r(1) + 8)
        size, start = chip.word(data + 8), chip.word(data + 12)
        if data % 4 == 0 and size > IMAGE_MODE_AT and chip.read(start + IMAGE_MODE_AT, 1) == RGB565:
            raise ProgramError(
                "drawImage() was given an RGB565 image, which crashes the console.\n"
                "Use an indexed image: its seventh byte is 1, and each pixel is half a byte."
            )

    def _on_loader(self) -> None:
        self.has_left = True
        self.chip.stop()


# The firmware keeps a small integer or a float in the word that would otherwise point to it.
FLOAT_OFFSET = 0x8080_0000


def _float_object(value: float) -> int:
    return (int.from_bytes(struct.pack("<f", value), "little") & ~3 | 2) + FLOAT_OFFSET


def _number(word: int) -> float:
    """0 for anything that is not a positive number."""
    if word & 1:
        return 0 if word >> 31 else word >> 1
    if word & 3 != 2 or word & 0xFF80_0007 == 6:
        return 0
    (value,) = struct.unpack("<f", struct.pack("<I", (word - FLOAT_OFFSET) % 2**32 & ~3))
    return float(value) if 0 < value < 2**30 else 0
