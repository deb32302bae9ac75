"""The chip's own services: the millisecond tick, the flash controller, clocks and reset."""

from functools import partial

from host_shim.firmware.hardware.chip import DRIVE_START, Chip, Fault

RESET_CAUSE, CLOCK_STATUS, ADC_FLAGS = 0x4000_0438, 0x4000_080C, 0x4200_4018
FLASH_COMMAND, FLASH_SIZE, FLASH_FLAGS = 0x4100_4000, 0x4100_4008, 0x4100_4014
FLASH_STATUS, FLASH_ADDRESS, FLASH_LOCKS = 0x4100_4018, 0x4100_401C, 0x4100_4020
TICK_CONTROL, TICK_VALUE = 0xE000_E010, 0xE000_E018
INTERRUPT_STATE, RESET_REQUEST = 0xE000_ED04, 0xE000_ED0C
TICK_VECTOR, TICK_ON, TICK_OWED = 15, 3, 1 << 26
CYCLES_PER_MS = 48_000
ERASE_ROW, ROW_BYTES = 2, 256

FIXED_READINGS = {
    RESET_CAUSE: 1,  # power-on
    CLOCK_STATUS: 0xFFFF_FBFF,  # every oscillator is ready, and the voltage is good
    ADC_FLAGS: 1,  # a result is ready
    FLASH_SIZE: 3 << 16 | 4096,  # pages of 64 bytes
    FLASH_FLAGS: 1,  # ready
    FLASH_STATUS: 0,
    FLASH_LOCKS: 0xFFFF,  # nothing is locked
}


class System:
    def __init__(self, chip: Chip) -> None:
        self.now_ms = self.flash_written_ms = 0.0
        self._chip = chip
        self._ticks = 0
        chip.readers |= {address: partial(int, value) for address, value in FIXED_READINGS.items()}
        chip.readers[INTERRUPT_STATE] = lambda: TICK_OWED if self._ticks < int(self.now_ms) else 0
        chip.writers[FLASH_COMMAND] = self._command_flash
        chip.writers[RESET_REQUEST] = self._reset

    def pass_time(self, milliseconds: float) -> None:
        """Advance the clock and deliver every tick that is due, late if interrupts are off."""
        chip = self._chip
        self.now_ms += milliseconds
        chip.set_core_register(TICK_VALUE, int((1 - self.now_ms % 1) * (CYCLES_PER_MS - 2)))
        owed = int(self.now_ms) - self._ticks
        if owed and not chip.interrupts_masked:
            self._ticks += owed
            if chip.core_register(TICK_CONTROL) & TICK_ON == TICK_ON:
                chip.call(chip.vector(TICK_VECTOR), times=owed)

    def _command_flash(self, value: int) -> None:
        self.flash_written_ms = self.now_ms
        row = self._chip.register(FLASH_ADDRESS) * 2 // ROW_BYTES * ROW_BYTES - DRIVE_START
        if value & 0x7F == ERASE_ROW and 0 <= row < len(self._chip.drive):
            self._chip.drive[row : row + ROW_BYTES] = b"\xff" * ROW_BYTES

    def _reset(self, _: int) -> None:
        raise Fault("The console reset: the program asked for that, or crashed the firmware.")
