"""A program on the real firmware, behind the same Engine as the simulator."""

import re
import time
from collections.abc import Callable, Mapping, Sequence

from host_shim import engine
from host_shim.errors import ProgramError
from host_shim.firmware import fat
from host_shim.firmware.hardware.chip import DRIVE_START, IMAGE_START, Fault, HardFault
from host_shim.firmware.inspect.census import Census, take_census
from host_shim.firmware.inspect.heap import Room, with_pieces
from host_shim.firmware.machine import Machine
from host_shim.firmware.release import NEEDS_BEGIN, banner, not_the_firmware, version_in
from host_shim.firmware.transcript import Transcript, split_error, with_calls

BOOT_OUT = "boot_out.txt"
FRESH_FILES = {".fseventsd/no_log": b"", ".metadata_never_index": b"", ".Trashes": b""}
RESUME_SECONDS = 0.015  # of this computer's time
MOST_BUSY_MS = 5_000  # of the console's time, working without a frame
FLASH_SETTLES_MS = 50


def fresh_drive(image: bytes, files: Mapping[str, bytes]) -> bytes:
    """Return the bytes of a drive that this firmware has formatted, with `files` copied on."""
    return fat.to_bytes({**FRESH_FILES, BOOT_OUT: banner(image), **files})


class Board(engine.Engine):
    """An emulated console, with `files` and then `saved` on its drive. It runs only when resumed.

    `files` may be the bytes of a whole drive, and then `saved` only names files that are on it.
    With a `seed`, `random` starts from that on every firmware."""

    def __init__(
        self,
        image: bytes,
        files: Mapping[str, bytes] | bytes,
        saved: Mapping[str, bytes],
        on_print: Callable[[str], object],
        seed: int | None = None,
    ) -> None:
        self.version = version_in(banner(image))
        if len(image) > DRIVE_START - IMAGE_START:
            raise not_the_firmware("it is too large")
        self._image = image
        self._drive = files if isinstance(files, bytes) else fresh_drive(image, {**files, **saved})
        self.machine = Machine(image, self._drive, self._receive, seed)
        self._on_print = on_print
        self._transcript = Transcript()
        self._free_at_frame = self._reloads_at_frame = 0
        self._saved_names = {name.lower() for name in saved}
        self._as_given = fat.to_files(self._drive)
        self._written = self._select(self._as_given)

    # -- the Engine

    @property
    def pixels(self) -> Sequence[int]:
        return self.machine.pixels

    @property
    def lights(self) -> Sequence[int]:
        return self.machine.lights

    @property
    def due_ms(self) -> float:
        return self.machine.played_ms

    @property
    def files(self) -> dict[str, bytes]:
        machine = self.machine
        since_write_ms = machine.system.now_ms - machine.system.flash_written_ms
        may_be_writing = machine.busy_ms and since_write_ms < FLASH_SETTLES_MS
        if self._transcript.has_ended or machine.has_left or not may_be_writing:
            drive = bytes(machine.chip.drive)
            if drive != self._drive:
                self._drive, self._written = drive, self._select(fat.to_files(drive))
        return dict(self._written)

    def resume(self) -> bool:
        machine, transcript = self.machine, self._transcript
        frames, deadline = self.frames, time.perf_counter() + RESUME_SECONDS
        while self.running and self.frames == frames and time.perf_counter() < deadline:
            self._step()
            self._check_not_stuck()
            if transcript.error:
                self._print(transcript.take())
                error = with_calls(transcript.error, machine.interpreter.last_traceback())
                raise ProgramError(with_pieces(error, machine.interpreter.room_at_memory_error))
        is_shown = self.frames > frames
        is_settled = is_shown or not self.running
        self._print(transcript.take() if is_settled else transcript.take(machine.system.now_ms))
        return is_shown

    def power_off(self) -> None:
        self.running = False

    # -- measures

    @property
    def frame_ms(self) -> float:
        """The modelled time that the program worked for the last frame."""
        return self.machine.frame_ms

    @property
    def free_heap(self) -> int:
        """The bytes free, counting garbage as used. After the program ends: at its last frame."""
        return self.machine.heap.free() if self._has_heap else self._free_at_frame

    @property
    def live_free_heap(self) -> int:
        """The bytes that a collection would leave free. Measuring does not disturb the program."""
        return self.live_room.free if self._has_heap else self.free_heap

    @property
    def live_room(self) -> Room:
        """The bytes that a collection would leave free, and their largest piece."""
        with self.machine.heap.collected():
            return self.machine.heap.room()

    def census(self) -> Census:
        """List what is on the heap of a running program, without disturbing it."""
        machine = self.machine
        return take_census(machine.chip, self._image, machine.heap, machine.interpreter)

    # -- inside

    @property
    def _has_heap(self) -> bool:
        return self.running and self.machine.heap.exists

    def _step(self) -> None:
        machine = self.machine
        machine.down, had_started = self.down, self._transcript.has_started
        try:
            machine.step()
        except Fault as fault:
            raise self._failure(self._cause_of(fault)) from None
        if self._transcript.has_started and not had_started:
            self._check_boot_py()
        if machine.frames > self.frames:
            self.frames, self._free_at_frame = machine.frames, machine.heap.free()
            self._reloads_at_frame = self._transcript.reloads
        if machine.has_left:
            self.power_off()
        if self._transcript.has_ended:
            self.running = False

    def _cause_of(self, fault: Fault) -> str:
        needs_begin = self.version in NEEDS_BEGIN and not self.machine.code_has_begun
        if isinstance(fault, HardFault) and needs_begin:
            return (
                f"{fault}\nOn firmware {self.version}, call gamebuino_meta.begin() once, "
                "before anything else of that module."
            )
        return str(fault)

    def _receive(self, data: bytes) -> None:
        self._transcript.add(data, self.machine.system.now_ms)

    def _print(self, text: str) -> None:
        if text:
            self._on_print(text)

    def _failure(self, message: str) -> ProgramError:
        self.power_off()
        self._print(self._transcript.take())
        return ProgramError(message)

    def _check_not_stuck(self) -> None:
        machine = self.machine
        if self._transcript.reloads - self._reloads_at_frame > engine.MOST_RELOADS_WITHOUT_FRAME:
            raise self._failure(engine.RESTARTS_FOR_EVER)
        if machine.busy_ms > MOST_BUSY_MS or machine.frameless_ms > engine.MOST_MS_WITHOUT_FRAME:
            raise self._failure(
                f"The program was stopped after {machine.frameless_ms / 1000:.0f} seconds "
                "without a frame.\n"
                "Call waitForUpdate() in its main loop, and now and then during long work."
            )

    def _check_boot_py(self) -> None:
        """Raise the error of a boot.py that failed. The console only writes it to a file."""
        boot_out = fat.to_files(bytes(self.machine.chip.drive)).get(BOOT_OUT, b"")
        text = boot_out.decode(errors="replace").replace("\r\n", "\n")
        # Ignore an error of settings.txt, which runs in boot.py's place but is often just data.
        text = re.split(r"(?im)^boot\.\w+ output:\n|\Z", text, maxsplit=1)[1]
        if error := split_error(text, is_all=True)[1]:
            raise self._failure(error)

    def _select(self, on_drive: dict[str, bytes]) -> dict[str, bytes]:
        """Pick the files that count as saved: those given as saves, and those that changed."""
        return {
            name: data
            for name, data in on_drive.items()
            if name != BOOT_OUT
            and (name.lower() in self._saved_names or self._as_given.get(name) != data)
        }
