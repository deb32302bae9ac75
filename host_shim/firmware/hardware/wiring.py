"""What is wired to the chip's pins: the screen and the buttons on one SPI bus, and the LEDs."""

import struct
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from host_shim.firmware.hardware.chip import Chip
from host_shim.firmware.hardware.panel import Panel
from host_shim.screen import rgb565

PORTS = (0x4100_4400, 0x6000_0000)  # the same pins, on two buses
GROUP_B, OUT, OUT_CLEAR, OUT_SET, IN = 0x80, 0x10, 0x14, 0x18, 0x20
LED_PIN = 1 << 13  # in group A; the other pins are in B, and select their device when low
BUTTONS_PIN, PANEL_PIN, PANEL_DATA_PIN = 1 << 3, 1 << 22, 1 << 23
ALL_PINS = 0xFFFF_FFFF
SPI_FLAGS, SPI_STATUS, SPI_DATA = 0x4200_1818, 0x4200_181A, 0x4200_1828
DMA_DESCRIPTORS, DMA_CHANNEL = 0x4100_4834, 0x4100_483F
DMA_CONTROL, DMA_FLAGS = 0x4100_4840, 0x4100_484E
DMA_ENABLE = DMA_DONE = 2
DMA_SOURCE_ADVANCES = 1 << 10
LED_PLACES = (7, 0, 6, 1, 5, 2, 4, 3)  # where each of Engine.lights is along the wire
LED_BITS = 24 * len(LED_PLACES)
NOP = b"\xc0\x46"


class Listener(Protocol):
    def buttons_asked(self) -> int:
        """Return the buttons that are down, one bit each."""

    def panel_selected(self) -> None: ...

    def rows_sent(self) -> None: ...

    def picture_sent(self, pixels: Sequence[int]) -> None: ...

    def lights_sent(self, colors: Sequence[int]) -> None: ...


class Wiring:
    def __init__(self, chip: Chip, listener: Listener) -> None:
        self.panel = Panel()
        self._chip, self._listener = chip, listener
        self._pins = ALL_PINS
        self._buttons = self._dma_channel = 0
        self._received: int | None = None
        self._led_is_high = False
        self._led_bits = 1  # the bits so far, after a leading 1 that marks how many there are
        for port in PORTS:
            chip.readers[port + IN] = chip.readers[port + GROUP_B + IN] = lambda: ALL_PINS
            chip.readers[port + GROUP_B + OUT] = lambda: self._pins
            chip.writers |= {
                port + GROUP_B + OUT: self._set_pins,
                port + GROUP_B + OUT_CLEAR: lambda pins: self._set_pins(self._pins & ~pins),
                port + GROUP_B + OUT_SET: lambda pins: self._set_pins(self._pins | pins),
                port + OUT_SET: self._start_led_bit,
                port + OUT_CLEAR: self._end_led_bit,
            }
        chip.readers |= {
            SPI_FLAGS: lambda: 3 if self._received is None else 7,
            SPI_STATUS: lambda: 0,
            SPI_DATA: self._receive,
            DMA_FLAGS: lambda: DMA_DONE,  # a transfer is over as soon as it starts
        }
        chip.writers |= {
            SPI_DATA: lambda value: self._send(bytes([value & 0xFF])),
            DMA_CHANNEL: partial(setattr, self, "_dma_channel"),
            DMA_CONTROL: self._control_dma,
        }

    def _set_pins(self, pins: int) -> None:
        fell, rose = self._pins & ~pins, pins & ~self._pins
        self._pins = pins
        if fell & BUTTONS_PIN:
            self._buttons = self._listener.buttons_asked()
        if fell & PANEL_PIN:
            self._listener.panel_selected()
        if rose & PANEL_PIN and (picture := self.panel.take_picture()):
            self._listener.picture_sent(picture)

    def _send(self, data: bytes) -> None:
        self._received = 0xFF
        if not self._pins & BUTTONS_PIN:
            self._received ^= self._buttons
        elif self._pins & PANEL_PIN:
            return
        elif self._pins & PANEL_DATA_PIN:
            self.panel.data(data)
        elif data:
            self.panel.command(data[-1])

    def _receive(self) -> int:
        byte, self._received = self._received, None
        return 0xFF if byte is None else byte

    def _control_dma(self, value: int) -> None:
        if not value & DMA_ENABLE:
            return
        chip = self._chip
        descriptor = chip.read(chip.register(DMA_DESCRIPTORS) + 16 * self._dma_channel, 12)
        control, count, source, target = struct.unpack("<HHII", descriptor.ljust(12, b"\0"))
        if target == SPI_DATA:
            self._listener.rows_sent()
            advances = control & DMA_SOURCE_ADVANCES  # if so, `source` is the data's end
            self._send(
                chip.read(source - count, count) if advances else chip.read(source, 1) * count
            )

    def _start_led_bit(self, pins: int) -> None:
        if pins & LED_PIN:
            self._led_is_high = True

    def _end_led_bit(self, pins: int) -> None:
        if not (pins & LED_PIN and self._led_is_high):
            return
        self._led_is_high = False
        # A 1 is a longer pulse. It is too brief to time here, so look for the NOP that pads it.
        pc = self._chip.pc
        bit = 1 if self._chip.flash[pc - 2 : pc] == NOP else 0
        self._led_bits = self._led_bits << 1 | bit
        if self._led_bits >> LED_BITS:
            sent = self._led_bits.to_bytes(1 + LED_BITS // 8, "big")[1:]
            self._led_bits = 1
            colors = (sent[3 * place : 3 * place + 3] for place in LED_PLACES)
            self._listener.lights_sent([rgb565(r, g, b) for g, r, b in colors])
