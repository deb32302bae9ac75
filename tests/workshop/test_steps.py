"""Each step passes right answers of many kinds, and tells a wrong one what it saw."""

# ruff: noqa: E501 (one answer a line)

import pytest

from gbsnake.workshop.steps import player
from gbsnake.workshop.steps.judge import STEPS, judge
from support import ROOT

WORKSHOP = ROOT / "docs/workshop"
LANGUAGES = sorted(folder.parent.name for folder in WORKSHOP.glob("*/programs"))
NAMES = sorted(path.stem for path in WORKSHOP.glob("en/programs/*.py"))

# Another pupil's way: lists of pairs, other names, and the whole screen drawn in every frame.
REDRAWN = """
from gamebuino_meta import *
import random
begin()
STEP = {step}
WAYS = {{buttons.UP: (0, -1), buttons.DOWN: (0, 1), buttons.LEFT: (-1, 0), buttons.RIGHT: (1, 0)}}

class Worm:
    def __init__(self):
        self.parts = [(6 - i, 7) for i in range(1 if STEP < 4 else 6)]
        self.way, self.points, self.goes, self.food = (1, 0), 0, STEP < 5, (15, 3)

    def crawl(self):
        x, y = self.parts[0][0] + self.way[0], self.parts[0][1] + self.way[1]
        if STEP > 4 and (x in (0, 19) or y in (0, 15) or (x, y) in self.parts):
            return False
        self.parts.insert(0, (x % 20, y % 16))
        if STEP > 5 and (x, y) == self.food:
            self.points += 10
            while self.food in self.parts:
                self.food = (random.randint(1, 18), random.randint(1, 14))
        else:
            self.parts.pop()
        return True

worm, clock, frozen = Worm(), 0, False
while True:
    for key, way in WAYS.items():
        if buttons.repeat(key, 1) and way != (-worm.way[0], -worm.way[1]):
            worm.way, worm.goes = way, True
    if buttons.released(buttons.B):
        frozen = not frozen
    clock += 1
    if clock >= 3 and worm.goes and not frozen:
        clock = 0
        if not worm.crawl():
            worm = Worm()
    display.clear(color.WHITE)
    display.setColor(color.GRAY)
    if STEP > 4:
        display.drawRect(0, 0, 80, 64)
    if STEP > 5:
        display.setColor(color.BLUE)
        display.print(5, 5, worm.points)
        display.setColor(color.ORANGE)
        display.fillCircle(worm.food[0] * 4 + 2, worm.food[1] * 4 + 2, 2)
    for x, y in worm.parts:
        display.setColor(color.PINK if (x, y) == worm.parts[0] else color.BLACK)
        display.fillRect(4 * x, 4 * y, 4, 4)
    waitForUpdate()
"""

FILL = "display.fillRect(x * CELL, y * CELL, CELL, CELL)"
HEAD = "ring_x[head], ring_y[head] = x, y\n"
TICK = "frame % DELAY == 0"
RUB_TAIL = "paint(ring_x[tail], ring_y[tail], GROUND)"
CRASH = "look(x, y) == WALL or look(x, y) == SNAKE"
TO_START = "            state = START\n"
FIELD = "0 < x < COLS - 1 and 1 < y < ROWS - 1"
SCORED = '            score += 1\n            show("SCORE " + str(score))\n'
FRAME = "    frame += 1\n"
SQUARE = "display.fillRect(x, 32, 4, 4)"


def above_the_loop(lines):
    return {"while True:": f"{lines}\nwhile True:"}


def game_over(until):
    waits = f"    if state == 9 and {until}:\n        state = START\n"
    shown = "            display.setColor(color.WHITE)\n            display.print(22, 20, 'GAME OVER')\n"
    return {TO_START: shown + "            state, since = 9, frame\n", FRAME: FRAME + waits}


