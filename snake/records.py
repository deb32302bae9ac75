"""The best scores, and the choice that was played last.

They live in the save file's first copy. boot.py creates and mends it, and
docs/reference/save-file.md has the format.
"""

from array import array

from snake.checks import MOST_MODES, SLOTS_A_MODE

FILE = "snake.sav"
WORDS = 112  # the file is a table of this many numbers, of two bytes each
MAGIC = 0x4E53  # "SN"
VERSION = 3
# Places in the table.
FIRST_RECORD = 2
LAST_PLAYED = 62
CHECKSUM = 63
SOLO_SLOTS = MOST_MODES * SLOTS_A_MODE

table = array("H", bytes(2 * WORDS))
are_kept = False  # whether the file can be written, so that records outlast power-off
choice = 0  # all that is chosen on the title, as one number
place = 0  # where in the table its record is
is_new = False  # whether this round has set a record


def checksum() -> int:
    """Add up the table. The result is never 0 or 0xFFFF, which a half-written file can hold."""
    return (sum(table) - table[LAST_PLAYED] - table[CHECKSUM]) % 65521 + 1


def load() -> None:
    """Read the table from the file, or start with no records if it is missing or damaged."""
    # Use only numbers and the table here: the build can then free this code once it has run.
    global are_kept
    try:
        with open(FILE, "rb") as file:
            file.readinto(table)
        if table[0] == MAGIC and table[1] <= VERSION and table[CHECKSUM] == checksum():
            table[1] = VERSION
            open(FILE, "r+b").close()  # fails on a read-only drive
            are_kept = True
        else:
            for word in range(WORDS):  # in place, as there may be no room for a new one
                table[word] = 0
    except OSError:
        pass


def select(new_choice: int) -> None:
    """Find the record that this choice of the menu plays for. All modes share one in a duel."""
    global choice, place
    choice = new_choice
    place = FIRST_RECORD + min(choice, SOLO_SLOTS + choice % SLOTS_A_MODE)
    if place >= LAST_PLAYED:
        place += 2  # skip LAST_PLAYED and CHECKSUM


def best() -> int:
    return table[place]


def last_played() -> int:
    return table[LAST_PLAYED]


def forget_news() -> None:
    """Stop calling the record new."""
    global is_new
    is_new = False


def submit(score: int) -> None:
    """Keep the choice, and this score if it is a record."""
    global is_new
    is_record = score > table[place]
    if is_record:
        table[place] = score
        is_new = True
    if is_record or choice != table[LAST_PLAYED]:  # needless writing would wear out the drive
        table[LAST_PLAYED] = choice
        table[CHECKSUM] = checksum()
        if are_kept:
            save()


def save() -> None:
    global are_kept
    try:
        # Overwriting in place is the one kind of write that is safe with a computer attached.
        with open(FILE, "r+b") as file:
            file.write(table)
    except OSError:
        are_kept = False
