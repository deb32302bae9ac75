"""The one checksum. The laptop calls it, and the console gets its source."""

import inspect
import io
import struct
import textwrap
from array import array
from typing import Any

from gbsnake.builder.strip import strip

CHUNK = 64


def checksum(file: Any, words: Any) -> int:
    """Return the checksum of a file's whole chunks. The rest is left at the start of `words`."""
    total = 1
    while file.readinto(words) == 64:
        total = (total * 31 + sum(words)) % 65521
    return total


def source() -> str:
    """Return the source of checksum(), for the console. Its `words` are `array("H", bytes(64))`."""
    return strip(inspect.getsource(checksum))


def loop_source() -> str:
    """Return only the body of checksum(), which reads `file` and `words`, and sets `total`."""
    return textwrap.dedent("".join(source().splitlines(keepends=True)[1:-1]))


def fingerprint(data: bytes) -> tuple[int, int, int]:
    """Return what the console gets from `checksum(file, words), sum(words), file.tell()`."""
    words = array("H", bytes(CHUNK))
    return checksum(io.BytesIO(data), words), sum(words), len(data)


def seal(mpy: bytes) -> bytes:
    """Pad to whole chunks, then add the two words that the loader verifies: length and checksum."""
    mpy += bytes(-len(mpy) % CHUNK)
    return mpy + struct.pack("<HH", (len(mpy) + 4) & 0xFFFF, fingerprint(mpy)[0])


def is_sealed(mpy: bytes) -> bool:
    return seal(mpy[:-4]) == mpy