# For each: the steps that it applies to, and the text to replace in their solutions.
RIGHT = {
    "a light background": ("1234567", {"DARKBLUE": "BEIGE", "LIGHTGREEN": "PURPLE"}),
    "black and white": ("1234567", {"DARKBLUE": "BLACK", "LIGHTGREEN": "WHITE"}),
    "a black snake": ("1234567", {"color.LIGHTGREEN": "0"}),
    "no trail": ("1", {SQUARE: "display.clear(31)\n    " + SQUARE}),
    "a ball": ("1", {SQUARE: "display.fillCircle(x, 20, 6)"}),
    "a word": ("1", {SQUARE: "display.clear()\n    display.print(x, 9, 'SSS')"}),
    "a growing bar": ("1", {SQUARE: "display.fillRect(0, 30, x, 8)"}),
    "a large square": ("1", {SQUARE: "display.fillRect(x, 10, 30, 30)"}),
    "a quick crawl": ("1", {"x += 1": "x += 8"}),
    "a slow crawl": ("1", {"(x, 32": "(x // 10, 32"}),
    "from off the screen": ("1", {"x = 0": "x = -20"}),
    "round and round": ("1", {"x += 1": "x = (x + 9) % 80"}),
    "a rainbow trail": ("1", {"color.LIGHTGREEN": "x * 777 + 9"}),
    "slower": ("234567", {"DELAY = 5": "DELAY = 20"}),
    "faster": ("234567", {"DELAY = 5": "DELAY = 2"}),
    "a step in every frame": ("34567", {"DELAY = 5": "DELAY = 1"}),
    "a lower frame rate": (
        "234567",
        {"DELAY = 5": "DELAY = 1\nfrom gamebuino_meta import setFrameRate\nsetFrameRate(6)"},
    ),
    "a sleep": ("2", {TICK: "not time.sleep(0.2)", "CELL = 4": "import time\nCELL = 4"}),
    "small cells": ("234567", {"CELL = 4": "CELL = 2", "1 < y": "3 < y"}),
    "large cells": ("23457", {"CELL = 4": "CELL = 8", "1 < y": "0 < y"}),
    "cells of five": ("234567", {"CELL = 4": "CELL = 5"}),
    "gaps between cells": ("234567", {"CELL, CELL)": "CELL - 1, CELL - 1)", "begin()": "begin()\ndisplay.clear(color.DARKBLUE)"}),
    "hollow cells": ("234", {FILL: FILL.replace("fill", "draw")}),
    "a chessboard": ("567", {"setColor(ink)": "setColor(0 if ink == GROUND and (x + y) % 2 else ink)"}),
    "a rainbow snake": ("234567", {"setColor(ink)": "setColor(frame % 97 * 601 + 7 if ink == SNAKE else ink)"}),
    "a title": ("234", above_the_loop("display.print(30, 12, 'SNAKE')")),
    "a title in every frame": ("234", {FRAME: FRAME + "    display.setColor(0)\n    display.print(30, 12, 'SNAKE')\n"}),
    "from a corner": ("234", {"COLS // 2, ROWS // 2": "0, 0"}),
    "from the last column": ("234", {"COLS // 2, ROWS // 2": "COLS - 1, 3"}),
    "from elsewhere": ("567", {"COLS // 2, ROWS // 2": "3, 4"}),
    "an if for the edge": ("2", {"x = (x + 1) % COLS": "x += 1\n        if x == COLS:\n            x = 0"}),
    "upwards at first": ("34", {"= 1, 0  #": "= 0, -1  #"}),
    "still at first": ("34", {"= 1, 0  #": "= 0, 0  #"}),
    "no next way": ("34567", {"next_": ""}),
    "held buttons": ("34567", {f"pressed(buttons.{b})": f"repeat(buttons.{b}, 1)" for b in player.BUTTON.values()}),
    "a white head": ("4", {"paint(x, y, SNAKE)": "paint(x, y, color.WHITE)", "        dx, dy = next": "        paint(x, y, SNAKE)\n        dx, dy = next"}),
    "a long snake": ("4567", {"to_grow = 4": "to_grow = 14"}),
    "a short snake": ("467", {"to_grow = 4": "to_grow = 2"}),
    "a small ring": ("45", {"SLOTS = COLS * ROWS": "SLOTS = 6"}),
    "lists": ("4567", {"bytearray(SLOTS)": "[0] * SLOTS"}),
    "a thin top wall": ("57", {"1 < y": "0 < y"}),
    "walls like the snake": ("567", {"BROWN": "LIGHTGREEN"}),
    "a rock": ("567", {"        paint_field()\n": "        paint_field()\n        paint(4, 12, WALL)\n"}),
    "game over for a while": ("567", game_over("frame > since + 50")),
    "game over until A": ("567", game_over("buttons.pressed(buttons.A)")),
    "a red head at a crash": ("567", {**game_over("frame > since + 20"), "state, since": "paint(x, y, color.PINK); state, since"}),
    "blinking words in READY": ("567", {FRAME: FRAME + (
        "    if state == READY:\n"
        "        display.setColor(color.WHITE if frame % 20 < 10 else WALL)\n"
        "        display.print(50, 1, 'READY?')\n"
    )}),
    "a feast": ("67", {"to_grow += 1": "to_grow += 3"}),
    "a feast in a corner": ("6", {"to_grow += 1": "to_grow += 3", "seed(frame)": "seed(frame * 7 + 917)"}),
    "an apple beside the first step": ("67", {"seed(frame)": "pass", "randrange(COLS), randrange(ROWS)": "(11, 7) if score == 0 else (randrange(COLS), randrange(ROWS))"}),
    "ten points": ("6", {"score += 1": "score += 10"}),
    "a bare score": ("6", {'"SCORE " + str(score)': "score"}),
    "a padded score": ("6", {'"SCORE " + str(score)': '"%03d PTS" % score'}),
    "a dark score": ("6", {"setColor(color.WHITE)": "setColor(GROUND)"}),
    "lives beside the score": ("6", {'"SCORE " + str(score)': '"LIVES 3 SCORE %d" % score'}),
    "a record": ("6", {'"SCORE " + str(score)': '"%d BEST %d" % (score, best)', "score += 1": "score += 1; best = max(best, score)", **above_the_loop("best = 0")}),
    "a small apple": ("6", {FILL: FILL + " if ink != APPLE else display.fillRect(x * 4 + 1, y * 4 + 1, 2, 2)"}),
    "an apple from the start": ("67", {"state == PLAY and not has_apple": "not has_apple"}),
    "a late apple": ("6", {"and not has_apple": "and not has_apple and frame % 20 == 3"}),
    "faster with each apple": ("67", {TICK: "frame % max(1, DELAY - score // 2) == 0"}),
    **{f"other dice {n}": ("6", {"seed(frame)": f"seed({n})"}) for n in range(1, 6)},
    "a pause in the field": ("7", {'show("PAUSE")': 'display.setColor(color.WHITE); display.print(6, 50, "PAUSE")'}),
    "a silent pause": ("7", {'show("PAUSE")': "pass"}),
    "secret doors": ("7", {FIELD: f"{FIELD} or y == 8", "x += dx": "x = (x + dx) % COLS"}),
}  # fmt: skip

