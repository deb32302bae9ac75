"""What `bench` runs on the console: Snake's own autopilot, with a stopwatch for waitForUpdate().

bench.py puts the build's short names in place of the attributes of `game`.
"""

from time import monotonic

if False:
    from collections.abc import Iterator
    from typing import Any


def stopwatch(game: "Any", lengths: "tuple[int, ...]", steps: int) -> "Iterator[None]":
    """The game runs one frame at each `yield`."""
    while not game.coiled:  # the title, until the autopilot starts
        yield
    game.apples = 600  # so late in a round it takes no shortcuts, and may safely be made to grow
    for length in lengths:
        while game.coiled or 1139 - sum(game.free_in_row) < length:
            game.coiled = game.coiled or 1
            yield
        began = monotonic()
        for _ in range(steps):
            yield
        print(length, (monotonic() - began) / steps)
    raise EOFError


def measure(game: "Any", lengths: "tuple[int, ...]", steps: int) -> None:
    game.waitForUpdate = stopwatch(game, lengths, steps).__next__
    try:
        game.main()
    except EOFError:
        pass
