"""Keeps a short list of numbers from 0 to 9 as the digits of one number.

A tuple costs the console 32 bytes or more, and a number costs nothing.
"""


def pack(numbers: "tuple[int, ...] | bytes") -> int:
    """Return one number that holds up to eight, with the first as its last digit."""
    packed = 0
    worth = 1
    for number in numbers:
        packed += worth * number
        worth *= 10
    return packed


def pick(packed: int, place: int) -> int:
    """Return the number that had this place in the list."""
    return packed // 10**place % 10  # type: ignore[no-any-return]
