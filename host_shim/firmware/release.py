"""Tells which release of the firmware an image is, and what sets that release apart."""

import hashlib
import re

from host_shim.errors import ProgramError

IMAGE_NAME = "CircuitPython.bin"
WHERE_TO_FIND = f"It is {IMAGE_NAME}, in the CircuitPython folder of the console's SD card."
BANNER = re.compile(rb"Adafruit CircuitPython (\S+) on [\d-]+; Gamebuino with samd21g18")
RELEASES = {"0.0.1-dirty": "0.0.2"}  # what a release calls itself, where that is not its name
BANNER_0_0_2 = b"Adafruit CircuitPython 0.0.1-dirty on 2019-02-13;"
SHA256_0_0_2 = "823d46400d0e2c0cbabef3f4f290e7f3622d2f829c7f744f53593713c78612be"
BYTES_0_0_2 = 211_864
NEEDS_BEGIN = ("0.0.1", "0.0.2")  # these crash if a frame is shown before begin()
# The word in release 0.0.2 that says where in RAM its heap starts, and that word's value.
HEAP_START_AT, HEAP_START = 0x156B8, 0x2000_12C0
# On 0.0.5 a program has 144 to 176 bytes less, and a heap's size goes in steps of 64. So this takes
# 192 away, and the 4 bytes that the collector's tables need for them.
LATER_HEAP_START = HEAP_START + 196


def is_0_0_2(image: bytes) -> bool:
    """Whether the image is that release, perhaps padded, or as with_heap_of_0_0_5() leaves it."""
    if image == _with_heap_start(image, LATER_HEAP_START):
        image = _with_heap_start(image, HEAP_START)
    return hashlib.sha256(image[:BYTES_0_0_2]).hexdigest() == SHA256_0_0_2


def with_heap_of_0_0_5(image: bytes) -> bytes:
    """Shrink the heap of release 0.0.2 to just under that of 0.0.5. Leave other images alone."""
    return _with_heap_start(image, LATER_HEAP_START) if is_0_0_2(image) else image


def _with_heap_start(image: bytes, address: int) -> bytes:
    return image[:HEAP_START_AT] + address.to_bytes(4, "little") + image[HEAP_START_AT + 4 :]


def banner(image: bytes) -> bytes:
    """Return the first line that this firmware writes to boot_out.txt."""
    if found := BANNER.search(image):
        return found[0] + b"\r\n"
    raise not_the_firmware("it does not have that name in it" if image else "it is empty")


def version_in(boot_out: bytes) -> str:
    """Return the release that a boot_out.txt, or an image, names. Or else "unknown"."""
    found = BANNER.search(boot_out)
    version = found[1].decode(errors="replace") if found else "unknown"
    return RELEASES.get(version, version)


def card_warning(version: str) -> str:
    """Warn of a release before 0.0.4, which leaves the SD card's select pin undriven."""
    if not re.match(r"0\.0\.[123]\b", version):
        return ""
    return (
        f"warning: firmware {version} may corrupt the SD card. "
        "Back the card up, or use 0.0.4 or later"
    )


def not_the_firmware(reason: str) -> ProgramError:
    return ProgramError(f"This is not the Gamebuino's CircuitPython: {reason}. {WHERE_TO_FIND}")
