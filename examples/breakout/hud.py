"""The words and numbers around the game."""

from gamebuino_meta import color, display

# Width, height, then a byte for each row.
HEART = bytes([
    8, 5,
    0b01101100,
    0b11111110,
    0b01111100,
    0b00111000,
    0b00010000,
])  # fmt: skip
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
        display.drawBitmap(72 - 8 * life, 1, HEART)


def show_banner(text: str) -> None:
    """One centred line under the wall. An empty one wipes it."""
    display.setColor(color.BLACK)
    display.fillRect(0, BANNER_TOP, 80, 6)
    display.setColor(color.BEIGE)
    display.print(40 - 2 * len(text), BANNER_TOP, text)
