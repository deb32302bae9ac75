"""The chip and what is wired to it, driven by tiny Thumb programs in place of the firmware."""

import struct
from types import SimpleNamespace

import pytest

from host_shim.firmware.hardware import system, usb, wiring
from host_shim.firmware.hardware.chip import (
    DRIVE_START,
    IMAGE_START,
    RAM_START,
    Chip,
    Fault,
    has_emulator,
)
from host_shim.firmware.inspect.heap import Heap

pytestmark = pytest.mark.skipif(not has_emulator(), reason="needs unicorn")

PINS_B = wiring.PORTS[0] + wiring.GROUP_B
CODE_AT, HANDLER_AT = 0x200, 0x100
NOP, SPIN, INTERRUPTS_OFF = (struct.pack("<H", code) for code in (0x46C0, 0xE7FE, 0xB672))
COUNTER = RAM_START + 0x100


def with_values(address, value, first, second):
    """r0 = address, r1 = value, and two instructions."""
    return struct.pack("<4H2I2H", 0x4801, 0x4902, 0xE004, 0, address, value, first, second)


def store(address, value, size=4, after_nop=False):
    code = {1: 0x7001, 2: 0x8001, 4: 0x6001}[size]
    return with_values(address, value, 0x46C0 if after_nop else 0x1C00, code)


def copy_byte(source, target):
    return with_values(source, target, 0x7800, 0x7008)


def chip_with(*code):
    """Each interrupt adds one to the word at COUNTER."""
    vectors = struct.pack("<2I", RAM_START + 0x7FF8, IMAGE_START + CODE_AT + 1)
    vectors += struct.pack("<I", IMAGE_START + HANDLER_AT + 1) * 30
    handler = with_values(COUNTER, 0, 0x6801, 0x3101) + struct.pack("<2H", 0x6001, 0x4770)
    image = (vectors.ljust(HANDLER_AT, b"\0") + handler).ljust(CODE_AT, b"\0")
    return Chip(image + b"".join(code) + SPIN)


def wired(*code, buttons=0):
    chip, seen = chip_with(*code), SimpleNamespace(pictures=[], lights=[])
    seen.buttons_asked, seen.panel_selected = lambda: buttons, lambda: None
    seen.picture_sent, seen.lights_sent = seen.pictures.append, seen.lights.append
    seen.rows_sent = lambda: None
    seen.panel = wiring.Wiring(chip, seen).panel
    return chip, seen


def select(pins):
    return store(PINS_B + wiring.OUT_CLEAR, pins)


def release(pins):
    return store(PINS_B + wiring.OUT_SET, pins)


START_PIXELS = (
    select(wiring.PANEL_PIN | wiring.PANEL_DATA_PIN)
    + store(wiring.SPI_DATA, 0x2C)
    + release(wiring.PANEL_DATA_PIN)
)


def test_a_button_that_is_down_reads_as_a_zero_and_only_while_selected():
    ask = store(wiring.SPI_DATA, 0xFF)
    chip, _ = wired(
        ask + copy_byte(wiring.SPI_DATA, RAM_START),
        select(wiring.BUTTONS_PIN) + ask + copy_byte(wiring.SPI_DATA, RAM_START + 1),
        buttons=0b10010,
    )
    chip.run(100)
    assert chip.read(RAM_START, 2) == bytes([0xFF, 0b11101101])


