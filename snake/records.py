"""The best score of each mode, speed and size, and the save file's first copy.

boot.py creates and mends the file. docs/save-file.md has the format.
"""

from array import array

FILE = "snake.sav"
WORDS = 64
MAGIC = 0x4E53  # "SN"
VERSION = 1
FIRST_RECORD = 2

table = array("H")  # MAGIC, VERSION, the records, a spare word, the checksum
file_is_ours = False


def checksum() -> int:
    """Never 0 or 0xFFFF, which is what a torn write leaves."""
    return (sum(table) - table[-1]) % 65521 + 1


def load() -> None:
    global table, file_is_ours
    table = array("H", bytes(2 * WORDS))
    try:
        with open(FILE, "rb") as file:
            file.readinto(table)
    except OSError:
        pass
    file_is_ours = table[0] == MAGIC and table[1] == VERSION and table[-1] == checksum()
    if not file_is_ours:
        table = array("H", bytes(2 * WORDS))


def best(slot: int) -> int:
    return table[FIRST_RECORD + slot]


def submit(slot: int, score: int) -> bool:
    """Keep this score if it is a record, and say whether it was."""
    if score <= best(slot):
        return False
    table[FIRST_RECORD + slot] = score
    table[-1] = checksum()
    if file_is_ours:
        try:
            # Overwriting in place is the one kind of write that is safe with a computer attached.
            with open(FILE, "r+b") as file:
                file.write(table)
        except OSError:
            pass  # a read-only drive: the record lasts until power-off
    return True
