"""The apple, and the bonus that runs out."""

from snake import field
from snake.field import APPLE, BONUS, EMPTY, OUTSIDE

BONUS_FIELD_WIDTHS = 2  # it lasts this far: enough for the longest way through any maze
BEST_BONUS = 10

apple = bonus = OUTSIDE  # cells; OUTSIDE when there is none
bonus_steps = 0  # until it goes; with no bonus on the field, one is due


def reset() -> None:
    global apple, bonus, bonus_steps
    apple = bonus = OUTSIDE
    bonus_steps = 0


def restock() -> None:
    """Put out what is due: one thing a call, as the search takes a third of a frame."""
    global apple, bonus
    if apple == OUTSIDE:
        if not sum(field.free_in_row):
            remove_bonus()  # it sits on the last cell
        apple = field.drop(APPLE)
    elif bonus_steps and bonus == OUTSIDE:
        bonus = field.drop(BONUS)


def offer_bonus() -> None:
    global bonus_steps
    remove_bonus()
    bonus_steps = BONUS_FIELD_WIDTHS * field.cols


def remove_bonus() -> None:
    global bonus, bonus_steps
    if field.cells[bonus] >= BONUS:
        field.put(bonus, EMPTY)
    bonus = OUTSIDE
    bonus_steps = 0


def age_bonus() -> None:
    """Count a step against the bonus."""
    global bonus_steps
    bonus_steps -= 1
    if not bonus_steps:
        remove_bonus()


def take_bonus() -> int:
    """Returns what it is worth by now: from BEST_BONUS down to 1."""
    worth = 1 + BEST_BONUS * (bonus_steps - 1) // (BONUS_FIELD_WIDTHS * field.cols)
    remove_bonus()
    return worth
