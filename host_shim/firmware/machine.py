"""The whole console from power-on: passes the title screen, keeps time and tells frames apart."""

import random
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from host_shim.firmware.hardware.chip import LOADER, Chip, Fault
from host_shim.firmware.hardware.system import System
from host_shim.firmware.hardware.usb import Usb
from host_shim.firmware.hardware.wiring import Wiring
from host_shim.firmware.inspect import objects
from host_shim.firmware.inspect.heap import Heap
from host_shim.firmware.inspect.interpreter import Frame, Interpreter
from host_shim.firmware.inspect.symbols import entries_named, function_named, objects_named
from host_shim.firmware.overflow import Overflow
from host_shim.firmware.seeding import Seeding
from host_shim.screen import HEIGHT, WIDTH
from host_shim.specs import BUTTONS, FRAME_MS, SCREEN_SEND_MS, frame_ms_for

# Unicorn counts instructions, not cycles. With the flash's wait states, one takes 2.6 on average.
INSTRUCTIONS_PER_MS = 18_500
# The processor runs in slices of instructions. Unicorn cannot say how much of a frame's last slice
# ran, so that counts as half. To bound the error, a slice is this share of the work so far.
SHORTEST_SLICE, LONGEST_SLICE, SLICE_SHARE = 400, 17_001, 0.04
WAITING_SLICE = 601
STARTING_SLICE, STARTING_MS = 3_001, 4.7  # the firmware's start-up is mostly delays
SLEEPING_MS = 50
PLUG_IN_SLICE, PLUG_IN_SECONDS = 500, 0.02
A, HOME = 1 << BUTTONS.index("A"), 1 << BUTTONS.index("HOME")
TRANSPARENT_AT, IMAGE_MODE_AT, RGB565 = 5, 6, b"\0"
INPUTS = """
    AnalogIn DigitalInOut I2C IncrementalEncoder OneWire PulseIn SPI TouchIn UART
    temperature voltage
"""


class Sample(NamedTuple):
    """A slice of a frame's work, and how things stood at its end."""

    milliseconds: float
    frame: Frame | None
    is_collecting: bool
    free_heap: int


class Phase(Enum):
    STARTING = auto()  # from power-on until code.py, inside begin(), and in the HOME menu
    WORKING = auto()
    SENDING = auto()  # the picture, and then the LEDs
    WAITING = auto()  # inside waitForUpdate(), for the next frame


