"""The code.py of a built program: it checks the .mpy, then starts it.

A half-copied .mpy would hang the console, USB and all. The loader stays on the heap for the whole
game, so it lists no folder, and its names are ones that the firmware has already.
"""

from contextlib import suppress
from pathlib import Path

from gbsnake.build import checksum
from gbsnake.build.strip import strip

STAMP = "# Built by gbsnake\n"
DAMAGED = "{module}.mpy is missing\nor damaged.\n\nCopy it again from\n{origin}."
HIDDEN = "{module}.mpy is hidden.\n\nDelete {module}/ and\n{module}.py from the\ndrive."
# The texts stand outside the function: from inside it, the firmware would not move them out of the
# way of begin().
TEMPLATE = """
def problem(damaged, hidden):
    words = __import__("array").array("H", bytes(64))
    try:
        with open("{module}.mpy", "rb") as file:
            if checksum(file, words) != words[1] or file.tell() != words[0]:
                return damaged
    except OSError:
        return damaged
    for name in "{module}", "{module}.py":
        try:
            __import__("os").stat(name)
            return hidden
        except OverflowError:  # it is there, and dated after 2004
            return hidden
        except OSError:
            pass

text = problem({damaged!r}, {hidden!r})
if text:
    from gamebuino_meta import *
    begin()
    print(text)
    display.print(text)
    while True:
        waitForUpdate()
from gc import collect
collect()
from {module} import main
collect()
main()
"""
FIRMWARE_NAMES = {
    "checksum": "count", "problem": "find", "words": "buffer", "total": "value", "text": "value",
    "damaged": "A", "hidden": "B",
}  # fmt: skip


def loader(module: str, origin: str) -> bytes:
    """`origin` is where the message for a damaged file sends the player."""
    damaged, hidden = (text.format(module=module, origin=origin) for text in (DAMAGED, HIDDEN))
    source = checksum.source() + TEMPLATE.format(module=module, damaged=damaged, hidden=hidden)
    return (STAMP + strip(source, FIRMWARE_NAMES)).encode()


def is_stamped(data: bytes) -> bool:
    return data.startswith(STAMP.strip().encode())


def is_built(folder: Path) -> bool:
    with suppress(OSError):
        return is_stamped((folder / "code.py").read_bytes())
    return False
