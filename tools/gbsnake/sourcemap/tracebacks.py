"""Turns a traceback in a built program back into the names and lines of its source."""

import re
import textwrap
from collections.abc import Mapping

from gbsnake.builder.ir.naming import ENTRY, spelling
from gbsnake.builder.ir.tree import Place
from gbsnake.sourcemap.listing import Listing
from gbsnake.sourcemap.maps import TAG, Map, MapFinder

# The emulator adds the function's fingerprint and the instruction's offset. The console cannot.
FRAME = re.compile(rf'File "({TAG})", line (\d+), in ([^\s,]+)(?:, at (\w+)\+(\d+))?')
MAYBE_THE_LOADER = re.compile(r'  File "code\.py", line \d+, in <module>\n')
LOADER_BEFORE_A_FRAME = re.compile(rf'({MAYBE_THE_LOADER.pattern})+(?=  File "{TAG}")')
QUOTED_NAME = re.compile(r"(?<=name ')\w+(?=')|(?<=attribute ')\w+(?=')")
MOST_NAMED = 12
ASK_FOR_LINES = "(`gbsnake run --on-firmware` gives the exact line, as a build with --lines does)"
BUILT_ELSEWHERE = "(built elsewhere: deploy it from here to see the real names)"
ADVICE = {
    "MemoryError": (
        "The console has run out of memory: code and data share about 11,000 bytes. Make lists and "
        "pictures smaller, keep small numbers in a bytearray, and make nothing new in every frame."
    ),
    "RuntimeError: maximum recursion": "Calls go only about 15 deep. Use a loop and a list.",
    "OverflowError: small int": "Whole numbers stop at 1,073,741,823. Use % to keep them smaller.",
    "TypeError: can't convert float": "Draw with whole numbers: write int(x), or // in place of /.",
    "TypeError: object with buffer": "Write bytes([...]) around the list.",
    "NameError: local variable referenced": (
        "A function that sets a variable makes a new one. To use the one outside, write `global` "
        "and its name as the function's first line."
    ),
    "OSError: [Errno 30]": "To write, a program needs a boot.py that calls storage.remount().",
}
SIMULATED_FRAME = re.compile(r'File "(\w+\.mpy)", line (\d+), in \S+(\n    .*)?')
SIMULATED_LOADER = re.compile(MAYBE_THE_LOADER.pattern + r"(    .*\n)?")


def explain(text: str, maps: MapFinder) -> str:
    """Put the source's names and lines into a firmware's traceback, and add advice to its error."""
    lines, known = [], None
    for line in LOADER_BEFORE_A_FRAME.sub("", text).split("\n"):
        if frame := FRAME.search(line):
            known = maps.find(frame[1])
            lines.append(line.replace(frame[0], _in_the_source(frame, known)))
        else:
            lines.append(_with_real_names(line, known) if known else line)
            lines += [advice for start, advice in ADVICE.items() if line.startswith(start)]
            known = None
    said, asks, rest = "\n".join(lines).partition(f"\n    {ASK_FOR_LINES}")
    return said + asks + rest.replace(asks, "")  # the hint is given only once


def explain_simulated(text: str, built: Mapping[str, Map]) -> str:
    """Put the source's names and lines into the simulator's traceback of these .mpy files."""

    def frame(found: re.Match[str]) -> str:
        known = built.get(found[1])
        return (known and _on_line(known, int(found[2]))) or found[0]

    if SIMULATED_FRAME.search(text):
        text = SIMULATED_LOADER.sub("", text)
    *calls, error = SIMULATED_FRAME.sub(frame, text).split("\n")
    for known in built.values():
        error = _with_real_names(error, known)
    return "\n".join([*calls, error])


def without_loader(error: str) -> str:
    """Remove the lines of code.py from a built program's traceback: its author never wrote them."""
    return MAYBE_THE_LOADER.sub("", error)


def _with_real_names(line: str, known: Map) -> str:
    if not line.startswith(("NameError", "AttributeError")):
        return line
    table = known.linked.names if line[0] == "N" else known.linked.attributes
    spelt = {short: spelling(full) for full, short in table.items()}
    return QUOTED_NAME.sub(lambda name: spelt.get(name[0], name[0]), line)


def _at(place: Place) -> str:
    return f'File "{place.path}", line {place.line}, in {place.function}'


def _on_line(known: Map, line: int) -> str:
    """Name each place in the source that a linked line may be: inlining puts several on one."""
    origin, own = known.linked.origins.get(line), known.linked.lines.get(line)
    places = [place for _, place in origin.operations] if origin else []
    places.sort(key=lambda place: place != own)
    if own and not places:
        return _at(own)
    return "\n    or ".join(map(_at, dict.fromkeys(places)))


def _in_the_source(frame: re.Match[str], known: Map | None) -> str:
    """Word one line of a traceback, as exactly as the frame and the map allow."""
    if known is None:
        return f'File "{frame[1]}", line {frame[2]}, in {frame[3]} {BUILT_ELSEWHERE}'
    if frame[4] and (places := list(Listing(known).places(frame[4], int(frame[5])))):
        return "\n    or ".join(map(_at, places))
    if known.has_lines and (said := _on_line(known, int(frame[2]))):
        return said
    if frame[3] not in known.linked.functions:  # a lambda or a comprehension
        return f"In a {frame[3]}"
    first, *others = known.linked.functions[frame[3]]
    start = "" if frame[3] == ENTRY else f" (which starts at line {first.line})"
    names = [f"{part.function} ({part.path}:{part.line})" for part in others[:MOST_NAMED]]
    if len(others) > MOST_NAMED:
        names.append(f"{len(others) - MOST_NAMED} more")
    more = textwrap.wrap(f"or in {', '.join(names)}", 90) if names else []
    return "\n    ".join([f'File "{first.path}", in {first.function}{start}', *more, ASK_FOR_LINES])
