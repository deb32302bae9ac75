"""Plays a pupil's program as a person would: it presses buttons, and follows the snake by eye."""

import time
from collections.abc import Iterator

from gbsnake.workshop.steps.view import Patch, Point, View
from host_shim.program import Program
from host_shim.screen import HEIGHT, WIDTH
from host_shim.simulator.runner import Simulator
from host_shim.translation import _

RIGHT, DOWN, LEFT, UP = WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)
BUTTON = {RIGHT: "RIGHT", DOWN: "DOWN", LEFT: "LEFT", UP: "UP"}
ARROW = {RIGHT: "→", DOWN: "↓", LEFT: "←", UP: "↑"}
PATIENCE_MS = 4000  # on the console's clock
MOST_SECONDS = 60  # for a whole verdict, with room for a slow laptop's browser
WIDEST_GAP = 2  # pixels between the squares of two cells that touch


class Mistake(Exception):
    """The program does not do what the task asks. The message is for the pupil."""


def opposite(way: Point) -> Point:
    return -way[0], -way[1]


def clockwise(way: Point) -> Point:
    return -way[1], way[0]


class Player:
    """`size`, `way`, `trail` and `cells` mean something only once a snake has been found."""

    def __init__(self, program: Program) -> None:
        self.simulator = Simulator(program, {}, len)
        self.view = View(self.simulator.pixels)
        self.size, self.way = 1, RIGHT  # of a cell in pixels, and of the snake's last step
        self.trail: list[Point] = []  # the cells where the head has been in this round
        self.cells: dict[Point, Patch] = {}
        self.scenery: dict[Point, Patch] = {}  # what was on the screen besides the snake
        self.writing: set[Point] = set()  # cells with text in them, which is no obstacle
        self.apple_color: int | None = None  # so that a new apple is not taken for the head
        self._snake_colors: set[int] = set()
        self._presses: list[str] = []  # one for each of the coming frames
        self._complaint = ""  # why what was seen moving is no snake
        self._deadline = time.thread_time() + MOST_SECONDS

    # -- frames

    def press(self, button: str, frames: int = 1) -> None:
        self._presses = [button] * frames

    def changes(self) -> Iterator[View]:
        """Run for a few seconds. At each new picture, update `view` and yield the one before."""
        simulator = self.simulator
        end_ms = simulator.due_ms + PATIENCE_MS
        while simulator.due_ms < end_ms:
            simulator.down = [self._presses.pop()] if self._presses else []
            simulator.run_frame()
            if not simulator.running:
                raise Mistake(_("Your program came to its end. A game must stay in its loop."))
            if time.thread_time() > self._deadline:
                raise Mistake(_("Your program is too slow for me to play. Draw less in a frame."))
            if simulator.pixels != self.view.pixels:
                before, self.view = self.view, View(simulator.pixels, self._snake_colors)
                yield before

    # -- finding the snake

    def finds_snake(self) -> bool:
        """Watch for one shape that appears in two neighbouring cells, and take it for the head."""
        last: list[Point] = []
        colors: list[int] = []
        self._complaint = ""
        for before in self.changes():
            if shape := sorted(self.view.drawn.keys() - before.drawn.keys()):
                colors.append(self.view.drawn[shape[0]])
                # If the first two differ in colour, one may be an apple beside the head.
                is_alike = len(shape) == len(last) and (len(colors) > 2 or colors[0] == colors[-1])
                if is_alike and self._takes_for_head(last, shape):
                    return True
                last = shape
        return False

    def start(self, complaint: str = "") -> None:
        """Find the snake, pressing buttons if it waits. `complaint` is for when nothing moves."""
        for button in ("", "A", "RIGHT", "UP"):
            self.press(button)
            if self.finds_snake():
                return
            if self._complaint:
                raise Mistake(self._complaint)
        words = _("I waited and tried the arrows, but nothing travels by itself.")
        raise Mistake(complaint or words)

    def _takes_for_head(self, old: list[Point], new: list[Point]) -> bool:
        shifts = {(x - old_x, y - old_y) for (old_x, old_y), (x, y) in zip(old, new, strict=True)}
        dx, dy = shifts.pop()
        if shifts or (dx == 0) == (dy == 0):
            return False
        size = abs(dx + dy)
        width = max(max(along) - min(along) + 1 for along in zip(*new, strict=True))
        cells = {(x // size, y // size) for x, y in new}
        if size < max(width, 2):
            words = _("Your square slides by less than its own width. Make it jump a whole cell.")
        elif size > width + WIDEST_GAP:
            words = _("Your square jumps {size} pixels, which skips cells. Move it by one cell.")
        elif len(cells) > 1:
            words = _("Your square lies across two cells. Its corner must be on the grid.")
        else:
            self.size, self.way = size, (dx // size, dy // size)
            head = cells.pop()
            self.trail = [self.beside(head, opposite(self.way)), head]
            self.cells = self.view.cells(size)
            skin = [self.cells[cell] for cell in self.trail if cell in self.cells]
            self.scenery = {cell: patch for cell, patch in self.cells.items() if patch not in skin}
            self._snake_colors = {patch.color for patch in skin}
            return True
        self._complaint = words.format(size=size)
        return False

    # -- following it

    @property
    def head(self) -> Point:
        return self.trail[-1]

    @property
    def body(self) -> list[Point]:
        """The latest cells of the trail that are still drawn, from the head to the tail."""
        found: list[Point] = []
        for cell in reversed(self.trail):
            patch = self.cells.get(cell)
            if cell in found or not patch or patch == self.scenery.get(cell):
                break
            if cell in self.writing and patch.color not in self._snake_colors:
                break
            found.append(cell)
        return found

    def beside(self, cell: Point, way: Point) -> Point:
        """Return the next cell that way. Past an edge, it is on the other side of the screen."""
        columns, rows = WIDTH // self.size, HEIGHT // self.size
        return (cell[0] + way[0]) % columns, (cell[1] + way[1]) % rows

    def faces_edge(self) -> bool:
        (x, y), (dx, dy) = self.head, self.way
        return self.beside(self.head, self.way) != (x + dx, y + dy)

    def sees_step(self) -> bool:
        """Wait for the head to enter a cell beside it. False if it stops or vanishes."""
        body = self.body
        for _before in self.changes():
            old, self.cells = self.cells, self.view.cells(self.size)
            # A score that changes beside the head is new too, so the snake's colours come first.
            for way in sorted((self.way, *WAYS), key=self._leads_off_the_snake):
                cell = self.beside(self.head, way)
                new = self.cells.get(cell)
                is_new = new and new != old.get(cell) and new.color != self.apple_color
                if is_new and cell not in body and new != self.scenery.get(cell):
                    self.way = way
                    self.trail.append(cell)
                    return True
            if self.head not in self.cells:
                break
        return False

    def _leads_off_the_snake(self, way: Point) -> bool:
        patch = self.cells.get(self.beside(self.head, way))
        return not patch or patch.color not in self._snake_colors

    def step(self) -> None:
        """Wait for a step, which must come."""
        if self.sees_step():
            return
        if self.faces_edge():
            words = _("The snake left the screen going {way}. It should return on the other side.")
        elif self.head in self.cells:
            words = _("The snake stopped at column {x}, row {y}. It should keep going by itself.")
        else:
            words = _("I lost the snake at column {x}, row {y}: it did not go to a cell beside it.")
        raise Mistake(words.format(way=ARROW[self.way], x=self.head[0], y=self.head[1]))

    def go(self, way: Point) -> None:
        """Take one step that way, with a tap on its arrow if that is a turn."""
        old_way = self.way
        if way != old_way:
            self.press(BUTTON[way])
        self.step()
        if self.way == old_way != way:  # a program that draws before it moves is a step late
            self.step()
        if self.way == old_way != way:
            words = _(
                "I tapped {arrow}, but the snake went straight on. "
                "Do you look at that button in every frame?"
            )
            raise Mistake(words.format(arrow=ARROW[way]))
        if self.way != way:
            words = _("I steered {arrow}, but the snake went {way}.")
            raise Mistake(words.format(arrow=ARROW[way], way=ARROW[self.way]))

    def go_safely(self, goal: Point | None = None) -> None:
        """Take one step that leaves a way out: towards `goal`, or else straight on."""
        x, y = goal or self.beside(self.head, self.way)
        body = self.body
        passable = self.writing.difference(body)
        blocked, enough = self.cells.keys() - {goal} - passable, 2 * len(body)

        def cost(way: Point) -> tuple[int, int]:
            cell = self.beside(self.head, way)
            return -self._room_from(cell, blocked, enough), abs(cell[0] - x) + abs(cell[1] - y)

        turn = clockwise(self.way)
        self.go(min((self.way, turn, opposite(turn)), key=cost))

    def _room_from(self, start: Point, blocked: set[Point], enough: int) -> int:
        """Count the free cells that can be reached from `start`, up to `enough`."""
        found, waiting = set[Point](), [start]
        while waiting and len(found) < enough:
            cell = waiting.pop()
            if cell not in found and cell not in blocked:
                found.add(cell)
                waiting += [self.beside(cell, way) for way in WAYS]
        return len(found)
