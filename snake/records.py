"""The best score of each mode, speed and size, and the choice that was played last.

They live in the save file's first copy. boot.py creates and mends it, and docs/save-file.md has
the format.
"""

from array import array

FILE = "snake.sav"
WORDS = 100
MAGIC = 0x4E53  # "SN"
VERSION = 2
FIRST_RECORD = 2
LAST_PLAYED = 62
CHECKSUM = 63

table = array("H", bytes(2 * WORDS))
are_kept = False  # past power-off
is_new = False  # whether this round has set one


def checksum() -> int:
    """Never 0 or 0xFFFF, which is what a torn write leaves."""
    return (sum(table) - table[LAST_PLAYED] - table[CHECKSUM]) % 65521 + 1


def load() -> None:
    global table, are_kept
    try:
        with open(FILE, "rb") as file:
            file.readinto(table)
        if table[0] == MAGIC and table[1] <= VERSION and table[CHECKSUM] == checksum():
            table[1] = VERSION
            open(FILE, "r+b").close()  # fails on a read-only drive
            are_kept = True
        else:
            table = array("H", bytes(2 * WORDS))
    except OSError:
        pass


def place(slot: int) -> int:
    """Those that do not fit before LAST_PLAYED and CHECKSUM come after the two."""
    return FIRST_RECORD + slot + slot // (LAST_PLAYED - FIRST_RECORD) * 2


def best(slot: int) -> int:
    return table[place(slot)]


def last_played() -> int:
    return table[LAST_PLAYED]


def forget_news() -> None:
    global is_new
    is_new = False


def submit(slot: int, score: int) -> None:
    """Keep this choice, and this score if it is a record. Only a change is written: flash wears."""
    global is_new, are_kept
    at = place(slot)
    if score > table[at]:
        table[at] = score
        is_new = True
    elif slot == table[LAST_PLAYED]:
        return
    table[LAST_PLAYED] = slot
    table[CHECKSUM] = checksum()
    if are_kept:
        try:
            # Overwriting in place is the one kind of write that is safe with a computer attached.
            with open(FILE, "r+b") as file:
                file.write(table)
        except OSError:
            are_kept = False
