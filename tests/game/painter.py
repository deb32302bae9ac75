"""What the screen must show in a round, drawn from the snake's path and not from the field."""

from itertools import pairwise

from host_shim import Screen
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface
from snake import palette, words
from snake.field import WALL

PLUS = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]
EYES = {
    "DOWN": [(0, 2), (2, 2)], "LEFT": [(0, 0), (0, 2)], "RIGHT": [(2, 0), (2, 2)],
    "UP": [(0, 0), (2, 0)], None: [(1, 1)],
}  # fmt: skip


def drawn_from_scratch(game):
    size, (cols, rows), path = game["field.size"], game.size, game.path
    side, is_large = (3, True) if size == 4 else (2, False)
    surface = Surface(80, 64, Pen())

    def box(cell, color, width, height, left=0, top=0):
        surface.set_color(color)
        surface.fill_rect(2 + cell[0] * size + left, 2 + cell[1] * size + top, width, height)

    def dots(cell, color, points):
        for x, y in points:
            box(cell, color, 1, 1, x, y)

    surface.fill(palette.OPEN_EDGE if game["field.wraps"] else palette.WALL)
    box((0, 0), palette.BACKGROUND, 78, 62, -1, -1)
    for pip in range(game["view.drawn_worth"]):
        box((0, 0), palette.BONUS, 3, 1, 19 + 4 * pip, -1)
    for cell in game.cells(WALL):
        box(cell, palette.MAZE, size, size)
    for cell in path:
        box(cell, palette.BACKGROUND if is_large else palette.SHADOW, size, size)
        box(cell, palette.BODY, size - 1, size - 1)
    for pair in pairwise(path):
        for first, second in (pair, pair[::-1]):
            if second == ((first[0] + 1) % cols, first[1]):
                box(first, palette.BODY, size, size - 1)
            if second == (first[0], (first[1] + 1) % rows):
                box(first, palette.BODY, size - 1, size)
    box(game.head, palette.HEAD, side, side)
    dots(game.head, palette.EYE, EYES[game.last_move] if is_large else [])
    if game.apple and is_large:
        dots(game.apple, palette.APPLE, PLUS)
    elif game.apple:
        box(game.apple, palette.APPLE, side, side)
    if game.bonus:
        box(game.bonus, palette.BONUS_SHADOW, side, side)
        stroke = [(side - 1 - n if game["tiles.slant"] else n, n) for n in range(side)]
        dots(game.bonus, palette.BONUS, stroke)

    label = words.AUTOPILOT if game["game.is_demo"] else str(game.score)
    width = 16 if game["game.is_demo"] or game.score > 99 else 8
    things = filter(None, [*path, game.apple, game.bonus])
    has_room = not any(x * size < width and y * size < 6 for x, y in things)
    # A frame that searched for a free cell leaves the score to the next.
    if has_room and (game["corner.right"] or not game["game.has_searched"]):
        surface.pen = Pen(palette.SCORE, 3, 3)
        text.write(surface, label.encode())
    return Screen(surface.pixels)
