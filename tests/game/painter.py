"""What the screen must show in a round, drawn from the snakes' paths and not from the field.

What waits for a frame with time to spare is left as the screen has it, until its turn has come.
"""

from itertools import pairwise, product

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
STAR = ["..#..", "..#..", "#####", ".###.", ".#.#."]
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
    painter.bar()
    painter.labels()
    return Screen(painter.surface.pixels)


class Painter:
    def __init__(self, game):
        self.game, self.surface = game, Surface(80, 64, Pen())
        self.size = game["field.size"]
        self.has_won_duel = game["rules.opponent"] == RIVAL and game.score >= game["stars.points"]
        self.is_large = self.size == 4

    def box(self, cell, color, width, height, left=0, top=0):
        x, y = 2 + cell[0] * self.size + left, 2 + cell[1] * self.size + top
        self.surface.set_color(color)
        self.surface.fill_rect(x, y, width, height)

    def dots(self, cell, color, points):
        for x, y in points:
            self.box(cell, color, 1, 1, x, y)

    def ground(self):
        self.surface.fill(palette.OPEN_EDGE if self.game["field.wrap_cols"] else palette.WALL)
        if self.has_won_duel:
            self.surface.fill(palette.STAR)
        self.box((0, 0), palette.BACKGROUND, 78, 62, -1, -1)
        for x, y in self.game.cells(*range(WALL + 1, SEGMENT)):  # a pupil's own, however they look
            self.box(
                (x, y), self.game.screen[2 + x * self.size, 2 + y * self.size], self.size, self.size
            )
        for cell in self.game.cells(MAZE, WALL):
            self.box(cell, palette.WALL, self.size, self.size)

    def snake(self, snake):
        body, shadow, head = COLORS[snake.number]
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
        way = moves[-1] if moves else ["DOWN", "LEFT"][snake.number]
        eyes = palette.SECOND_EYES if snake.number else palette.HEAD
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
        twinkle = palette.BONUS if self.game["food.bonus_steps"] & 2 else palette.BONUS_SHADOW
        for cell, color in ((self.game.apple, palette.APPLE), (self.game.bonus, twinkle)):
            if cell:
                self.box(cell, color, self.size, self.size)
            if cell and self.is_large:
                self.dots(cell, palette.BACKGROUND, CORNERS)
                self.dots(cell, palette.SHINE, MIDDLE)
        if self.game.bonus and not self.game["slow_jobs.has_time"]:
            self.as_on_screen(*(2 + n * self.size for n in self.game.bonus), self.size, self.size)

    def as_on_screen(self, left, top, width, height):
        screen = self.game.screen
        for x, y in product(range(left, left + width), range(top, top + height)):
            self.surface.pixel(x, y, screen[x, y])

    def is_waiting(self):
        return not self.game["slow_jobs.has_time"] or self.game["slow_jobs.is_mashed"]()

    def pips(self):
        game = self.game
        if game["rules.opponent"] == FRIEND:
            return
        is_duel = game["rules.opponent"] == RIVAL
        lit = game.second.own.apples if is_duel else game["food.bonus_worth"]()
        if self.is_waiting() and game["edges.drawn_pips"] != lit:
            self.as_on_screen(21, 0, 40, 2)
        elif is_duel:
            for pip in range(5):
                color = palette.SECOND_EYES if pip < lit else palette.DEEP_BLUE
                self.box((0, 0), color, 7, 2, 19 + 8 * pip, -2)
        else:
            for pip in range(lit):
                self.box((0, 0), palette.BONUS, 3, 1, 19 + 4 * pip, -1)

    def bar(self):
        game = self.game
        if game["rules.opponent"] == FRIEND or game["game.is_demo"]:
            return
        if self.is_waiting() and game["edges.drawn_score"] != game.score:
            self.as_on_screen(0, 62, 80, 2)
            return
        earned, rest = divmod(game.score, game["stars.points"])
        for star in range(3):
            left = 1 + 25 * star
            self.box((0, 0), palette.STAR if star < earned else palette.NO_STAR, 24, 2, left, 60)
            if star == earned:
                self.box((0, 0), palette.NEAR_STAR, 24 * rest // game["stars.points"], 2, left, 60)

    def labels(self):
        game = self.game
        if game["rules.opponent"] == FRIEND:
            return
        things = [cell for snake in game.snakes for cell in snake.path]
        things += filter(None, [game.apple, game.bonus])
        things += game.cells(MAZE, *range(WALL, SEGMENT))
        taken = [2 + x * self.size for x, y in things if y * self.size < 6]
        for label in game["labels.ALL"]:
            if any(label.left <= x < label.right for x in taken):
                continue
            if label is game["labels.score"] and not (label.needs_drawing and self.is_waiting()):
                self.score()
            elif label is game["labels.news"] and not (label.needs_drawing and self.is_waiting()):
                self.news()
            else:
                self.as_on_screen(label.left, 2, label.right - label.left, 6)

    def write(self, x, words, color):
        self.surface.pen = Pen(color, x, 3)
        text.write(self.surface, words.encode())

    def score(self):
        if self.game["view.cut_off_frames"]:
            self.write(3, "+5", palette.STAR)
        else:
            self.write(3, str(self.game.score), palette.SCORE)

    def news(self):
        if self.game["game.is_demo"]:
            self.write(41 - 2 * len(words.AUTOPILOT), words.AUTOPILOT, palette.SCORE)
        elif self.has_won_duel:
            self.write(41 - 2 * len(words.YOU_WIN), words.YOU_WIN, palette.STAR)
        else:
            for star, x, y in product(range(3), range(5), range(5)):
                is_earned = self.game.score >= (star + 1) * self.game["stars.points"]
                if STAR[y][x] == "#":
                    color = palette.STAR if is_earned else palette.NO_STAR
                    self.surface.pixel(32 + 6 * star + x, 3 + y, color)
