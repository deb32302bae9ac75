"""The apple, and the bonus that runs out."""

from snake import field
from snake.field import APPLE, BONUS, NOWHERE

BONUS_FIELD_WIDTHS = 2  # it lasts this far: enough for the longest way through any maze
BEST_BONUS = 10

apple = bonus = NOWHERE  # cells; NOWHERE when there is none
bonus_steps = 0  # until it goes; with no bonus on the field, one is due


def reset() -> None:
    global apple, bonus, bonus_steps
    apple = bonus = NOWHERE
    bonus_steps = 0


def is_due() -> bool:
    return apple == NOWHERE or (bonus_steps > 0 and bonus == NOWHERE)


def restock() -> None:
    """Put out what is due. One thing a call, as the search takes a third of a frame."""
    global apple, bonus
    if apple == NOWHERE:
        if not sum(field.free_in_row):
            remove_bonus()  # it sits on the last cell
        apple = field.drop(APPLE)
    else:
        bonus = field.drop(BONUS)


def take_apple() -> None:
    global apple
    apple = NOWHERE


def offer_bonus() -> None:
    global bonus_steps
    remove_bonus()
    bonus_steps = BONUS_FIELD_WIDTHS * field.cols


def remove_bonus() -> None:
    global bonus, bonus_steps
    if bonus != NOWHERE:
        field.clear(bonus)
    bonus = NOWHERE
    bonus_steps = 0


def age_bonus() -> None:
    """Count a step against the bonus."""
    global bonus_steps
    bonus_steps -= 1
    if not bonus_steps:
        remove_bonus()


def bonus_worth() -> int:
    """From BEST_BONUS down to 1."""
    return 1 + BEST_BONUS * (bonus_steps - 1) // (BONUS_FIELD_WIDTHS * field.cols)
