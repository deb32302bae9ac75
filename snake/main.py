"""The main loop."""

from gamebuino_meta import begin, getFreeRam, waitForUpdate

from snake import game


def main() -> None:
    """Switch the screen on and play for ever."""
    begin()
    game.power_on()
    try:
        while True:
            waitForUpdate()
            game.tick()
    except KeyboardInterrupt:
        print("free heap:", getFreeRam())  # `gbsnake bench` asks this way
        raise
