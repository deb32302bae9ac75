"""Guesses the room that a lone code.py leaves on the console. This runs in a web page too."""

from typing import NamedTuple

from gbsnake.payload.needs import needs_of
from host_shim.specs import DRIVE_BYTES

# The limits on what needs.py guesses. They are fitted together with its figures.
MOST_TO_COMPILE = 19_200  # before begin() has taken its half of the heap
MOST_TO_RUN = 11_450  # the code and its objects, in the other half
MOST_STRANDED = 10_800  # with the code: past this, begin() finds no piece that is large enough
LINES_TO_A_NAME = 3
SAMPLE_LINES = 60


class Room(NamedTuple):
    used: float  # the share of the tightest limit; above 1, the program is too much
    lines: int  # how many more ordinary lines it can take


def room_in(text: str) -> Room:
    """Weigh a program against the console's heap and its drive. Raises SyntaxError."""
    now = _shares(text)
    later = _shares("\n".join([text, *ordinary_lines(SAMPLE_LINES)]))
    samples = min((1 - old) / (new - old) for old, new in zip(now, later, strict=True) if new > old)
    return Room(max(now), max(0, int(samples * SAMPLE_LINES)))


def ordinary_lines(count: int) -> list[str]:
    """Return lines that do no harm, and are as heavy as a game's usually are."""
    sums = (f"spare{n // LINES_TO_A_NAME}=spare*(spare+{n})-spare" for n in range(count - 1))
    return ["spare=0", *sums]


def _shares(text: str) -> list[float]:
    """Return the share of each limit that this program takes."""
    needs = needs_of(text)
    return [
        needs.compiling / MOST_TO_COMPILE,
        (needs.code + needs.objects) / MOST_TO_RUN,
        needs.stranded and (needs.code + needs.stranded) / MOST_STRANDED,
        len(text.encode(errors="replace")) / DRIVE_BYTES,
    ]
