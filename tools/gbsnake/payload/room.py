"""Guesses the room that one code.py leaves on the console. This also runs in a web page."""

import io
import tokenize
from typing import NamedTuple

from host_shim.language import syntax


class Room(NamedTuple):
    used: float  # a share of what the console can take
    lines: int  # of ordinary code, that can be added


def room_in(text: str) -> Room:
    syntax.parse(text, "code.py")
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    weight = 2 * sum(t.type in (tokenize.NAME, tokenize.OP, tokenize.NUMBER) for t in tokens)
    return Room(weight / 2200, max(0, 2200 - weight) // 14)
