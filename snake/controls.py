"""Reads the buttons, and steers the snakes with them.

The console numbers its buttons from 0 to 7: DOWN, LEFT, RIGHT, UP, A, B, MENU, HOME.
"""

from gamebuino_meta import buttons

from snake import features
from snake.world import rules
from snake.world.snake import first, second

BUTTON_COUNT = 8


def is_arrow(button: int) -> bool:
    return button <= buttons.UP


def is_a_or_b(button: int) -> bool:
    return button == buttons.A or button == buttons.B


def is_menu_or_home(button: int) -> bool:
    return button >= buttons.MENU


def is_any_pressed() -> bool:
    """Whether a button has just gone down. A loop would make every step a fifth slower."""
    pressed = buttons.pressed
    return (
        pressed(buttons.DOWN) or pressed(buttons.LEFT) or pressed(buttons.RIGHT)
        or pressed(buttons.UP) or pressed(buttons.A) or pressed(buttons.B)
        or pressed(buttons.MENU) or pressed(buttons.HOME)
    )  # fmt: skip


def is_hurrying() -> bool:
    """Whether A is held for twice the pace. With two players, A steers instead."""
    return rules.opponent != rules.FRIEND and buttons.repeat(buttons.A, 0)


def steer(button: int) -> None:
    """Steer the first snake with an arrow, or turn the second left with A and right with B."""
    if features.DUEL and not is_arrow(button):
        snake = second
        direction = second.to_the_side(button == buttons.A)
    else:
        snake = first
        direction = button
    snake.steer(direction)
