"""Runs at power-on, before USB: opens the drive for writing, and keeps the save file whole.

This is the only safe moment to create a file. docs/save-file.md has the format.
"""

from struct import pack, unpack

import storage

FILE = "snake.sav"
SECTOR = 512
COPY = 128
HEADER = b"SN\x01\x00"


def sealed(data: bytes) -> bytes:
    """With its checksum after it."""
    return data + pack("<H", sum(unpack("<63H", data)) % 65521 + 1)


def is_whole(copy: bytes) -> bool:
    return len(copy) == COPY and copy[:4] == HEADER and copy == sealed(copy[:-2])


def is_newer(copy: bytes) -> bool:
    # 255 is erased flash, not a version.
    return len(copy) > 2 and copy[:2] == b"SN" and 1 < copy[2] < 255


def mend() -> None:
    """Make both copies equal to the first whole one, writing only what differs."""
    open(FILE, "ab").close()
    with open(FILE, "r+b") as file:
        sectors = (file.read(SECTOR), file.read(SECTOR))
        good = sealed(HEADER + bytes(COPY - 6))
        source = 1
        for index in (1, 0):
            copy = sectors[index][:COPY]
            if is_newer(copy):
                return
            if is_whole(copy):
                good = copy
                source = index
        good += bytes(SECTOR - COPY)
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
