"""The SAMD21's processor, memories and register bus, on Unicorn."""

import ctypes
import faulthandler
import struct
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from host_shim.errors import ProgramError

IMAGE_START, DRIVE_START, FLASH_END = 0x4000, 0x38000, 0x40000
RAM_START, RAM_BYTES = 0x2000_0000, 0x8000
REGISTER_AREAS = (0x4000_0000, 0x4100_0000, 0x4200_0000, 0x6000_0000, 0xE000_E400)
AREA_BYTES = 0x8000
# The registers of the tick and the interrupts are plain memory, which is read between runs.
# The firmware writes there thousands of times a frame, and each call into Python is slow.
CORE_START, CORE_BYTES = 0xE000_E000, 0x400
CALIBRATION = 0x80_0000  # the factory's calibration and serial number; zeroes will do
# The image has no bootloader. Its place holds a stand-in loader, and the code that `call` runs.
LOADER_POINTER, LOADER = 0x3FF4, 0x1000
CALLER = 0x2000
CALLER_CODE = struct.pack("<5H", 0x47A8, 0x3C01, 0xD1FC, 0xBF30, 0xE7FD)  # call r5, r4 times; halt
CALLER_HALTED = range(CALLER + 8, CALLER + len(CALLER_CODE))
NOWHERE = 0x3000  # Unicorn needs an address to stop at, and this one is never reached
EXCEPTION_FRAME_BYTES = 32
CALL_SLICE, MOST_CALL_SLICES = 4_000, 1_000
TRANSLATION_BYTES = 16 << 20  # Unicorn would reserve a gigabyte
NO_EMULATOR = (
    "The emulator needs the unicorn package, which is not installed. Add it with "
    "`python -m pip install unicorn`. On Windows on ARM that works only in an x64 Python, "
    "from python.org: install gbsnake with that one first."
)


class Fault(Exception):
    """The console cannot go on. The message is a sentence for its user."""


class HardFault(Fault):
    """The processor met an address or an instruction that does not exist."""


def has_emulator() -> bool:
    return find_spec("unicorn") is not None


def _load_unicorn() -> Any:
    """Import Unicorn on first use, since it is slow to load and not every computer has it."""
    if not has_emulator():
        raise ProgramError(NO_EMULATOR)
    if sys.platform == "win32":
        # Unicorn gets its memory there by way of access violations, which it handles itself.
        # faulthandler, which pytest turns on, sees each one first, and prints it as fatal.
        faulthandler.disable()
    return import_module("unicorn")


