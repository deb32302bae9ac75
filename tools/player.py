"""Plays Snake on the simulator, for the docs' pictures and for the figures."""

from pathlib import Path

from host_shim import Console, Screen
from host_shim.presses import Presses
from host_shim.specs import BUTTONS

ROOT = Path(__file__).parents[1]
MOST_FRAMES = 9000


class Player:
    """Goes for the food unless that would shut it in, and remembers its presses."""

    def __init__(self, menu: str = "") -> None:
        self.console, self.presses = Console(ROOT), Presses()
        self.history: list[tuple[Screen, bool]] = []  # each frame, and whether the head moved
        self._head = 0
        self.wait(20)
        self.tap(menu)
        self.field, self.body, self.rules, self.food, self.turns = (
            self.console.module(f"snake.{name}")
            for name in ("field", "body", "rules", "food", "turns")
        )

    def wait(self, frames: int, *down: str) -> None:
        self.console.hold(*down)
        for _ in range(frames):
            self.presses.record(self.console.frames, down)
            self.console.advance()
            before, self._head = self._head, self.console.module("snake.body").head
            self.history.append((self.console.screen, before != self._head))

    def tap(self, buttons: str) -> None:
        for button in buttons.split():
            self.wait(1, button)
            self.wait(7)

    def eat(self, apples: int, then_steps: int = 0) -> None:
        while self.rules.apples < apples:
            if self.rules.grace < 0 or self.console.frames > MOST_FRAMES:
                raise SystemExit(f"The player for the pictures fails at apple {self.rules.apples}.")
            self._step()
        for _ in range(then_steps):
            self._step()

    def _step(self) -> None:
        before, way = self.body.head, max(range(4), key=self._merit)
        self.wait(1, *([BUTTONS[way]] if way != self.turns.heading else []))
        for _ in range(7):
            if self.body.head == before:
                self.wait(1)

    def _merit(self, way: int) -> tuple[int, int, bool]:
        """Whether there is room that way, how near the food is, and whether it is straight on."""
        things, wall, steps = bytes(self.field.cells), self.field.WALL, self.field.steps
        start = self.field.neighbour(self.body.head, way)
        distances, cells = {start: 0}, [start] * (things[start] < wall)
        for cell in cells:
            for near in (cell + step for step in steps):
                if near not in distances and things[near] < wall:
                    distances[near] = distances[cell] + 1
                    cells.append(near)
        goal = self.food.bonus if self.food.bonus in distances else self.food.apple
        room = min(len(cells), 2 * self.rules.apples + 8)
        return room, -distances.get(goal, len(things)), way == self.turns.heading
