"""The apple, and the bonus that runs out."""

from snake import features
from snake.world import field
from snake.world.field import APPLE, BONUS, EMPTY, NOWHERE

BONUS_FIELD_WIDTHS = 2  # it lasts while you move this far, which is enough for any maze
BEST_BONUS = 10  # its points when it is new

apple = bonus = NOWHERE  # their cells, or NOWHERE
bonus_steps = 0  # how many steps the bonus has left; they start once it is on the field


def reset() -> None:
    global apple, bonus, bonus_steps
    apple = bonus = NOWHERE
    bonus_steps = 0


def is_due() -> bool:
    """Whether an apple or a bonus is waiting to be put out."""
    return apple == NOWHERE or (features.BONUS and bonus_steps > 0 and bonus == NOWHERE)


def restock() -> None:
    """Put out the apple, or else the bonus. Finding one free cell takes a third of a frame."""
    global apple, bonus, bonus_steps
    cell = field.drop(APPLE if apple == NOWHERE else BONUS)
    if features.BONUS and apple != NOWHERE:
        bonus = cell
    elif features.BONUS and cell == NOWHERE and bonus != NOWHERE:
        # The bonus lies on the last free cell, so it gives way to the apple.
        apple = bonus
        field.put(apple, APPLE)
        bonus = NOWHERE
        bonus_steps = 0
    else:
        apple = cell


def try_apple(cell: int) -> None:
    """Put the apple on this cell, if it is free."""
    global apple
    if not field.cells[cell]:
        apple = cell
        field.put(cell, APPLE)


def take_apple() -> None:
    global apple
    apple = NOWHERE


def offer_bonus() -> None:
    global bonus_steps
    bonus_steps = BONUS_FIELD_WIDTHS * field.cols


def age_bonus(is_over: bool) -> None:
    """Count a step against the bonus. It goes after its last one, or at once if it is over."""
    global bonus, bonus_steps
    if bonus != NOWHERE:
        bonus_steps = 0 if is_over else bonus_steps - 1
        if not bonus_steps:
            field.put(bonus, EMPTY)
            bonus = NOWHERE


def bonus_worth() -> int:
    """Return the bonus's points: from BEST_BONUS down to 1, or 0 when there is none."""
    return 1 + BEST_BONUS * (bonus_steps - 1) // (BONUS_FIELD_WIDTHS * field.cols)
