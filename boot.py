"""Runs at power-on, before USB: opens the drive for writing, and keeps the save file whole.

This is the only safe moment to create a file. docs/reference/save-file.md has the format.
"""

from array import array

import storage

FILE = "snake.sav"
SECTOR = 512
VERSION = 3
MAGIC = b"SN"
LAST_PLAYED = 62
CHECKSUM = 63
WORDS = (0, 64, 100, 112)  # how many a copy has, by version


def checksum(words: "array[int]") -> int:
    return (sum(words) - words[LAST_PLAYED] - words[CHECKSUM]) % 65521 + 1


def padded(copy: bytes) -> "array[int]":
    """Fill the copy up to a sector with zeros, and return its words."""
    return array("H", copy + bytes(SECTOR - len(copy)))


def renewed(words: "array[int]") -> bytes:
    """Return these words as a sector of today's version. Each version only adds to the last."""
    words[1] = VERSION
    words[CHECKSUM] = checksum(words)
    return bytes(words)


def mend() -> None:
    """Make both copies equal to the first whole one, writing only what differs."""
    open(FILE, "ab").close()
    with open(FILE, "r+b") as file:
        sectors = (file.read(SECTOR), file.read(SECTOR))
        good = renewed(padded(MAGIC))
        source = 1
        for index in (1, 0):
            sector = sectors[index]
            version = sector[2] if sector[:2] == MAGIC and len(sector) > 2 else 0
            if VERSION < version < 255:  # 255 is erased flash, not a version
                return
            if 0 < version <= VERSION:
                words = padded(sector[: 2 * WORDS[version]])
                if words[CHECKSUM] == checksum(words):
                    good = renewed(words)
                    source = index
        for index in (1 - source, source):  # never risk the only whole copy
            if sectors[index] != good:
                file.seek(index * SECTOR)
                file.write(good)
                file.flush()


try:
    storage.remount("/", False, disable_concurrent_write_protection=True)
except TypeError:
    pass  # firmware 0.0.2 has no such option, and lets Python write anyway
try:
    mend()
except OSError as error:
    print(FILE, error)  # into boot_out.txt; the game plays on without the file