# For each: the step, the text to replace in its solution, and words of what the pupil is told.
WRONG = {
    "the colour of the background": ("1", {"LIGHTGREEN": "DARKBLUE"}, "nothing moves"),
    "cleared after drawing": ("1", {"x += 1": "x += 1\n    display.clear()"}, "all one colour"),
    "x never changes": ("1", {"x += 1": "x + 1"}, "nothing moves"),
    "x set in the loop": ("1", {"x += 1": "x = 1"}, "from left to right"),
    "x changed after the loop": ("1", {"    x += 1": "x += 1"}, "nothing moves"),
    "downwards": ("1", {"(x, 32": "(32, x"}, "from left to right"),
    "leftwards": ("1", {"(x, 32": "(76 - x, 32"}, "from left to right"),
    "only the lesson's counter": ("1", {SQUARE: "display.clear(); display.print(0, 0, x)"}, "from left to right"),
    "all in one frame": ("1", {SQUARE: "for x in range(80): " + SQUARE}, "nothing moves"),
    "no loop": ("1", {"while True:": "if True:"}, "came to its end"),
    "a trail": ("2", {"paint(x, y, GROUND)": "pass"}, "leaves a trail"),
    "a trail of another colour": ("2", {"paint(x, y, GROUND)": "paint(x, y, color.BLACK)"}, "leaves a trail"),
    "rubbed out too late": ("2", {"paint(x, y, GROUND)": "pass", "x, y, SNAKE)": "x, y, SNAKE); paint(x, y, GROUND)"}, "nothing travels"),
    "no wait": ("2", {TICK: "True"}, "too fast"),
    "frames not counted": ("2", {"frame += 1": "frame = 1"}, "nothing travels"),
    "no way back": ("2", {"(x + 1) % COLS": "x + 1"}, "left the screen going →"),
    "back too late": ("2", {"% COLS": "% 80"}, "left the screen going →"),
    "back a cell late": ("2", {"% COLS": "% (COLS + 1)"}, "left the screen going →"),
    "back too soon": ("2", {"% COLS": "% ROWS"}, "column 15, row 8"),
    "pixels for cells": ("2", {"x * CELL, y * CELL": "x, y"}, "slides"),
    "cells twice over": ("2", {"(x + 1)": "(x + CELL)"}, "jumps 16 pixels"),
    "off the grid": ("2", {"y * CELL": "30"}, "across two cells"),
    "to the left": ("2", {"(x + 1)": "(x - 1)"}, "goes ←"),
    "y upside down": ("3", {"y + dy": "y - dy"}, "I steered ↓, but the snake went ↑"),
    "left is right": ("3", {"next_dy = -1, 0": "next_dy = 1, 0"}, "I steered ←, but the snake went →"),
    "an arrow forgotten": ("3", {"buttons.UP": "buttons.MENU"}, "I tapped ↑"),
    "dx is kept": ("3", {"next_dx, next_dy = 0, 1": "next_dy = 1"}, "I lost the snake"),
    "buttons read only at a step": ("3", {"    if buttons": f"    if {TICK} and buttons"}, "in every frame"),
    "U-turns": ("3", {" and dx == 0": "", " and dy == 0": ""}, "Forbid U-turns"),
    "one U-turn": ("3", {"UP) and dy == 0": "UP)"}, "Going ↓, I tapped ↑"),
    "the wrong test for a U-turn": ("3", {"and dy == 0": "and dx == 0"}, "I tapped ↓"),
    "one step for each press": ("3", {"y, SNAKE)": "y, SNAKE); dx = dy = next_dx = next_dy = 0"}, "by itself"),
    "no way back from below": ("3", {"(y + dy) % ROWS": "y + dy"}, "left the screen going ↓"),
    "columns for rows": ("3", {"% ROWS": "% COLS"}, "left the screen going ↓"),
    "the tail stays": ("4", {RUB_TAIL: "pass"}, "never stops growing"),
    "the tail's slot stays": ("4", {"tail = (tail + 1) % SLOTS": "pass"}, "never stops growing"),
    "to_grow stays": ("4", {"to_grow -= 1": "pass"}, "never stops growing"),
    "nothing is written in the ring": ("4", {"        " + HEAD: ""}, "never stops growing"),
    "the head's slot stays": ("4", {"head = (head + 1) % SLOTS": "pass"}, "never stops growing"),
    "x and y change places": ("4", {RUB_TAIL: "paint(ring_y[tail], ring_x[tail], GROUND)"}, "never stops growing"),
    "the head is still rubbed out": ("4", {"        dx, dy = next": "        paint(x, y, GROUND)\n        dx, dy = next"}, "length is 1"),
    "two cells": ("4", {"to_grow = 4": "to_grow = 1"}, "length is 2"),
    "a ring with an end": ("4", {"(head + 1) % SLOTS": "head + 1"}, "IndexError"),
    "a ring that is too small": ("4", {"SLOTS = COLS * ROWS": "SLOTS = 3"}, "loose piece"),
    "only columns are kept": ("4", {"ring_y[tail]": "y"}, "snake"),
    "a stiff bar": ("4", {RUB_TAIL: "pass", "paint(x, y, SNAKE)": "display.clear(GROUND); [paint((x - i) % COLS, y, SNAKE) for i in range(5)]"}, "loose piece"),
    "no READY": ("5", {"next_dy = 0, 0": "next_dy = 1, 0"}, "sets off by itself"),
    "READY for ever": ("5", {"        state = PLAY": "        state == PLAY"}, "nothing travels"),
    "START for ever": ("5", {"        state = READY\n": ""}, "nothing travels"),
    "looks after painting": ("5", {"        if look": "        paint(x, y, SNAKE)\n        if look"}, "nothing travels"),
    "no biting": ("5", {CRASH: "look(x, y) == WALL"}, "into its own body"),
    "no biting, and a long snake": ("5", {CRASH: "look(x, y) == WALL", "to_grow = 4": "to_grow = 9"}, "into its own body"),
    "the board is not kept": ("5", {"    board[y * COLS + x] = ink\n": "", "x += dx": "x = (x + dx) % COLS"}, "No wall stopped it"),
    "through the walls": ("5", {CRASH: "look(x, y) == SNAKE", "x += dx": "x = (x + dx) % COLS"}, "No wall stopped it"),
    "out through the walls": ("5", {CRASH: "look(x, y) == SNAKE"}, "IndexError"),
    "two walls": ("5", {FIELD: "0 < x < COLS - 1", "y += dy": "y = (y + dy) % ROWS"}, "Going ↓"),
    "no left wall": ("5", {"0 < x": "x"}, "Going ←"),
    "no top wall": ("5", {"1 < y": "y"}, "Going ↑"),
    "a crash ends the program": ("5", {TO_START: "            break\n"}, "came to its end"),
    "a crash is for ever": ("5", {TO_START: "            state = 9\n"}, "no new round"),
    "the field is painted once": ("5", {"        paint_field()\n": "", **above_the_loop("paint_field()")}, "old snake"),
    "the board remembers": ("5", {"    board[y * COLS + x] = ink": "    if state != START or ink != GROUND: board[y * COLS + x] = ink"}, "I see no wall there"),
    "the way is kept": ("5", {"        next_dx, next_dy = 0, 0": "        pass", **above_the_loop("next_dx = next_dy = 0")}, "without waiting"),
    "it grows only once": ("5", {"        to_grow = 4\n": "", **above_the_loop("to_grow = 4")}, "length is 1"),
    "too short to bite": ("5", {"to_grow = 4": "to_grow = 3"}, "at least 5"),
    "an apple like the ground": ("6", {"setColor(ink)": "setColor(GROUND if ink == APPLE else ink)"}, "no apple"),
    "an apple in every frame": ("6", {"has_apple = True": "pass"}, "rains apples"),
    "one apple only": ("6", {"            has_apple = False\n": ""}, "no apple"),
    "apples anywhere": ("6", {"look(apple_x, apple_y) == GROUND": "True"}, "wall"),
    "an apple is a crash": ("6", {CRASH: "look(x, y) != GROUND"}, "did not eat it"),
    "no growth": ("6", {"to_grow += 1": "pass"}, "did not grow"),
    "no points": ("6", {"score += 1": "pass"}, "no new score"),
    "one point at most": ("6", {"score += 1": "score = 1"}, "no new score"),
    "the score is not drawn again": ("6", {SCORED: "            score += 1\n"}, "no new score"),
    "the score goes to the port": ("6", {"display.print(4, 2, text)": "print(text)"}, "no new score"),
    "a blot": ("6", {"display.fillRect(0, 0, 80, 8)": "pass"}, "no new score"),
    "the score goes down": ("6", {"score += 1": "score -= 1", "score = 0": "score = 50"}, "from 49 to 48"),
    "a number joined to text": ("6", {"str(score)": "score"}, "TypeError"),
    "the score is kept": ("6", {"        score = 0\n": "", **above_the_loop("score = 0")}, "went on counting"),
    "the length is kept": ("6", {"to_grow = 4": "to_grow = 4 + score", **above_the_loop("score = 0")}, "still long"),
    "no apple in the next round": ("6", {"        has_apple = False\n        score": "        score", **above_the_loop("has_apple = False")}, "no apple"),
    "two ifs": ("7", {"elif state == PAUSE": "if state == PAUSE"}, "kept going"),
    "another button": ("7", {"buttons.B)": "buttons.MENU)"}, "kept going"),
    "it switches in every frame": ("7", {"pressed(buttons.B)": "repeat(buttons.B, 1)"}, "kept going"),
    "only the word": ("7", {"            state = PAUSE\n": ""}, "kept going"),
    "a pause for ever": ("7", {"elif state == PAUSE": "elif False"}, "did not set off again"),
    "a pause starts afresh": ("7", {"            state = PLAY\n": "            state = START\n"}, "did not set off again"),
    "a pause moves the snake": ("7", {"            state = PLAY\n": "            state = PLAY; x = y = 5\n"}, "from where it was"),
}  # fmt: skip


