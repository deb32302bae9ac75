"""`make pictures`: plays Snake on the simulator for the pictures in docs/."""

from collections.abc import Callable, Iterator

from gbsnake.laptop.gif import GifWriter
from host_shim import Screen
from player import ROOT, Player, menu

DUEL, TWO_PLAYERS = 1, 2
SEED_FRAMES = 23  # on the title, for a duel that is worth watching
PICTURES = ROOT / "docs/pictures"


def started(buttons: str, idle: int = 20) -> Player:
    return Player(f"{buttons} A", idle=idle)


def with_labels(player: Player) -> Screen:
    """Play on until nothing is in the way of the score and the stars."""
    labels = player.console.module("snake.draw.labels").ALL
    while any(label.needs_drawing for label in labels) and not player.is_over:
        player.play(1)
    return player.console.screen


def screens() -> Iterator[tuple[str, Screen]]:
    player = started("")
    yield "ready", player.console.screen
    player.eat(70, 20)
    yield "classic", with_labels(player)
    player = started(menu(large=True))
    player.eat(35, 8)
    yield "large", with_labels(player)
    player.tap("MENU")
    yield "pause", player.console.screen
    player.tap("DOWN")
    player.wait(130)
    yield "game-over", player.console.screen
    player.tap("B")
    yield "title", player.console.screen
    for name, mode, large, apples in (
        ("wrap", 1, True, 25),
        ("maze-1", 2, False, 40),
        ("maze-2", 3, True, 20),
        ("maze-3", 4, False, 30),
    ):
        player = started(menu(mode, large=large))
        player.eat(apples, 10)
        yield name, with_labels(player)
    player = Player()
    player.console.advance(12_000)
    yield "autopilot", player.console.screen
    yield from duels()


def duels() -> Iterator[tuple[str, Screen]]:
    player = hunter()
    yield "duel-ready", player.console.screen
    play_until(player, lambda: player.rules.score > player.apples)
    player.play(3)
    yield "cut-off", player.console.screen
    play_until(player, lambda: player.rules.score >= player.console.module("snake.stars").points)
    player.play(30)
    yield "duel", with_labels(player)
    player = started(menu(large=True, opponent=TWO_PLAYERS))
    yield "two-ready", player.console.screen
    duel = player.console.module("snake.world.duel")
    for way in ("DOWN", "RIGHT", "UP") * 6:
        if not duel.is_match_over():
            player.tap(f"A {way}")
            player.play(15)
            player.wait(120)
    yield "two-over", player.console.screen


def hunter() -> Player:
    player = started(menu(mode=2, large=True, opponent=DUEL), SEED_FRAMES)
    player.hunts_from = 1
    return player


def play_until(player: Player, is_done: Callable[[], bool]) -> None:
    while not is_done():
        if player.is_over:
            raise SystemExit("The scripted player has lost the duel; try other SEED_FRAMES.")
        player.play(1)


def animation() -> None:
    """Record the title, and then a duel until a while after it is won."""
    player = hunter()
    play_until(player, lambda: player.rules.score >= player.console.module("snake.stars").points)
    player.play(60)
    player.wait(120)  # into a wall, for the last screen
    writer = GifWriter(PICTURES / "snake.gif", 4)
    for screen, *_ in player.history:
        writer.add(screen, 40)
    writer.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name, screen in screens():
        screen.save(PICTURES / f"{name}.png", 3)
    animation()
