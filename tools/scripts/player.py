"""Plays Snake on the simulator, for the docs' pictures, the figures and the tests."""

from pathlib import Path
from typing import TYPE_CHECKING

from host_shim import Console, Screen
from host_shim.presses import Presses
from host_shim.specs import BUTTONS

if TYPE_CHECKING:
    from snake.world.snake import Snake

ROOT = Path(__file__).parents[2]
MOST_FRAMES = 9000
FAR = 9999
TO_THE_LEFT = (2, 0, 3, 1)  # by direction


def menu(mode: int = 0, speed: int = 0, large: bool = False, opponent: int = 0) -> str:
    """Return the buttons that choose this on a fresh title."""
    rows = ("RIGHT " * mode, "RIGHT " * speed, "RIGHT" if large else "")
    return "MENU " * opponent + "DOWN ".join(rows)


class Player:
    """Goes for the food unless that would shut it in, and remembers its presses.

    In 2 PLAYERS it steers both snakes. In a DUEL it can hunt the rival.
    """

    def __init__(self, buttons: str = "", program: Path = ROOT, idle: int = 20) -> None:
        """Wait on the title for `idle` frames, which seed the round, and tap these buttons."""
        self.console, self.presses = Console(program), Presses()
        # For each frame: the screen, whether the head moved, and the game's state.
        self.history: list[tuple[Screen, bool, int]] = []
        self.hunts_from = FAR  # this many of the rival's apples
        self.console.advance()
        self.history.append((self.console.screen, False, 0))
        self.game = self.console.module("snake.game")
        self.field, self.rules, self.food, self.snakes = (
            self.console.module(f"snake.world.{name}")
            for name in ("field", "rules", "food", "snake")
        )
        self.first: Snake = self.snakes.first
        self.second: Snake = self.snakes.second
        self._down: tuple[str, ...] = ()
        self._steered_at: dict[int, int] = {}  # by snake, the cell where it last chose its way
        self.wait(idle - 1)
        self.tap(buttons)

    @property
    def apples(self) -> int:
        return self.first.apples

    @property
    def heading(self) -> str:
        return BUTTONS[self.first.heading]

    @property
    def is_over(self) -> bool:
        return bool(self.game.state == self.game.OVER)

    def wait(self, frames: int, *down: str) -> None:
        self.console.hold(*down)
        self._down = down
        for _ in range(frames):
            before = self.first.head
            self.presses.record(self.console.frames, down)
            self.console.advance()
            has_moved = before != self.first.head
            self.history.append((self.console.screen, has_moved, self.game.state))

    def tap(self, buttons: str) -> None:
        for button in buttons.split():
            self.wait(1, button)
            self.wait(7)

    def eat(self, apples: int, then_frames: int = 0) -> None:
        while self.apples < apples:
            if self.is_over or self.console.frames > MOST_FRAMES:
                raise SystemExit(f"The scripted player fails at apple {self.apples}.")
            self.play(1)
        self.play(then_frames)

    def play(self, frames: int) -> None:
        """Play for this many frames, or to the end of the round."""
        for _ in range(frames):
            if not self.is_over:
                self.wait(1, *self.buttons())

    def buttons(self) -> list[str]:
        """Return the buttons to have down in the next frame."""
        down = []
        if (way := self._new_way(self.first)) is not None:
            down.append(BUTTONS[way])
        if self.rules.opponent == self.rules.FRIEND and self.game.state == self.game.PLAY:
            left = TO_THE_LEFT[self.second.heading]
            if (way := self._new_way(self.second)) is not None:
                down.append("A" if way == left else "B")
        if set(down) & set(self._down):  # that would be a hold, so try again in the next frame
            self._steered_at.clear()
            return []
        return [*down, "A"] if self._prey() else down

    def _new_way(self, snake: "Snake") -> int | None:
        """Return a turn to make, if any. It chooses once a cell, and again before a crash."""
        number, head = snake.number(), snake.head
        is_held = snake.grace < self.snakes.GRACE_FRAMES
        if self._steered_at.get(number) == head and not is_held:
            return None
        self._steered_at[number] = head
        way = max(range(4), key=lambda way: self._merit(snake, way))
        return None if way == snake.heading else way

    def _prey(self) -> int:
        """Return the cell two ahead of a rival that is to be cut off, or else 0."""
        if self.rules.opponent != self.rules.RIVAL:
            return 0
        cell = self.second.head
        for _ in range(2):
            cell = self.field.neighbour(cell, self.second.heading)
            if self.field.cells[cell] >= self.field.DEADLY:
                return 0
        return int(cell) if self.second.apples >= self.hunts_from else 0

    def _merit(self, snake: "Snake", way: int) -> tuple[int, int, bool]:
        """Rate a direction: by its room, then how near the goal is, then being straight on."""
        things, wall, steps = bytes(self.field.cells), self.field.DEADLY, self.field.STEPS
        goal = self._prey() or self.food.bonus
        if goal < 0:
            goal = self.food.apple
        enough = 2 * snake.apples + 8
        start = self.field.neighbour(snake.head, way)
        if things[start] >= wall:
            return 0, -FAR, False
        distances, cells = {start: 0}, [start]
        for cell in cells:
            if len(cells) >= enough and (goal in distances or goal < 0):
                break
            for near in (cell + step for step in steps):
                if near not in distances and things[near] < wall:
                    distances[near] = distances[cell] + 1
                    cells.append(near)
        is_straight = way == snake.heading
        return min(len(cells), enough), -distances.get(goal, FAR), is_straight
