"""The bricks. Each is drawn once, and again only when it is hit."""

from gamebuino_meta import display

from levels import COLORS, CRACKED, GAP, HARD

COLUMNS = 10
BRICK_WIDTH = 8
BRICK_HEIGHT = 4
TOP = 14


class Wall:
    def __init__(self, level: str) -> None:
        self.bricks = list(level)
        self.standing = len(level) - level.count(GAP)
        self.undrawn = len(level)

    def draw_a_row(self) -> None:
        """Draw the lowest row that is not drawn yet. A whole wall would take two frames' time."""
        for index in range(max(self.undrawn - COLUMNS, 0), self.undrawn):
            self.draw(index)
            self.undrawn -= 1

    def hit(self, x: int, y: int) -> str:
        """Damage the brick at this pixel. Returns what it was, or "" if there was none."""
        index = (y - TOP) // BRICK_HEIGHT * COLUMNS + x // BRICK_WIDTH
        if not (0 <= index < len(self.bricks) and 0 <= x < 80) or self.bricks[index] == GAP:
            return ""
        brick = self.bricks[index]
        if brick == HARD:
            self.bricks[index] = CRACKED
        else:
            self.bricks[index] = GAP
            self.standing -= 1
        self.draw(index)
        return brick

    def draw(self, index: int) -> None:
        x = index % COLUMNS * BRICK_WIDTH
        y = index // COLUMNS * BRICK_HEIGHT + TOP
        display.setColor(COLORS[self.bricks[index]])
        display.fillRect(x, y, BRICK_WIDTH - 1, BRICK_HEIGHT - 1)
