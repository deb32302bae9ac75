"""Plays the workshop's solutions on the simulator, for the pictures in docs/workshop/pictures/."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from gbsnake.workshop.steps.errands import eat, full_length
from gbsnake.workshop.steps.player import DOWN, LEFT, RIGHT, UP, Player
from gbsnake.workshop.steps.view import POINTS
from host_shim import Screen
from host_shim.program import locate

WORKSHOP = Path(__file__).parents[2] / "docs/workshop"
ROUTES = {
    "2-move": [RIGHT] * 3,
    "3-steer": [RIGHT] * 3 + [DOWN] * 3 + [LEFT] * 7 + [DOWN] * 2,
    "4-ring": [RIGHT] * 2 + [UP] * 2,
    "5-crash": [UP] * 3 + [RIGHT] * 4 + [DOWN] * 8 + [RIGHT] * 2,
}
APPLES = {"6-apples": 14, "7-ideas": 28}
WITH_TRAIL = ("2-move", "3-steer")  # one square alone would not show what it does
LOW_BITS = 0x0821  # of red, green and blue


def picture(solution: Path) -> Screen:
    """Play a step's solution up to the moment that its lesson shows."""
    step, player = solution.stem, Player(locate(solution))
    if step == "1-screen":
        list(islice(player.changes(), 50))
    else:
        player.start()
    for way in ROUTES.get(step, ()):
        player.go(way)
    for _ in range(APPLES.get(step, 0)):
        eat(player, full_length(player))
    if step == "7-ideas":
        player.press("B")
        next(player.changes())
    player.simulator.power_off()
    return Screen(_with_trail(player) if step in WITH_TRAIL else player.view.pixels)


def _with_trail(player: Player) -> Iterator[int]:
    """Yield the screen's pixels, with a faint grid, and a dot wherever the head has been."""
    snake = player.cells[player.head].color
    for (x, y), color in zip(POINTS, player.view.pixels, strict=True):
        column, row = x // player.size, y // player.size
        if (column, row) == player.head:
            yield color
        elif (column, row) in player.trail and {x % player.size, y % player.size} <= {1, 2}:
            yield _mix(color, snake)
        else:
            yield _mix(color, _mix(color, _mix(color, 0))) if (column + row) % 2 else color


def _mix(one: int, other: int) -> int:
    return ((one & ~LOW_BITS) + (other & ~LOW_BITS)) // 2


if __name__ == "__main__":
    for path in sorted(WORKSHOP.glob("en/programs/[1-9]*.py")):
        picture(path).save(WORKSHOP / f"pictures/{path.stem}.png")
