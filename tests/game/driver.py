"""Plays Snake on the shim, and reaches into it to set a scene."""

from host_shim import Screen
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface
from painter import drawn_from_scratch
from snake.field import APPLE, BONUS, NOWHERE, SEGMENT

TITLE, START, READY, PLAY, PAUSE, RESUME, OVER = range(7)
CLASSIC, WRAP, MAZES = 0, 1, (2, 3, 4)
MOVES = {"DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1)}
BY_LETTER = {name[0]: name for name in MOVES}


class Game:
    def __init__(self, console):
        self.console, self.press, self.advance = console, console.press, console.advance
        console.advance()

    def _home_of(self, name):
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
        return None if cell == NOWHERE else divmod(cell, self["field.stride"])[::-1]

    def _cell(self, x, y):
        return y * self["field.stride"] + x

    def cells(self, *things):
        (cols, rows), stride, held = self.size, self["field.stride"], bytes(self["field.cells"])
        points = ((x, y) for x in range(cols) for y in range(rows))
        return {(x, y) for x, y in points if min(held[y * stride + x], SEGMENT) in things}

    def _moves(self):
        ring, first = self["body.ring"], self["body.tail_slot"]
        slots = ((first + n) % 1140 for n in range((self["body.head_slot"] - first) % 1140))
        return [list(MOVES)[ring[slot // 4] >> slot % 4 * 2 & 3] for slot in slots]

    last_move = property(lambda self: [None, *self._moves()][-1])

    @property
    def path(self):
        """From tail to head, by the ring buffer."""
        (cols, rows), path = self.size, [self._point(self["body.tail"])]
        for dx, dy in map(MOVES.get, self._moves()):
            path.append(((path[-1][0] + dx) % cols, (path[-1][1] + dy) % rows))
        return path

    def shows(self, words):
        """Whether this text is somewhere on the screen, in one colour and with nothing added."""
        sheet, words = Surface(80, 64, Pen()), words.strip()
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
        return drawn_from_scratch(self)

    def settle(self):
        """Until the banner has gone, and the frame after."""
        while not self["banner.is_gone"]():
            self.advance()
        self.advance()
        return self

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

    def crash_to_panel(self):
        self.crash().advance(12)
        return self

    # -- setting a scene

    def _move_food(self, name, thing, x, y):
        if (old := self[name]) != NOWHERE:
            self["field.clear"](old)
            self["tiles.paint"](old)
            self[name.replace("food.", "view.drawn_")] = NOWHERE
        self[name] = self._cell(x, y)
        self["field.put"](self[name], thing)
        return self

    def put_apple(self, x, y):
        if self.bonus == (x, y):
            self["food.remove_bonus"]()
        return self._move_food("food.apple", APPLE, x, y)

    def put_bonus(self, x, y):
        return self._move_food("food.bonus", BONUS, x, y)

    def coil_at(self, x, y, length=4):
        """In READY: move the snake, and the apple out of its way."""
        self.put_apple(self.size[0] - 1, self.size[1] - 2)
        self["field.clear"](self["body.head"])
        self["body.head"] = self["body.tail"] = self._cell(x, y)
        self["body.coiled"] = length - 1
        self["field.put"](self["body.head"], SEGMENT)
        self.advance()
        return self