def test_a_picture_sent_by_dma_arrives_at_half_its_size():
    rows = RAM_START + 0x1000
    send = store(wiring.DMA_CHANNEL, 1, size=1) + store(wiring.DMA_CONTROL, 2, size=1)
    chip, seen = wired(
        store(wiring.DMA_DESCRIPTORS, RAM_START), START_PIXELS, send * 32, release(wiring.PANEL_PIN)
    )
    four_rows = [0x1200 + y // 2 * 80 + x // 2 for y in range(4) for x in range(160)]
    chip.write(rows, struct.pack(">640H", *four_rows))
    chip.write(RAM_START + 16, struct.pack("<HHII", 1 << 10, 1280, rows + 1280, wiring.SPI_DATA))
    chip.run(1000)
    assert [list(picture) for picture in seen.pictures] == [list(range(0x1200, 0x12A0)) * 32]


def test_a_part_of_the_screen_is_no_picture():
    chip, seen = wired(START_PIXELS, store(wiring.SPI_DATA, 7), release(1 << 22), START_PIXELS)
    chip.run(100)
    assert seen.pictures == []
    assert seen.panel.is_drawn_over


def test_the_leds_are_read_from_the_length_of_each_pulse():
    green_red_blue = bytes([0, 0xFF, 0]) + bytes(18) + bytes([0x04, 0, 0xF8])
    port = wiring.PORTS[0]
    chip, seen = wired(
        *(
            store(port + wiring.OUT_SET, wiring.LED_PIN)
            + store(port + wiring.OUT_CLEAR, wiring.LED_PIN, after_nop=bit == "1")
            for bit in f"{int.from_bytes(green_red_blue, 'big'):0192b}"
        )
    )
    chip.run(5000)
    assert seen.lights == [[0x003F, 0xF800, 0, 0, 0, 0, 0, 0]]


@pytest.mark.parametrize(("then", "ticks"), [(NOP, 3), (INTERRUPTS_OFF, 0)])
def test_a_tick_comes_each_millisecond_and_leaves_the_registers_alone(then, ticks):
    chip = chip_with(store(system.TICK_CONTROL, 7), then)
    clock = system.System(chip)
    for _ in range(5):
        chip.run(10)
        clock.pass_time(0.75)
    assert chip.word(COUNTER) == ticks
    assert chip.r(0) == system.TICK_CONTROL
    assert chip.r(1) == 7
    assert chip.sp == RAM_START + 0x7FF8


def test_flash_is_erased_a_row_at_a_time():
    row = DRIVE_START + 512
    chip = chip_with(
        store(system.FLASH_ADDRESS, row // 2),
        store(system.FLASH_COMMAND, 0xA502, size=2),
        store(row, 0x04030201),
    )
    system.System(chip)
    chip.run(100)
    assert bytes(chip.drive[511:769]) == b"\0\1\2\3\4" + b"\xff" * 252 + b"\0"


@pytest.mark.parametrize(
    ("address", "message"),
    [(0x18, "hard fault"), (RAM_START + 0x8000, "hard fault"), (system.RESET_REQUEST, "reset")],
)
def test_a_stray_write_stops_the_console(address, message):
    chip = chip_with(store(address, 1))
    system.System(chip)
    with pytest.raises(Fault, match=message):
        chip.run(100)


def test_the_serial_port_carries_bytes_both_ways():
    endpoint, bank = usb.ENDPOINTS + 32 * usb.SERIAL, RAM_START + 32 * usb.SERIAL
    chip = chip_with(
        store(usb.BANKS, RAM_START),
        store(usb.INTERRUPTS_ON, usb.USB_INTERRUPT),
        store(endpoint + usb.STATUS_SET, usb.IN_FULL, size=1),
    )
    sent = []
    port = usb.Usb(chip, sent.append)
    chip.write(bank, struct.pack("<2I8x2I", RAM_START + 0x200, 4 << 14, RAM_START + 0x300, 2))
    chip.write(RAM_START + 0x300, b"hi there")
    chip.run(100)
    assert sent == [b"hi"]
    port.is_open = True
    port.typed += b"print()"
    port.serve()
    port.serve()
    assert chip.read(RAM_START + 0x200, 5) == b"prin\0"
    assert port.typed == b"t()"
    assert chip.word(COUNTER) == 1  # an interrupt told the firmware


def test_the_free_heap_is_read_from_the_collectors_table():
    chip = chip_with()
    heap = Heap(chip, b"", collect=0)
    assert heap.free() == 0
    table = RAM_START + 0x1000
    chip.write(RAM_START + 40, struct.pack("<5I", table, 8, table + 8, table + 16, table + 528))
    chip.write(table, bytes([0b00_10_10_01, 0b01_00_00_00]))
    assert heap.free() == (32 - 4) * 16


@pytest.mark.parametrize(("platform", "calls"), [("win32", 1), ("linux", 0)])
def test_faulthandler_is_turned_off_on_windows_only(monkeypatch, platform, calls):
    disabled = []
    monkeypatch.setattr("host_shim.firmware.hardware.chip.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("faulthandler.disable", lambda: disabled.append(True))
    chip_with()
    assert len(disabled) == calls