class Chip:
    """The processor. A register keeps what is written, unless it is in `readers` or `writers`."""

    def __init__(self, image: bytes) -> None:
        uc = _load_unicorn()
        self._arm, self._uc_error, self._block_hook = uc.arm_const, uc.UcError, uc.UC_HOOK_BLOCK
        self.readers: dict[int, Callable[[], int]] = {}
        self.writers: dict[int, Callable[[int], object]] = {}
        self.stopped = False
        self._stored = {area: bytearray(AREA_BYTES) for area in REGISTER_AREAS}
        mode = uc.UC_MODE_THUMB | uc.UC_MODE_MCLASS
        self._core = uc.Uc(uc.UC_ARCH_ARM, mode, self._arm.UC_CPU_ARM_CORTEX_M0)
        self._core.ctl_set_tcg_buffer_size(TRANSLATION_BYTES)
        read_write = uc.UC_PROT_READ | uc.UC_PROT_WRITE
        self.flash = self._map(0, DRIVE_START, uc.UC_PROT_READ | uc.UC_PROT_EXEC)
        self.drive = self._map(DRIVE_START, FLASH_END - DRIVE_START, read_write)
        self.ram = self._map(RAM_START, RAM_BYTES, read_write)
        self._core_words = self._map(CORE_START, CORE_BYTES, read_write).cast("I")
        self._core.mem_map(CALIBRATION, 0x10000, uc.UC_PROT_READ)
        for area in REGISTER_AREAS:
            self._map_registers(area)
        self.flash[:] = (b"\xff" * IMAGE_START + image).ljust(DRIVE_START, b"\xff")
        self.flash[CALLER : CALLER + len(CALLER_CODE)] = CALLER_CODE
        self.flash[LOADER : LOADER + 2] = struct.pack("<H", 0xE7FE)  # a jump to itself
        self.flash[LOADER_POINTER : LOADER_POINTER + 4] = struct.pack("<I", LOADER | 1)
        self._core.reg_write(self._arm.UC_ARM_REG_SP, self.vector(0))
        self._core.reg_write(self._arm.UC_ARM_REG_PC, self.vector(1))

    def run(self, instructions: int) -> None:
        self.stopped = False
        try:
            self._core.emu_start(self.pc | 1, NOWHERE, 0, instructions)
        except self._uc_error:
            raise HardFault(f"The console crashed: a hard fault at {self.pc:#x}.") from None

    def stop(self) -> None:
        """End `run` early. A register access that asks for this may be made a second time."""
        self.stopped = True
        self._core.emu_stop()

    def call(
        self,
        function: int,
        argument: int = 0,
        times: int = 1,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> None:
        """Call a firmware function as an interrupt would, and restore the registers afterwards."""
        core = self._core
        context = core.context_save()
        core.reg_write(self._arm.UC_ARM_REG_SP, (self.sp - EXCEPTION_FRAME_BYTES) & ~7)
        core.reg_write(self._arm.UC_ARM_REG_R0, argument)
        core.reg_write(self._arm.UC_ARM_REG_R4, times)
        core.reg_write(self._arm.UC_ARM_REG_R5, function | 1)
        core.reg_write(self._arm.UC_ARM_REG_PC, CALLER | 1)
        try:
            for _ in range(MOST_CALL_SLICES):
                self.run(CALL_SLICE)
                if self.pc in CALLER_HALTED:
                    return
                meanwhile()
            raise Fault(f"The firmware is stuck at {self.pc:#x}.")
        finally:
            core.context_restore(context)

    def watch(self, function: int, on_entry: Callable[[], object]) -> None:
        """Call `on_entry` whenever the processor enters the function at this address."""
        self._core.hook_add(self._block_hook, lambda *_: on_entry(), None, function, function)

    @property
    def pc(self) -> int:
        return int(self._core.reg_read(self._arm.UC_ARM_REG_PC))

    @property
    def sp(self) -> int:
        return int(self._core.reg_read(self._arm.UC_ARM_REG_SP))

    @property
    def interrupts_masked(self) -> bool:
        return bool(self._core.reg_read(self._arm.UC_ARM_REG_PRIMASK))

    def r(self, number: int) -> int:
        """Read one of the processor's registers r0 to r12."""
        return int(self._core.reg_read(self._arm.UC_ARM_REG_R0 + number))

    def vector(self, number: int) -> int:
        """Read the table of vectors: 0 is the first stack pointer, and the rest are handlers."""
        return self.word(IMAGE_START + 4 * number)

    def read(self, address: int, size: int) -> bytes:
        """Read RAM or the firmware. Any other address gives fewer bytes, or none."""
        if address >= RAM_START:
            return bytes(self.ram[address - RAM_START : address - RAM_START + size])
        return bytes(self.flash[address : address + size])

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def write(self, address: int, data: bytes) -> None:
        if not RAM_START <= address <= RAM_START + RAM_BYTES - len(data):
            raise HardFault(f"The console crashed: a transfer to {address:#x}.")
        self.ram[address - RAM_START : address - RAM_START + len(data)] = data

    def register(self, address: int) -> int:
        """Return the word last written to a peripheral's register that has no writer."""
        area = address & 0xFF00_0000
        return int.from_bytes(self._stored[area][address - area : address - area + 4], "little")

    def core_register(self, address: int) -> int:
        return self._core_words[(address - CORE_START) // 4]

    def set_core_register(self, address: int, value: int) -> None:
        self._core_words[(address - CORE_START) // 4] = value

    def _map(self, start: int, size: int, rights: int) -> memoryview:
        memory = (ctypes.c_ubyte * size)()
        self._core.mem_map_ptr(start, size, rights, ctypes.addressof(memory))
        return memoryview(memory).cast("B")

    def _map_registers(self, area: int) -> None:
        stored, readers, writers = self._stored[area], self.readers, self.writers

        def read(_: object, offset: int, size: int, __: object) -> int:
            if reader := readers.get(area + offset):
                return reader()
            return int.from_bytes(stored[offset : offset + size], "little")

        def write(_: object, offset: int, size: int, value: int, __: object) -> None:
            if writer := writers.get(area + offset):
                writer(value)
                return
            if offset % 0x400 == 0:
                value &= ~1  # this bit resets a peripheral, and clears once that is done
            stored[offset : offset + size] = value.to_bytes(8, "little")[:size]

        self._core.mmio_map(area, AREA_BYTES, read, None, write, None)