def solution(number, language="en"):
    return WORKSHOP / language / f"programs/{NAMES[int(number)]}.py"


@pytest.fixture
def verdict_on(write):
    """Judges a step's solution after some edits."""

    def edit_and_judge(number, edits):
        text = solution(number).read_text(encoding="utf-8")
        for old, new in edits.items():
            assert old in text or old == "1 < y"  # the first steps have no walls
            text = text.replace(old, new)
        return judge(NAMES[int(number)], write(text))

    return edit_and_judge


def test_every_lesson_has_a_judge():
    assert list(STEPS) == NAMES[1:]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", range(1, len(NAMES)))
def test_a_step_passes_its_solution_and_fails_its_start(number, language):
    right = judge(NAMES[number], solution(number, language))
    assert right.passed, right.words
    start = judge(NAMES[number], solution(number - 1, language))
    assert not start.passed
    assert start.error is None


@pytest.mark.parametrize("number", range(2, len(NAMES)))
def test_a_step_passes_a_game_that_is_built_another_way(number, write):
    verdict = judge(NAMES[number], write(REDRAWN.format(step=number)))
    assert verdict.passed, verdict.words


@pytest.mark.parametrize("seed", [7, 9, 12, 144, 320])
def test_a_snake_may_hide_part_of_a_score_that_is_in_the_field(seed, write):
    game = REDRAWN.format(step=6).replace("begin()", f"begin(); random.seed({seed})")
    assert judge("6-apples", write(game)).passed


