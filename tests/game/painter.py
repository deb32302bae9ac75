"""What the screen must show in a round, drawn from the snakes' paths and not from the field."""

from itertools import pairwise

from host_shim import Screen
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface
from snake import palette, words
from snake.world.field import IS_TAIL, MAZE, SEGMENT, WALL
from snake.world.rules import FRIEND, RIVAL

CORNERS = [(0, 0), (3, 0), (0, 3), (3, 3)]
MIDDLE = [(1, 1)]
HEAD = ["o*.", "###", "o*."]
TAIL = ["...", "###", "..."]
BACKWARDS = {"LEFT": "RIGHT", "RIGHT": "LEFT", "UP": "DOWN", "DOWN": "UP"}
COLORS = [
    (palette.BODY, palette.SHADOW, palette.HEAD),
    (palette.SECOND_BODY, palette.SECOND_SHADOW, palette.SECOND_HEAD),
]


def drawn_from_scratch(game):
    painter = Painter(game)
    painter.ground()
    for snake in game.snakes:
        painter.snake(snake)
    painter.food()
    painter.pips()
    painter.score()
    return Screen(painter.surface.pixels)


class Painter:
    def __init__(self, game):
        self.game, self.surface = game, Surface(80, 64, Pen())
        self.size = game["field.size"]
        self.is_large = self.size == 4
        self.side = 3 if self.is_large else 2  # of the bonus

    def box(self, cell, color, width, height, left=0, top=0):
        x, y = 2 + cell[0] * self.size + left, 2 + cell[1] * self.size + top
        self.surface.set_color(color)
        self.surface.fill_rect(x, y, width, height)

    def dots(self, cell, color, points):
        for x, y in points:
            self.box(cell, color, 1, 1, x, y)

    def ground(self):
        self.surface.fill(palette.OPEN_EDGE if self.game["field.wraps"] else palette.WALL)
        self.box((0, 0), palette.BACKGROUND, 78, 62, -1, -1)
        for x, y in self.game.cells(*range(WALL + 1, SEGMENT)):  # a pupil's own, however they look
            self.box(
                (x, y), self.game.screen[2 + x * self.size, 2 + y * self.size], self.size, self.size
            )
        for cell in self.game.cells(MAZE, WALL):
            self.box(cell, palette.WALL, self.size, self.size)

    def snake(self, snake):
        body, shadow, head = COLORS[snake.own.number]
        size, path, moves = self.size, snake.path, snake.moves
        for cell in path:
            self.box(cell, palette.BACKGROUND if self.is_large else shadow, size, size)
            self.box(cell, body, size - 1, size - 1)
        for (before, after), move in zip(pairwise(path), moves, strict=True):
            self.bridge(before if move in ("RIGHT", "DOWN") else after, move, body)
        if self.is_large:
            for cell in path:
                self.dots(cell, shadow, MIDDLE)
            if moves:
                self.figure(path[0], TAIL, BACKWARDS[moves[0]], {"#": body})
        elif not self.game["field.cells"][snake.own.tail] & IS_TAIL:
            # A small tail is not painted again, so it still points at the cell that it has left.
            move = snake.move_in_slot(snake.own.tail_slot - self.game["snake.sharers"])
            if move in ("LEFT", "UP"):
                self.bridge(path[0], move, body)
        if not self.is_large:
            self.box(path[-1], palette.CRASH if snake.is_wreck else head, 2, 2)
            return
        way = moves[-1] if moves else ["DOWN", "LEFT"][snake.own.number]
        eyes = palette.SECOND_EYES if snake.own.number else palette.HEAD
        if snake.is_wreck:
            body = eyes = palette.CRASH
        self.figure(path[-1], HEAD, way, {"#": body, "o": eyes, "*": palette.PUPIL})

    def figure(self, cell, rows, way, colors):
        """`rows` point to the right. Turned left or up, they start from the far side."""
        self.box(cell, palette.BACKGROUND, 4, 4)
        for across, row in enumerate(rows):
            for along, sign in enumerate(row):
                along = 3 - along if way in ("LEFT", "UP") else along
                point = (along, across) if way in ("LEFT", "RIGHT") else (across, along)
                self.dots(cell, colors.get(sign, palette.BACKGROUND), [point])

    def bridge(self, cell, move, color):
        """Over the gap to the right of the cell, or below it."""
        if move in ("LEFT", "RIGHT"):
            self.box(cell, color, self.size, self.size - 1)
        else:
            self.box(cell, color, self.size - 1, self.size)

    def food(self):
        apple, bonus, side = self.game.apple, self.game.bonus, self.side
        if apple:
            self.box(apple, palette.APPLE, self.size, self.size)
            if self.is_large:
                self.dots(apple, palette.BACKGROUND, CORNERS)
                self.dots(apple, palette.SHINE, MIDDLE)
        if bonus:
            self.box(bonus, palette.BONUS_SHADOW, side, side)
            stroke = [(side - 1 - n if self.game["tiles.slant"] else n, n) for n in range(side)]
            self.dots(bonus, palette.BONUS, stroke)

    def pips(self):
        lit = self.game["view.drawn_pips"]
        if self.game["rules.opponent"] == RIVAL:
            for pip in range(5 if lit >= 0 else 0):
                color = palette.SECOND_EYES if pip < lit else palette.SECOND_SHADOW
                self.box((0, 0), color, 7, 2, 19 + 8 * pip, -2)
        else:
            for pip in range(lit):
                self.box((0, 0), palette.BONUS, 3, 1, 19 + 4 * pip, -1)

    def score(self):
        game = self.game
        if game["rules.opponent"] == FRIEND:
            return
        label = words.AUTOPILOT if game["game.is_demo"] else str(game.score)
        width = 16 if game["game.is_demo"] or game.score > 99 else 8
        things = [cell for snake in game.snakes for cell in snake.path]
        things += filter(None, [game.apple, game.bonus])
        things += game.cells(*range(WALL, SEGMENT))
        has_room = not any(x * self.size < width and y * self.size < 6 for x, y in things)
        # A busy frame leaves the score to the next.
        if has_room and (game["corner.end"] or game["slow_jobs.has_time"]):
            self.surface.pen = Pen(palette.SCORE, 3, 3)
            text.write(self.surface, label.encode())
