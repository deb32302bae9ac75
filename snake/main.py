"""Loads the records, and then plays one frame after another."""

from gamebuino_meta import begin, getFreeRam, waitForUpdate

from snake import game, menu, records


def main() -> None:
    """Switch the screen on and play for ever."""
    begin()
    records.load()
    menu.restore(records.last_played())
    try:
        while True:
            waitForUpdate()
            game.tick()
    except KeyboardInterrupt:
        print("free heap:", getFreeRam())  # `gbsnake bench` sends Ctrl-C to read this
        raise
