"""Plays Snake on the shim, and reaches into it to set a scene."""

import pytest

from host_shim import Screen
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface
from painter import drawn_from_scratch
from snake import features
from snake.world.field import APPLE, BONUS, EMPTY, IS_WRECK, LARGE, NOWHERE, SEGMENT, STRIDE
from support import ROOT

TITLE, START, READY, PLAY, PAUSE, RESUME, OVER = range(7)
CLASSIC, WRAP, MAZES = 0, 1, (2, 3, 4)
SOLO, DUEL, TWO_PLAYERS = range(3)
MOVES = {"DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1)}
BY_LETTER = {name[0]: name for name in MOVES}
MODULES = {
    path.stem: ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in ROOT.glob("snake/**/*.py")
}


def needs(feature):
    return pytest.mark.skipif(not getattr(features, feature), reason=f"{feature} is False")


def point(cell):
    return None if cell == NOWHERE else divmod(cell, STRIDE)[::-1]


def cell_at(x, y):
    return y * STRIDE + x


class Snake:
    """One of the game's two snakes, in points and names. `own` is the game's own object."""

    def __init__(self, game, name):
        self._game, self.own = game, game[f"snake.{name}"]
        self.number = int(name == "second")

    head = property(lambda self: point(self.own.head))
    heading = property(lambda self: [*MOVES, None][self.own.heading])
    is_wreck = property(lambda self: self._game["field.cells"][self.own.head] & IS_WRECK > 0)

    def move_in_slot(self, slot):
        return list(MOVES)[self._game["snake.ring"][slot % 1140 // 4] >> slot % 4 * 2 & 3]

    @property
    def moves(self):
        """The moves that the ring buffer holds, from tail to head."""
        slots = range(
            0, (self.own.head_slot - self.own.tail_slot) % 1140, self._game["snake.sharers"]
        )
        return [self.move_in_slot(self.own.tail_slot + slot) for slot in slots]

    @property
    def path(self):
        (cols, rows), path = self._game.size, [point(self.own.tail)]
        for dx, dy in map(MOVES.get, self.moves):
            path.append(((path[-1][0] + dx) % cols, (path[-1][1] + dy) % rows))
        return path

    def coil_at(self, x, y, length=4, heading=None):
        """Move a snake that is still on one cell."""
        self._game["field.put"](self.own.head, EMPTY)
        self.own.hatch(cell_at(x, y), [*MOVES, None].index(heading), self.number)
        self.own.coiled = length - 1


class Game:
    def __init__(self, console):
        self.console, self.press, self.advance = console, console.press, console.advance
        console.advance()
        self.first, self.second = Snake(self, "first"), Snake(self, "second")

    def _home_of(self, name):
        module, variable = name.split(".")
        return self.console.module(MODULES[module]), variable

    def __getitem__(self, name):
        return getattr(*self._home_of(name))

    def __setitem__(self, name, value):
        setattr(*self._home_of(name), value)

    # -- looking

    screen = property(lambda self: self.console.screen)
    state = property(lambda self: self["game.state"])
    score = property(lambda self: self["rules.score"])
    size = property(lambda self: (self["field.cols"], self["field.rows"]))
    head = property(lambda self: self.first.head)
    path = property(lambda self: self.first.path)
    apple = property(lambda self: point(self["food.apple"]))
    bonus = property(lambda self: point(self["food.bonus"]))
    mode_numbers = property(lambda self: [number for number, _ in self["menu.MODES"]])
    snakes = property(lambda self: [self.first, self.second][: len(self["referee.playing"])])

    @property
    def chosen(self):
        """The mode by its number, the speed and the size."""
        mode = self.mode_numbers[self["menu.mode_place"]]
        return [mode, self["menu.speed"], int(self["menu.size"] == LARGE)]

    def cells(self, *things):
        (cols, rows), held = self.size, bytes(self["field.cells"])
        points = ((x, y) for x in range(cols) for y in range(rows))
        return {(x, y) for x, y in points if min(held[y * STRIDE + x], SEGMENT) in things}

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
        """Wait until the banner has gone, and one frame more."""
        self.wait_until(self["banner.is_gone"])
        self.advance()
        return self

    def wait_until(self, is_there, most_frames=1000):
        began = self.console.frames
        while not is_there():
            assert self.console.frames - began < most_frames, "the game never gets there"
            self.advance()

    # -- playing

    def choose(self, mode=CLASSIC, speed=0, large=False, opponent=SOLO):
        """Make this choice on a fresh title. `mode` is its number, not its place there."""
        if opponent and not features.DUEL:
            pytest.skip("DUEL is False")
        for _ in range(opponent):
            self.press("MENU")
        for times in (self.mode_numbers.index(mode), speed, int(large)):
            for _ in range(times):
                self.press("RIGHT")
            self.press("DOWN")
        return self

    def start(self, **choice):
        """Start a round, and stop in READY."""
        if choice:
            self.choose(**choice)
        self.press("A")
        self.advance()
        return self

    def set_off(self, direction):
        """Set two snakes off, and stop in the last frame before they move."""
        self.press(direction)
        self.wait_until(lambda: self.state == PLAY)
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
        """Take steps, such as "RRDL". Returns the frames that each step took."""
        return [self.step(self._turn_to(BY_LETTER[letter])) for letter in letters]

    def _turn_to(self, direction):
        return None if direction == self.first.heading else direction

    def eat(self, letters):
        """Walk, with an apple waiting on every cell."""
        frames = []
        for letter in letters:
            (dx, dy), (x, y), (cols, rows) = MOVES[BY_LETTER[letter]], self.head, self.size
            self.put_apple((x + dx) % cols, (y + dy) % rows)
            frames += self.walk(letter)
        return frames

    def crash(self):
        self.wait_until(lambda: self.state == OVER)
        return self

    def crash_to_panel(self):
        self.crash().advance(12)
        return self

    # -- setting a scene

    def _move_food(self, name, thing, x, y):
        if self[name] != NOWHERE:
            self["field.put"](self[name], EMPTY)
        self[name] = cell_at(x, y)
        self["field.put"](self[name], thing)
        self["slow_jobs.expect_some"]()
        return self

    def put_apple(self, x, y):
        if self.bonus == (x, y):
            self.remove_bonus()
        self["rival.head_for"](cell_at(x, y))
        return self._move_food("food.apple", APPLE, x, y)

    def put_bonus(self, x, y):
        return self._move_food("food.bonus", BONUS, x, y)

    def remove_bonus(self):
        self["food.age_bonus"](True)

    def set_score(self, score):
        self["rules.score"] = score
        for label in self["labels.ALL"]:
            label.renew()
        self["slow_jobs.expect_some"]()

    def coil_at(self, x, y, length=4):
        """In READY: move the snake, and the apple out of its way."""
        self.put_apple(self.size[0] - 1, self.size[1] - 2)
        self.first.coil_at(x, y, length)
        self.advance()
        return self
