"""Snake for the Gamebuino META.

A frame flows one way: buttons (game), then rules, then the screen (view, screens, leds).
Each module keeps its state in globals, which cost the console less heap and time than
objects do. docs/design.md has the map, and what the linker accepts.
"""


def main() -> None:
    """Switch the screen on and play for ever."""
    # Imported here so that the rules can be imported, and tested, without a console.
    from gc import collect

    from gamebuino_meta import begin, getFreeRam, waitForUpdate

    from snake import game

    collect()  # begin() needs 10,240 bytes in one piece
    begin()
    game.power_on()
    try:
        while True:
            waitForUpdate()
            game.tick()
    except KeyboardInterrupt:
        print("free heap:", getFreeRam())  # `gbsnake bench` asks this way
        raise
