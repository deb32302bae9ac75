"""The words and numbers around the game."""

from gamebuino_meta import color, display

import sprites

BANNER_TOP = 44


def show_status(score: int, best: int, lives: int) -> None:
    display.setColor(color.DARKBLUE)
    display.fillRect(0, 0, 80, 7)
    display.setColor(color.YELLOW)
    display.print(1, 1, score)
    display.setColor(color.LIGHTBLUE)
    display.print(22, 1, "BEST ")
    display.print(best)
    display.setColor(color.RED)
    for life in range(lives):
        display.drawBitmap(72 - 8 * life, 1, sprites.HEART)


def show_banner(text: str) -> None:
    """Show one centred line under the wall. An empty text wipes it."""
    display.setColor(color.BLACK)
    display.fillRect(0, BANNER_TOP, 80, 6)
    display.setColor(color.BEIGE)
    display.print(40 - 2 * len(text), BANNER_TOP, text)
