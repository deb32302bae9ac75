"""Finds a built-in function's machine code by its Python name, in any build of the firmware.

An image has no symbols, but it has Python's own tables: a pool that numbers every name, and for
each module a list of pairs, a name's number and then the address of its object.
"""

import struct
from collections import Counter
from collections.abc import Iterator

from host_shim.firmware.hardware.chip import IMAGE_START
from host_shim.firmware.release import not_the_firmware

LOAD_LITERAL, LITERAL_REACH = 0x4800, 1024  # `ldr` from a word that follows the code


def function_named(image: bytes, name: str) -> int:
    for function in objects_named(image, name):
        # The code's address follows the object's type, or a count of arguments after the type.
        for offset in (4, 8):
            code = _word(image, function - IMAGE_START + offset)
            if code & 1 and 0 < code - IMAGE_START < len(image):
                return code - 1
    raise not_the_firmware(f"it has no {name}(), so it may be damaged or cut short")


def objects_named(image: bytes, name: str) -> Iterator[int]:
    for first, entry in _entries_of(image, name):
        number = (entry - first) // 4
        for pair in _places(image, struct.pack("<I", number << 3 | 6)):
            address = _word(image, pair + 4)
            if address % 4 == 0 and 0 < address - IMAGE_START < len(image):
                yield address


def entries_named(image: bytes, name: str) -> Iterator[int]:
    """Yield the address of the code of each class, function or property with this name."""
    class_type = next(objects_named(image, "type"), 0)
    for address in objects_named(image, name):
        kind, first, constructor = (_word(image, address - IMAGE_START + at) for at in (0, 4, 12))
        if kind == class_type:
            code = constructor
        else:  # a function points to its code, and a property to its getter, which is a function
            code = first if first & 1 else _word(image, first - IMAGE_START + 4)
        if code & 1 and 0 < code - IMAGE_START < len(image):
            yield code - 1


def called_with(image: bytes, constant: int) -> int:
    """Find the function that is most often called right after `constant` is loaded."""
    targets: Counter[int] = Counter()
    for literal in _places(image, struct.pack("<I", constant)):
        for at in range(max(0, literal - LITERAL_REACH), literal, 2):
            load = _word(image, at)
            if load & 0xF800 == LOAD_LITERAL and (at + 4 & ~3) + 4 * (load & 0xFF) == literal:
                calls = (_call_target(image, after) for after in range(at + 2, at + 12, 2))
                targets[next(filter(None, calls), 0)] += 1
    del targets[0]
    if not targets:
        raise not_the_firmware("it has no StopIteration, so it may be damaged or cut short")
    return targets.most_common(1)[0][0]


def first_pool(image: bytes) -> int:
    """Find the address of the table of built-in names."""
    return next((IMAGE_START + first - 16 for first, _ in _entries_of(image, "type")), 0)


def _call_target(image: bytes, at: int) -> int:
    """Return the address that the `bl` instruction at this offset calls, or 0 if it is no `bl`."""
    call = _word(image, at)
    if call & 0xF800_F800 != 0xF800_F000:
        return 0
    distance = (call & 0x7FF) << 12 | (call >> 16 & 0x7FF) << 1
    return IMAGE_START + at + 4 + (distance - (1 << 23) if distance >> 22 else distance)


def _entries_of(image: bytes, name: str) -> Iterator[tuple[int, int]]:
    """Yield the offsets of a pool's first entry and of this name's, for each pool that has it."""
    for length_at in _places(image, bytes([len(name)]) + name.encode() + b"\0", alignment=1):
        hash_address = IMAGE_START + length_at - 1
        for entry in _places(image, struct.pack("<I", hash_address)):
            first = entry
            while _word(image, first - 4) >= IMAGE_START:  # before the pool stands its length
                first -= 4
            yield first, entry


def _places(image: bytes, wanted: bytes, alignment: int = 4) -> Iterator[int]:
    at = -1
    while (at := image.find(wanted, at + 1)) >= 0:
        if at % alignment == 0:
            yield at


def _word(image: bytes, at: int) -> int:
    return int.from_bytes(image[at : at + 4], "little") if at >= 0 else 0
