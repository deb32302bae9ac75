"""How the firmware lays out the few Python values that the emulator passes or looks at."""

import struct

from host_shim.firmware.hardware.chip import Chip

# A small integer or a float is kept in the word that would otherwise point to it.
FLOAT_OFFSET = 0x8080_0000


def float_object(value: float) -> int:
    return (int.from_bytes(struct.pack("<f", value), "little") & ~3 | 2) + FLOAT_OFFSET


def integer_object(value: int) -> int:
    return (value << 1 | 1) % 2**32


def integer(word: int) -> int:
    return int.from_bytes(word.to_bytes(4, "little"), "little", signed=True) >> 1


def positive_number(word: int) -> float:
    """Decode a word that holds a positive integer or float. Return 0 for anything else."""
    if word & 1:
        return max(0, integer(word))
    if word & 3 != 2 or name_number(word):
        return 0
    (value,) = struct.unpack("<f", struct.pack("<I", (word - FLOAT_OFFSET) % 2**32 & ~3))
    return float(value) if 0 < value < 2**30 else 0


def name_number(word: int) -> int:
    """Return the number of the name (MicroPython's qstr) in a word, or 0 for anything else."""
    return word >> 3 if word & 0xFF80_0007 == 6 else 0


def buffer(chip: Chip, word: int, memoryview_type: int | None) -> bytes:
    """Read the contents of the bytes, bytearray or memoryview that a word points to."""
    if word & 3:
        return b""
    kind, detail, size, start = struct.unpack("<4I", chip.read(word, 16).ljust(16, b"\0"))
    return chip.read(start + (detail >> 8 if kind == memoryview_type else 0), size)
