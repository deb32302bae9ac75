"""Says roughly how much a program that goes as source can grow.

The free heap cannot tell: compiling a file takes several times the room of its code, all at once.
So ordinary lines are added to the largest file until the console can take no more.
"""

from bisect import bisect_left
from collections.abc import Mapping

from gbsnake.builder.ir.tree import Unlinkable
from gbsnake.payload.fitting import misfit_of
from gbsnake.payload.room import ordinary_lines
from gbsnake.payload.weight import weights
from gbsnake.project.settings import SaveFile
from host_shim.language import syntax

# Few enough that a search by halving takes only four starts of the firmware.
AMOUNTS = (2, 5, 10, 15, 20, 25, 30, 35, 40, 50, 60, 80, 100, 125, 150)


def headroom(files: Mapping[str, bytes], image: bytes | None, save: SaveFile | None = None) -> str:
    """Say how many lines can be added: as measured on `image`, or without one by a guess."""
    name = _largest_file(files)
    lines = spare_lines(files, name, image, save)
    amount = {0: "hardly any", AMOUNTS[-1]: f"at least {lines}"}.get(lines, f"about {lines}")
    more = f"{amount} more lines"
    if image:
        return f"Source: the console could take {more} in {name}. Past that it must be built."
    return (
        f"Source: by a cautious guess, {name} can take {more} before it is built. "
        "With the firmware kept, that is measured."
    )


def spare_lines(
    files: Mapping[str, bytes], name: str, image: bytes | None, save: SaveFile | None = None
) -> int:
    """Return the largest of AMOUNTS that can be added to this file, or 0."""

    def is_too_much(lines: int) -> bool:
        grown = {**files, name: _padded(files[name], name, lines)}
        return bool(misfit_of(grown, save, image, only_start=True))

    fitting = bisect_left(AMOUNTS, True, key=is_too_much)
    # Near the limit a start is a matter of luck, so the amount below must start too.
    while fitting > 1 and is_too_much(AMOUNTS[fitting - 2]):
        fitting = bisect_left(AMOUNTS, True, hi=fitting - 2, key=is_too_much)
    return AMOUNTS[fitting - 1] if fitting else 0


def _largest_file(files: Mapping[str, bytes]) -> str:
    try:
        by_path = weights(files)
    except Unlinkable:
        return "code.py"
    return max(by_path, key=by_path.__getitem__)


def _padded(data: bytes, name: str, count: int) -> bytes:
    """Add ordinary lines to a file, before its last statement: usually the main loop."""
    text = syntax.decode(data, name)
    at = 0
    for last in syntax.parse(text, name).body[-1:]:
        at = min(node.lineno for node in [last, *getattr(last, "decorator_list", [])]) - 1
    lines = data.splitlines()
    return b"\n".join([*lines[:at], *map(str.encode, ordinary_lines(count)), *lines[at:]])
