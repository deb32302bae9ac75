"""The console's measures, each written once."""

import math

BUTTONS = ("DOWN", "LEFT", "RIGHT", "UP", "A", "B", "MENU", "HOME")  # in the firmware's order
HEAP_BYTES = 10_896  # what begin() leaves for a program's code and data
SCREEN_BYTES = 10_240  # which begin() takes from the heap in one block
STACK_BYTES = 4096  # unless a program asks for less, and gets the difference as heap
SMALLEST_STACK = 2304  # any less leaves no room for USB, which works on the same stack
BLOCK_BYTES = 16  # the heap is given out in blocks of this size
LONGEST_INTERNED_STRING = 10  # the console keeps one copy of such a string, however often used
# The slots that a dictionary may have, such as a module's variables. When full it takes the next.
TABLE_SIZES = (2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223, 293, 389)
WORK_MS, SCREEN_SEND_MS = 24, 16
FRAME_MS = WORK_MS + SCREEN_SEND_MS  # unless setFrameRate() changes it
MPY_HEADER = b"M\x03\x02"  # the fourth byte may be anything up to 31
CLUSTER = 512  # a file on the drive takes a whole number of these
DRIVE_BYTES = 28 * CLUSTER  # free on a fresh drive
MOST_BYTES_READ = 8_000_000  # of a game's files; a build is far smaller than its source
USUAL_SEED = 42  # what begin() gives `random` on firmware 0.0.2
UNSEEDED = 0xEDA4BABA - 2**32  # after this seed, as at power-on, `random` starts from the clock
RELOAD_MARK = 402_637_199  # the loader's seed: the first thirty bits after it are all 0
# The bytes of stack that each function needs to send the screen. Python's own check ignores them.
# Fitted to how deep a call of each can be on firmware 0.0.5, with room for an interrupt.
STACK_TO_SEND = {
    "updateDisplay": 1848,
    "begin": 1928,
    "update": 1944,
    "waitForUpdate": 1960,
    "gui.menu": 2000,
    "gui.keyboard": 2200,
}


def frame_ms_for(per_second: int) -> int:
    """Return a frame's length at this rate. It is kept in one byte, so rates under 4 go wrong."""
    return 1000 // per_second % 256 if per_second else 0


def stack_for(size: int) -> int:
    """Round a stack's size up to whole words: for any other, the firmware gives the usual."""
    return math.ceil(size / 4) * 4


def drive_for(size: int) -> int:
    """Round a file's size up to the space that it takes on the drive."""
    return math.ceil(size / CLUSTER) * CLUSTER


def heap_for(size: int) -> int:
    """Round an object's size up to the space that it takes on the heap."""
    return math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES


def heap_for_text(length: int) -> int:
    """Count the heap that a str or a bytes takes: one block, then its data and a zero."""
    return BLOCK_BYTES + heap_for(length + 1)
