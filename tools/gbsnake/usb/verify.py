"""Has the console itself checksum its files: the computer may answer from its cache."""

import time
from collections.abc import Mapping

from gbsnake.builder import checksum
from gbsnake.errors import Failure
from gbsnake.usb.repl import SET_STACK, Repl
from host_shim.specs import STACK_BYTES

PATIENCE_SECONDS = 90.0  # macOS 14 is reported to hold writes back for tens of seconds
RETRY_SECONDS = 0.5
FOLDER, ABSENT = "folder", "absent"

# This runs on the console. The firmware caches one sector, but refreshes it when the computer
# writes there. look() avoids os.stat, which overflows on a date after 2004. chdir comes first,
# because a program's os.chdir outlasts the program.
LOOK = f"""
import array,os
os.chdir('/')
def look(name):
 words=array.array('H',bytes({checksum.CHUNK}))
 try:
  with open(name,'rb') as file:return checksum(file,words),sum(words),file.tell()
 except OSError:pass
 try:os.listdir(name)
 except OSError:return {ABSENT!r}
 return {FOLDER!r}
"""


def verify(repl: Repl, expected: Mapping[str, bytes | None]) -> None:
    """Wait until the console has these files and folders ("lib/"), and none of those with None."""
    # The firmware reads a name in a code page of its own, so only ASCII is sure to be found.
    wanted = {name: _answer(name, data) for name, data in expected.items() if name.isascii()}
    repl.run(SET_STACK.format(STACK_BYTES))  # a stopped loader may have left a smaller stack
    _teach(repl)

    def wrong() -> list[str]:
        return [n for n in wanted if _look(repl, n) != wanted[n]]

    deadline = time.monotonic() + PATIENCE_SECONDS
    if names := wrong():
        print("Waiting for the computer to finish writing. Leave the cable in.", flush=True)
    while names and time.monotonic() < deadline:
        time.sleep(RETRY_SECONDS)
        names = wrong()
    if names:
        raise Failure(
            f"The console does not have what the computer shows for {', '.join(names)}. Eject the "
            "drive, switch the console off and on, and try again. With two consoles, check that "
            "--drive and --port name the same one."
        )
    unchecked = [name for name in expected if name not in wanted and expected[name] is not None]
    but = f" but {', '.join(unchecked)}" if unchecked else ""
    print(f"The files are on the console, which has checked each one{but}.")


def holds(repl: Repl, name: str, data: bytes) -> bool:
    """Whether the console itself finds that this file has these bytes."""
    _teach(repl)
    return _look(repl, name) == _answer(name, data)


def _teach(repl: Repl) -> None:
    for code in (checksum.source(), LOOK):
        repl.run(code)


def _look(repl: Repl, name: str) -> str:
    return repl.run(f"print(look({name.rstrip('/')!r}))")


def _answer(name: str, data: bytes | None) -> str:
    if data is None:
        return ABSENT
    return FOLDER if name.endswith("/") else str(checksum.fingerprint(data))
