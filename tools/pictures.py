"""`make pictures`: plays Snake on the shim for the pictures in docs/."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from gbsnake import cli
from host_shim import Console, Screen
from host_shim.presses import Presses

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs/pictures"
DIRECTIONS = ("DOWN", "LEFT", "RIGHT", "UP")


class Player:
    """Takes the shortest way to the apple, and remembers its presses."""

    def __init__(self) -> None:
        self.console, self.presses = Console(ROOT), Presses()
        self.wait(20)

    def wait(self, frames: int, *down: str) -> None:
        self.console.hold(*down)
        for _ in range(frames):
            self.presses.record(self.console.frames, down)
            self.console.advance()

    def tap(self, buttons: str) -> None:
        for button in buttons.split():
            self.wait(1, button)
            self.wait(7)

    def eat(self, apples: int, then_steps: int) -> None:
        rules = self.console.module("snake.rules")
        while rules.apples < apples:
            if rules.grace < 0:
                raise SystemExit("The player for the pictures crashed. Ask it for fewer apples.")
            self._step()
        for _ in range(then_steps):
            self._step()

    def _step(self) -> None:
        body, turns = self.console.module("snake.body"), self.console.module("snake.turns")
        before, way = body.head, self._way_to_apple()
        self.wait(1, *([DIRECTIONS[way]] if way is not None and way != turns.heading else []))
        for _ in range(7):
            if body.head == before:
                self.wait(1)

    def _way_to_apple(self) -> int | None:
        field, head = self.console.module("snake.field"), self.console.module("snake.body").head
        first_ways: dict[int, int | None] = {head: None}
        cells = [head]
        for cell in cells:
            if field.cells[cell] == field.APPLE:
                return first_ways[cell]
            for way in range(4):
                near = field.neighbour(cell, way)
                if near not in first_ways and not field.EMPTY < field.cells[near] < field.APPLE:
                    first_ways[near] = way if cell == head else first_ways[cell]
                    cells.append(near)
        return first_ways[cells[-1]]  # with no way to an apple, head for the furthest cell


def screens() -> Iterator[tuple[str, Screen]]:
    player = Player()
    yield "title", player.console.screen
    player.tap("A")
    yield "ready", player.console.screen
    player.eat(27, 9)
    yield "classic", player.console.screen
    player.tap("MENU")
    yield "pause", player.console.screen
    player.tap("DOWN")
    player.wait(130)
    yield "game-over", player.console.screen
    for name, menu, apples in (
        ("wrap", "RIGHT UP RIGHT", 15),
        ("maze-1", "RIGHT RIGHT", 20),
        ("maze-2", "LEFT LEFT UP RIGHT", 10),
        ("maze-3", "LEFT", 25),
    ):
        player = Player()
        player.tap(f"{menu} A")
        player.eat(apples, 4)
        yield name, player.console.screen
    player = Player()
    player.wait(9000)
    yield "autopilot", player.console.screen


def animation() -> None:
    player = Player()
    player.tap("RIGHT RIGHT DOWN DOWN RIGHT A")
    player.eat(22, 3)
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "replay.txt")
        replay.write_text(str(player.presses))
        cli.main(["run", str(ROOT), "--replay", str(replay), "--gif", str(PICTURES / "snake.gif")])


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name, screen in screens():
        screen.save(PICTURES / f"{name}.png", 3)
    animation()
