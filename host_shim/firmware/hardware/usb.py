"""The chip's USB controller, with a computer at the other end that opens the serial port."""

import struct
from collections.abc import Callable
from functools import partial

from host_shim.firmware.hardware.chip import Chip

CONTROL, BUSY, FLAGS = 0x4100_5000, 0x4100_5002, 0x4100_501C
SUMMARY, BANKS, ENDPOINTS = 0x4100_5020, 0x4100_5024, 0x4100_5100
STATUS_CLEAR, STATUS_SET, STATUS, ENDPOINT_FLAGS, ENABLED_CLEAR, ENABLED_SET = range(4, 10)
INTERRUPTS_ON, INTERRUPTS_OFF, USB_INTERRUPT = 0xE000_E100, 0xE000_E180, 1 << 7
USB_VECTOR = 16 + 7
PEEK_INSTRUCTIONS, MOST_PEEKS = 13, 20  # for _may_interrupt
RESET, ENABLE, BUS_WAS_RESET = 0x01, 0x02, 0x08
OUT_FULL, IN_FULL = 0x40, 0x80  # an endpoint's status; out and in are as the computer sees them
OUT_DONE, IN_DONE, SETUP_DONE = 0x01, 0x02, 0x10  # an endpoint's flags
COUNT_MASK = 0x3FFF
SERIAL, PACKET_BYTES = 2, 64
SET_ADDRESS, SET_CONFIGURATION, OPEN_PORT = (0, 5, 1), (0, 9, 1), (0x21, 0x22, 3)


class Endpoint:
    status = flags = enabled = 0


class Usb:
    def __init__(self, chip: Chip, on_serial: Callable[[bytes], object]) -> None:
        self.typed = bytearray()  # bytes that wait to go in through the serial port
        self.is_starting = self.is_open = False
        self._chip, self._on_serial = chip, on_serial
        self._endpoints = [Endpoint() for _ in range(8)]
        self._requests = [SET_ADDRESS, SET_CONFIGURATION, OPEN_PORT]
        self._is_enabled = self._may_request = self._needs_interrupt = False
        self._flags = self._resetting = 0
        chip.readers |= {
            CONTROL: lambda: ENABLE if self._is_enabled else 0,
            BUSY: self._busy,
            FLAGS: lambda: self._flags,
            SUMMARY: self._summary,
        }
        chip.writers |= {
            CONTROL: self._control,
            FLAGS: lambda bits: setattr(self, "_flags", self._flags & ~bits),
        }
        for number, endpoint in enumerate(self._endpoints):
            self._wire(number, endpoint)

    @property
    def is_attached(self) -> bool:
        return self._is_enabled and bool(self._chip.core_register(INTERRUPTS_ON) & USB_INTERRUPT)

    def plug_in(self) -> None:
        self._flags, self._may_request, self._needs_interrupt = BUS_WAS_RESET, True, True

    def serve(self) -> None:
        """Send the computer's next request or typed bytes, and interrupt the firmware for them."""
        if self._may_request and not self._needs_interrupt:
            self._send_request(self._requests.pop(0))
        if self.typed and self.is_open:
            self._send_typed()
        if self._needs_interrupt and self._may_interrupt() and not self._chip.interrupts_masked:
            self._chip.call(self._chip.vector(USB_VECTOR))
            self._needs_interrupt = bool(self._flags or self._summary())

    def _send_request(self, request: tuple[int, int, int]) -> None:
        self._chip.write(self._chip.word(self._bank(0)), struct.pack("<BBH4x", *request))
        self._endpoints[0].flags |= SETUP_DONE
        self._may_request, self._needs_interrupt = False, True

    def _send_typed(self) -> None:
        chip, endpoint, bank = self._chip, self._endpoints[SERIAL], self._bank(SERIAL)
        buffer, sizes = chip.word(bank), chip.word(bank + 4)
        if endpoint.status & OUT_FULL or not buffer:
            return
        packet = bytes(self.typed[: min(PACKET_BYTES, sizes >> 14 & COUNT_MASK)])
        del self.typed[: len(packet)]
        chip.write(buffer, packet)
        chip.write(bank + 4, struct.pack("<I", sizes & ~COUNT_MASK | len(packet)))
        endpoint.status |= OUT_FULL
        endpoint.flags |= OUT_DONE
        self._needs_interrupt = True

    def _set_status(self, number: int, bits: int) -> None:
        chip, endpoint = self._chip, self._endpoints[number]
        endpoint.status |= bits & ~IN_FULL
        if not bits & IN_FULL:
            return
        # The computer takes a packet at once, so that output arrives in the frame that printed it.
        endpoint.flags |= IN_DONE
        self._needs_interrupt = True
        if number == SERIAL:
            bank = self._bank(SERIAL) + 16
            self._on_serial(chip.read(chip.word(bank), chip.word(bank + 4) & COUNT_MASK))
        elif number == 0:
            self._may_request, self.is_open = bool(self._requests), not self._requests

    def _wire(self, number: int, endpoint: Endpoint) -> None:
        def clear(register: str, bits: int) -> None:
            setattr(endpoint, register, getattr(endpoint, register) & ~bits)

        base = ENDPOINTS + 32 * number
        self._chip.readers |= {
            base + STATUS_CLEAR: lambda: 0,
            base + STATUS_SET: lambda: 0,
            base + STATUS: lambda: endpoint.status,
            base + ENDPOINT_FLAGS: lambda: endpoint.flags,
            base + ENABLED_CLEAR: lambda: endpoint.enabled,
            base + ENABLED_SET: lambda: endpoint.enabled,
        }
        self._chip.writers |= {
            base + STATUS_CLEAR: partial(clear, "status"),
            base + STATUS_SET: partial(self._set_status, number),
            base + ENDPOINT_FLAGS: partial(clear, "flags"),
            base + ENABLED_SET: lambda bits: setattr(endpoint, "enabled", endpoint.enabled | bits),
        }

    def _bank(self, number: int) -> int:
        """Return where in RAM an endpoint has the address of its buffer, and then its sizes."""
        return self._chip.register(BANKS) + 32 * number

    def _summary(self) -> int:
        return sum(1 << n for n, one in enumerate(self._endpoints) if one.flags & one.enabled)

    def _control(self, value: int) -> None:
        self._resetting, self._is_enabled = value & RESET, bool(value & ENABLE)
        if not self.is_starting:
            self.is_starting = True
            self._chip.stop()  # code.py is only a few thousand instructions away

    def _busy(self) -> int:
        """Report a reset as under way just once: the firmware waits to see it begin, then end."""
        was, self._resetting = self._resetting, 0
        return was

    def _may_interrupt(self) -> bool:
        """Whether the USB interrupt is on. The firmware often turns it off for a moment, and memory
        does not show which came last. So run on until it is turned on, or such a moment is over."""
        chip = self._chip
        if not chip.core_register(INTERRUPTS_OFF) & USB_INTERRUPT:
            return True
        was_turned_off = False
        for _ in range(MOST_PEEKS):
            if chip.stopped:
                return False
            chip.set_core_register(INTERRUPTS_ON, 0)
            chip.set_core_register(INTERRUPTS_OFF, 0)
            chip.run(PEEK_INSTRUCTIONS)
            if chip.core_register(INTERRUPTS_OFF):
                was_turned_off = True
            elif chip.core_register(INTERRUPTS_ON):
                return True
        chip.set_core_register(INTERRUPTS_OFF, USB_INTERRUPT if was_turned_off else 0)
        return not was_turned_off
