"""`make pictures`: plays Snake on the simulator for the pictures in docs/."""

from collections.abc import Iterator

from gbsnake.laptop.gif import GifWriter
from host_shim import Screen
from player import ROOT, Player

PICTURES = ROOT / "docs/pictures"


def screens() -> Iterator[tuple[str, Screen]]:
    yield "title", Player("RIGHT RIGHT").console.screen
    player = Player("A")
    yield "ready", player.console.screen
    player.eat(70, 9)
    yield "classic", player.console.screen
    player = Player("UP RIGHT A")
    player.eat(45, 3)
    yield "large", player.console.screen
    player.tap("MENU")
    yield "pause", player.console.screen
    player.tap("DOWN")
    player.wait(130)
    yield "game-over", player.console.screen
    for name, menu, apples in (
        ("wrap", "RIGHT UP RIGHT", 25),
        ("maze-1", "RIGHT RIGHT", 40),
        ("maze-2", "RIGHT RIGHT RIGHT UP RIGHT", 20),
        ("maze-3", "RIGHT RIGHT RIGHT RIGHT", 30),
    ):
        player = Player(f"{menu} A")
        player.eat(apples, 4)
        yield name, player.console.screen
    player = Player()
    player.console.advance(12_000)
    yield "autopilot", player.console.screen


def animation() -> None:
    """The title, the start, and then the round once the snake is long."""
    player = Player("RIGHT RIGHT DOWN DOWN RIGHT A")
    player.eat(1)
    opening = player.console.frames
    player.eat(34)
    skipped = range(opening, player.console.frames)
    player.eat(48, 3)
    writer = GifWriter(PICTURES / "snake.gif", 4)
    for frame, (screen, _) in enumerate(player.history):
        if frame not in skipped:
            writer.add(screen, 40)
    writer.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name, screen in screens():
        screen.save(PICTURES / f"{name}.png", 3)
    animation()
