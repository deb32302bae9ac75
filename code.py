"""What the console starts: check the cartridge, load it, run it.

Keep this file short. It stays in the heap during the game, and compiling a longer one leaves
debris where begin() needs room: see docs/design.md.
"""

import gc
import os
import sys
from array import array

# The compiler leaves a long string where it meets it, so these come first.
HIDDEN = "snake.mpy is hidden.\n\nDelete snake/ and\nsnake.py from the\ndrive."
DAMAGED = "snake.mpy is missing\nor damaged.\n\nCopy it again from\ncartridge/."


def problem() -> str:
    """Why the game cannot be loaded. A half-copied .mpy would hang the console, USB and all."""
    files = list(map(str.lower, os.listdir()))  # os.stat overflows on dates after 2004
    if "snake.mpy" not in files:
        # Only a laptop can run the source.
        return "" if sys.platform == "host_shim" and "snake" in files else DAMAGED
    if "snake" in files or "snake.py" in files:
        return HIDDEN
    # After whole chunks come two words, the length and the checksum: see tools/gbsnake/build.py.
    words = array("H", bytes(64))
    total = 1
    with open("snake.mpy", "rb") as file:
        while file.readinto(words) == 64:
            total = (total * 31 + sum(words)) % 65521
        return "" if words[0] == file.tell() and words[1] == total else DAMAGED


if __name__ == "__main__":
    text = problem()
    gc.collect()
    if not text:
        from snake import main

        main()

    from gamebuino_meta import begin, display, waitForUpdate

    begin()
    print(text)
    display.print(text)
    while True:
        waitForUpdate()
else:
    # From this folder, pdb's `import code` finds this file in place of the standard library's.
    __file__ = os.path.join(os.path.dirname(os.__file__), "code.py")
    with open(__file__, "rb") as library:
        exec(compile(library.read(), __file__, "exec"))
