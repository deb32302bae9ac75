"""What the console starts: check the cartridge, load it, run it.

All of this file stays in the heap during the game, so it is short.
"""

import gc
import os
import sys


def is_whole() -> bool:
    """The build ends the file with its length and checksum: see tools/gbsnake/build.py."""
    import array
    import struct

    words = array.array("H", bytes(64))
    count = 0
    with open("snake.mpy", "rb") as file:
        size = file.seek(0, 2)  # os.stat overflows on any file dated after 2004
        file.seek(0)
        for _ in range(size // 64):
            file.readinto(words)
            count = (count * 31 + sum(words)) % 65521
        return file.read() == struct.pack("<HH", size, count)


def problem() -> str:
    """Why the game cannot be loaded. A half-copied .mpy would hang the console, USB and all."""
    files = list(map(str.lower, os.listdir()))
    if "snake.mpy" not in files:
        if "snake" in files and sys.platform == "host_shim":
            return ""  # only a laptop can compile the source
    elif "snake" in files or "snake.py" in files:
        return "is hidden:\n\ndelete snake/ and\nsnake.py from the\ndrive."
    elif is_whole():
        return ""
    return "is missing\nor damaged:\n\ncopy it again from\ncartridge/."


if __name__ == "__main__":
    text = problem()
    gc.collect()
    if not text:
        import snake

        snake.main()

    import gamebuino_meta

    gamebuino_meta.begin()
    print("snake.mpy", text)
    gamebuino_meta.display.print("snake.mpy " + text)
    while True:
        gamebuino_meta.waitForUpdate()
else:
    # From this folder, pdb's `import code` finds this file in place of the standard library's.
    __file__ = os.path.join(os.path.dirname(os.__file__), "code.py")
    with open(__file__, "rb") as library:
        exec(compile(library.read(), __file__, "exec"))