@pytest.mark.parametrize("ink", ["BLUE", "GRAY"])  # the second is the wall's
@pytest.mark.parametrize("seed", [1, 7, 9, 11, 38, 48, 73, 190])
def test_an_apple_may_lie_in_a_score_that_is_in_the_field(seed, ink, write):
    game = REDRAWN.format(step=6).replace("begin()", f"begin(); random.seed({seed})")
    game = game.replace("5, 5, worm.points", "5, 4, 'SCORE %d' % worm.points").replace("BLUE", ink)
    verdict = judge("6-apples", write(game))
    assert verdict.passed, verdict.words


def test_a_pupil_may_be_ahead_of_the_lesson():
    assert judge("5-crash", solution(7)).passed
    assert judge("6-apples", solution(7)).passed


@pytest.mark.slow
@pytest.mark.parametrize(("number", "name"), [(n, name) for name in RIGHT for n in RIGHT[name][0]])
def test_a_right_answer_passes(verdict_on, number, name):
    verdict = verdict_on(number, RIGHT[name][1])
    assert verdict.passed, f"{verdict.words} {verdict.error}"


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_is_told_what_was_seen(verdict_on, name):
    number, edits, words = WRONG[name]
    verdict = verdict_on(number, edits)
    assert not verdict.passed
    assert words in f"{verdict.words} {verdict.error}"


def test_the_text_of_a_program_counts_for_nothing(write):
    only_quoted = f"{solution(5).read_text()}\n'''{solution(6).read_text()}'''"
    assert not judge("6-apples", write(only_quoted)).passed


def test_an_error_comes_back_with_its_line(write):
    assert "line 2" in str(judge("1-screen", write("x = 0\nx +=\n")).error)


@pytest.mark.slow
def test_a_loop_that_never_waits_is_stopped(write):
    assert "waitForUpdate()" in str(judge("1-screen", write("while True: pass")).error)


def test_a_program_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(player, "MOST_SECONDS", -1)
    assert "too slow" in judge("4-ring", solution(4)).words
