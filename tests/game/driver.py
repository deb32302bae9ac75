"""Plays Snake on the shim, and reaches into it to set a scene."""

from host_shim import Screen
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface
from snake import palette
from snake.field import APPLE, BODY, EMPTY, HEAD, OUTSIDE, WALL

TITLE, START, READY, PLAY, PAUSE, RESUME, OVER = range(7)
CLASSIC, WRAP, MAZES = 0, 1, (2, 3, 4)
MOVES = {"DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1)}
BY_LETTER = {name[0]: name for name in MOVES}


class Game:
    def __init__(self, console, short_names):
        self.console, self._short_names = console, short_names
        self.press, self.advance = console.press, console.advance
        console.advance()

    def _home_of(self, name):
        if self._short_names:
            return self.console.module("snake"), self._short_names[f"snake.{name}"]
        module, variable = name.split(".")
        return self.console.module(f"snake.{module}"), variable

    def __getitem__(self, name):
        return getattr(*self._home_of(name))

    def __setitem__(self, name, value):
        setattr(*self._home_of(name), value)

    # -- looking

    screen = property(lambda self: self.console.screen)
    state = property(lambda self: self["game.state"])
    score = property(lambda self: self["rules.score"])
    size = property(lambda self: (self["field.cols"], self["field.rows"]))
    head = property(lambda self: self._point(self["body.head"]))
    apple = property(lambda self: self._point(self["food.apple"]))
    bonus = property(lambda self: self._point(self["food.bonus"]))

    def _point(self, cell):
        return None if cell == OUTSIDE else divmod(cell, self["field.cols"])[::-1]

    def cells(self, *things):
        cols, rows = self.size
        held = self["field.cells"][: cols * rows]
        return {(cell % cols, cell // cols) for cell, thing in enumerate(held) if thing in things}

    def shows(self, words):
        """Whether this text is somewhere on the screen, in one colour and with nothing added."""
        sheet = Surface(80, 64, Pen())
        text.write(sheet, words.encode())
        ink = set(Screen(sheet.pixels).find(0xFFFF))
        box = [(x, y) for x in range(4 * len(words) - 1) for y in range(5)]
        screen, first = self.screen, min(ink)
        return any(
            all(
                (screen[left + x, top + y] == screen[left + first[0], top + first[1]])
                == ((x, y) in ink)
                for x, y in box
            )
            for left in range(82 - 4 * len(words))
            for top in range(59)
        )

    def drawn_from_scratch(self):
        """What the screen must show in a round, given the field."""
        size, surface = self["field.size"], Surface(80, 64, Pen())
        surface.fill(palette.OPEN_EDGE if self["field.wraps"] else 0xED40)
        surface.set_color(0x69C0)
        surface.fill_rect(1, 1, 78, 62)

        def paint(thing, color, side=3 if size == 4 else 2):
            surface.set_color(color)
            for x, y in self.cells(thing):
                surface.fill_rect(2 + x * size, 2 + y * size, side, side)

        paint(WALL, palette.MAZE, size)
        paint(BODY, 0xFD40)
        for x, words in ((3, str(self.score)), (62, self["view.caption"])):
            surface.pen = Pen(palette.SCORE, x, 3)
            text.write(surface, words.encode())
        for thing, color in enumerate((0xFFFF, 0x07F0, palette.BONUS, palette.BONUS_DIMMED), HEAD):
            paint(thing, color)
        return Screen(surface.pixels)

    # -- playing

    def choose(self, mode=CLASSIC, speed=0, large=False):
        """On a fresh title screen."""
        for times in (mode, speed, int(large)):
            for _ in range(times):
                self.press("RIGHT")
            self.press("DOWN")
        return self

    def start(self, **choice):
        """To READY."""
        if choice:
            self.choose(**choice)
        self.press("A")
        self.advance()
        return self

    def step(self, direction=None):
        """Tap, and wait for the head to move or crash. Returns how many frames that took."""
        before, began = self.head, self.console.frames
        if direction:
            self.press(direction)
        while self.head == before and self.state != OVER:
            assert self.console.frames - began < 20, "the snake does not move"
            self.advance()
        return self.console.frames - began

    def walk(self, letters):
        """Such as "RRDL". Returns the frames that each step took."""
        return [self.step(self._turn_to(BY_LETTER[letter])) for letter in letters]

    def _turn_to(self, direction):
        return None if list(MOVES).index(direction) == self["turns.heading"] else direction

    def eat(self, letters):
        """Walk, with an apple waiting on every cell."""
        frames = []
        for letter in letters:
            (dx, dy), (x, y), (cols, rows) = MOVES[BY_LETTER[letter]], self.head, self.size
            self.put_apple((x + dx) % cols, (y + dy) % rows)
            frames += self.walk(letter)
        return frames

    def crash(self):
        while self.state != OVER:
            self.advance()
        return self

    # -- setting a scene

    def _put(self, cell, thing):
        self["field.put"](cell, thing)
        self["view.paint"](cell)

    def put_apple(self, x, y):
        if self.apple:
            self._put(self["food.apple"], EMPTY)
        if self.bonus == (x, y):
            self["food.remove_bonus"]()
        self["food.apple"] = y * self.size[0] + x
        self._put(self["food.apple"], APPLE)
        return self

    def coil_at(self, x, y, length=4):
        """In READY: move the snake, and the apple out of its way."""
        self.put_apple(self.size[0] - 1, self.size[1] - 2)
        self._put(self["body.head"], EMPTY)
        self["body.head"] = self["body.tail"] = y * self.size[0] + x
        self["body.coiled"] = length - 1
        self._put(self["body.head"], HEAD)
        self.advance()
        return self