class Machine:
    def __init__(
        self,
        image: bytes,
        drive: bytes,
        on_serial: Callable[[bytes], object],
        seed: int | None = None,
    ) -> None:
        self.down: Collection[str] = ()
        self.pixels: Sequence[int] = [0] * (WIDTH * HEIGHT)
        self.lights: Sequence[int] = [0] * 8
        self.frames = 0
        self.frame_ms = 0.0
        self.frame_period_ms = FRAME_MS  # which setFrameRate() can change
        self.played_ms = 0.0  # the console's clock, less the firmware's start-up
        self.busy_ms = self.frameless_ms = 0.0  # since the last frame
        self.has_left = False
        self.unknown_input = ""  # the first of INPUTS that the program has used
        self.is_sampling = False
        self.frame_samples: list[Sample] = []  # of each slice of the last frame, while sampling
        self._samples: list[Sample] = []
        self._chance = random.Random(0)
        self.chip = chip = Chip(image)
        chip.drive[:] = drive
        self.system, self.usb = System(chip), Usb(chip, on_serial)
        self.heap = Heap(chip, image, function_named(image, "collect"))
        self.interpreter = Interpreter(chip, image, self.heap)
        self._overflow = Overflow(chip, image, self.heap, self.interpreter)
        self._seeding = None if seed is None else Seeding(chip, image, seed)
        self._panel = Wiring(chip, self).panel
        self._phase = Phase.STARTING
        self._logos = self._buttons = self._resets_before_code = 0
        self._work_ms = self._sending_ms = self._sleep_ms = 0.0
        self._is_plugged_in = self._will_wait = False
        self._picture: Sequence[int] | None = None
        self._is_bare_picture = self._is_after_logo = self._is_new_frame = False
        self._memoryview = next(objects_named(image, "memoryview"), None)
        self._sleep = function_named(image, "sleep")
        chip.watch(self._sleep, self._on_sleep)
        chip.watch(function_named(image, "waitForUpdate"), self._on_wait)
        chip.watch(function_named(image, "updateDisplay"), self._on_update_display)
        chip.watch(function_named(image, "drawImage"), self._on_draw_image)
        chip.watch(function_named(image, "setFrameRate"), self._on_frame_rate)
        chip.watch(function_named(image, "reload"), self._start_a_run)
        chip.watch(LOADER, self._on_loader)
        for name in INPUTS.split():
            for entry in set(entries_named(image, name)):
                chip.watch(entry, partial(self._on_input, name))

    @property
    def has_begun(self) -> bool:
        """Whether the program has called begin(), as the title screen did before it."""
        return self._panel.resets > 1

    @property
    def code_has_begun(self) -> bool:
        """Whether code.py has called begin(). A call in boot.py does not count."""
        return self._panel.resets > max(1, self._resets_before_code)

    @property
    def is_starting(self) -> bool:
        return self._phase is Phase.STARTING

    def step(self) -> None:
        """Run the processor for one slice of time, which ends early if a frame is shown."""
        phase, frames = self._phase, self.frames
        instructions, milliseconds = self._next_slice()
        self.chip.run(instructions)
        was_stopped = self.chip.stopped
        self.usb.serve()
        self.heap.keep_frame_buffer()
        if was_stopped:
            milliseconds = 0 if phase is Phase.WAITING else milliseconds / 2
        if self._is_new_frame:
            self._work_ms, self._samples, self._is_new_frame = 0, [], False
        elif phase is Phase.WORKING:
            self._work_ms += milliseconds
            if self.is_sampling:
                self._sample(milliseconds)
        elif phase is Phase.SENDING:
            self._sending_ms += milliseconds
        self.busy_ms += instructions / INSTRUCTIONS_PER_MS
        self.frameless_ms += milliseconds
        if self.frames > frames:
            milliseconds += max(0, SCREEN_SEND_MS - self._sending_ms)
            self.frame_ms, self.frame_samples, self._samples = self._work_ms, self._samples, []
            self._work_ms = self._sending_ms = self.busy_ms = self.frameless_ms = 0
        if phase is not Phase.STARTING:
            self.played_ms += milliseconds
        self.system.pass_time(milliseconds)
        if not self._is_plugged_in and self.usb.is_attached:
            self._plug_in()

    def _next_slice(self) -> tuple[int, float]:
        """Choose how many instructions to run next, and how many milliseconds they stand for."""
        if self.usb.is_starting and not self._is_plugged_in:
            return PLUG_IN_SLICE, 0
        if self._phase is Phase.STARTING:
            return STARTING_SLICE, STARTING_MS
        if self._phase is Phase.WAITING:
            return WAITING_SLICE, 1
        if self._phase is Phase.SENDING:
            return LONGEST_SLICE, LONGEST_SLICE / INSTRUCTIONS_PER_MS
        if self._sleep_ms >= 1 and not self.usb.typed:
            skipped = min(int(self._sleep_ms), SLEEPING_MS)
            self._sleep_ms -= skipped
            return WAITING_SLICE, skipped
        self._sleep_ms = 0
        size = int(self._work_ms * INSTRUCTIONS_PER_MS * SLICE_SHARE)
        size = min(max(size, SHORTEST_SLICE), LONGEST_SLICE)
        if self.is_sampling:  # vary it, or like frames would be sampled at the same few places
            size = self._chance.randint(size // 2, size)
        return size, size / INSTRUCTIONS_PER_MS

    def _sample(self, milliseconds: float) -> None:
        heap = self.heap
        frame = next(self.interpreter.frames(), None) if heap.exists else None
        self._samples.append(Sample(milliseconds, frame, heap.is_collecting, heap.free()))

    def _plug_in(self) -> None:
        """Open the serial port before code.py starts, so that its first output is not lost.

        The firmware is held in a time.sleep(), where it looks after USB. Then the stack is put
        back, because the collector would take what was left there for pointers.
        """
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
            chip.call(self._sleep, objects.float_object(PLUG_IN_SECONDS), meanwhile=meanwhile)
            if self.usb.is_open:
                break
        else:
            raise Fault("The console's USB port does not answer.")
        chip.write(stack_at, stack)
        self._phase, self._will_wait = Phase.WORKING, False
        self._work_ms = self._sleep_ms = self.busy_ms = self.frameless_ms = 0
        self._resets_before_code = self._panel.resets
        self._start_a_run()

    def _start_a_run(self) -> None:
        self.frame_period_ms = FRAME_MS
        if self._seeding:
            self._seeding.start_a_run()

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
        if self._is_after_logo:  # begin() reads the buttons once, outside any frame
            self._buttons, self._is_after_logo = 0, False
        self._phase, self._will_wait = Phase.WORKING, False
        self._is_new_frame = True
        self.chip.stop()
        return self._buttons

    def panel_selected(self) -> None:
        if self._panel.resets > self._logos or self._panel.is_drawn_over:
            if not self.is_starting:  # so that a long stay at the REPL is not taken for a hang
                self.busy_ms = self.frameless_ms = 0
            self._enter(Phase.STARTING)
        elif self._phase is Phase.WORKING:
            self._enter(Phase.SENDING)

    def rows_sent(self) -> None:
        self._overflow.check()

    def picture_sent(self, pixels: Sequence[int]) -> None:
        if self._panel.resets > self._logos:
            self._logos, self._is_after_logo = self._panel.resets, self.has_begun
            self._sending_ms, self.frame_period_ms = 0, FRAME_MS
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
        if self._will_wait or not self.interpreter.is_showing_error():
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

    def _on_frame_rate(self) -> None:
        self.frame_period_ms = frame_ms_for(objects.integer(self.chip.r(0)) % 256)

    def _on_sleep(self) -> None:
        self._sleep_ms = 1000 * objects.positive_number(self.chip.r(0))

    def _on_draw_image(self) -> None:
        """Stop the program if this drawImage() would crash a real chip, though Unicorn allows it.

        An RGB565 image's pixels are at odd addresses. With a transparent colour the firmware reads
        each as one 16-bit word, which the chip cannot do there.
        """
        x, y, picture = (self.chip.word(self.chip.r(1) + 4 * number) for number in range(3))
        image = objects.buffer(self.chip, picture, self._memoryview)
        if not (image[IMAGE_MODE_AT:].startswith(RGB565) and image[TRANSPARENT_AT]):
            return
        if -image[0] < objects.integer(x) < WIDTH and -image[1] < objects.integer(y) < HEIGHT:
            raise Fault(
                "drawImage() was given an RGB565 image with a transparent colour, which crashes "
                "the console.\nSet its sixth byte to 0, or use an indexed image: its seventh byte "
                "is 1, and each pixel is half a byte.\n"
                "If it was one, drawing it has freed it: draw a copy, bytearray(IMAGE), each time."
            )

    def _on_input(self, name: str) -> None:
        self.unknown_input = self.unknown_input or name

    def _on_loader(self) -> None:
        self.has_left = True
        self.chip.stop()
