"""Catches a colour, a word, a speed, a star or a maze that would not work, and says what is wrong.

Each function gives back what it was given, if that passes. The build runs them on the laptop and
keeps only their results, so they cost the console nothing.
"""

LARGEST_COLOR = 0xFFFF
MOST_MODES = 8  # the save file has room for the records of this many modes
SPEEDS = 6  # and this many speeds
SIZES = 2
SLOTS_A_MODE = SPEEDS * SIZES  # how many records each mode has
STAR_ROWS = 4
MAZE_COLS = 19
MAZE_ROWS = 15
DUEL_STARTS = ((6, 8), (12, 6), (12, 7))  # where in a maze the two snakes start, at either size


def rgb565(color: int) -> int:
    """Check that this number is a colour."""
    assert 0 <= color <= LARGEST_COLOR, "a colour goes from 0x0000 to 0xFFFF: four digits after 0x"
    return color


def fit(text: str, most: int) -> str:
    """Check that the text has no more than `most` letters."""
    assert len(text) <= most, '"' + text + '" is too wide: take out ' + str(len(text) - most)
    return text


def six_speeds(step_ms: "tuple[int, ...]") -> "tuple[int, ...]":
    """Check that there are six speeds. A seventh would take the records of the next mode."""
    assert len(step_ms) == SPEEDS, "only six speeds have records: change one, but add or drop none"
    return step_ms


def star_table(rows: "tuple[tuple[int, ...], ...]") -> bytes:
    """Check the table of stars, and return its rows end to end, in one byte a number."""
    assert len(rows) == STAR_ROWS, "the table of stars needs four rows"
    for row in rows:
        assert len(row) == SLOTS_A_MODE, "each row of the table of stars needs twelve numbers"
        for points in row:
            assert 0 < points < 256, "a star takes 1 to 255 points, not " + str(points)
    return bytes([points for row in rows for points in row])


def mode_numbers(modes: "tuple[tuple[int, str], ...]") -> bytes:
    """Check that each mode has a number of its own, and return the numbers."""
    assert len(modes) <= MOST_MODES, modes[-1][1] + " is one mode too many: eight have records"
    numbers = [number for number, _ in modes]
    for place, (number, name) in enumerate(modes):
        assert 0 <= number < MOST_MODES, name + " needs a number from 0 to 7"
        earliest = numbers.index(number)
        assert earliest == place, modes[earliest][1] + " and " + name + " have the same number"
    return bytes(numbers)


def playable_maze(name: str, picture: str) -> str:
    """Check that the maze leaves room for the snakes and the score, and seals off no cell."""
    rows = picture.split()
    assert len(rows) == MAZE_ROWS, name + " needs 15 rows"
    for row in rows:
        assert len(row) == MAZE_COLS and not row.strip(".#"), name + " needs 19 of . or # in " + row
    middle = rows[MAZE_ROWS // 2][MAZE_COLS // 2]
    assert middle == ".", name + " has a wall on the start, in the very middle"
    for x, y in DUEL_STARTS:
        assert rows[y][x] == ".", name + " has a wall where a duel starts, in row " + str(y + 1)
    assert rows[0][:4] + rows[1][:4] == "." * 8, name + " has a wall on the score, at the top left"
    sealed_off = flooded(rows).find(".")
    assert sealed_off < 0, name + " has a sealed-off cell in row " + str(sealed_off // MAZE_COLS)
    return picture


def flooded(rows: "list[str]") -> str:
    """Pour water on the middle of a maze, and return its cells with a ~ for each that gets wet."""
    dam = ["#" * MAZE_COLS]  # above and below, to keep the water in
    cells = list("".join(dam + rows + dam))
    reached = [len(cells) // 2]
    for cell in reached:
        if cells[cell] == ".":
            cells[cell] = "~"
            reached.extend((cell - MAZE_COLS, cell + MAZE_COLS))
            for beside in (cell - 1, cell + 1):
                if beside // MAZE_COLS == cell // MAZE_COLS:
                    reached.append(beside)
    return "".join(cells)
