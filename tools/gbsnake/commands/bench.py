"""`gbsnake bench`: Snake's free heap and speed, measured by the console itself."""

import re
from contextlib import closing

from gbsnake.builder.pipeline import Linked
from gbsnake.builder.strip import strip
from gbsnake.errors import Failure
from gbsnake.payload.prepare import payload_for
from gbsnake.payload.selection import contents, select_files
from gbsnake.payload.source_maps import maps_of
from gbsnake.project.target import Target, resolve
from gbsnake.sourcemap.maps import map_for
from gbsnake.sourcemap.tracebacks import explain
from gbsnake.usb.port import WAKE_IT
from gbsnake.usb.repl import Raised, Repl, TooSlow, connect
from gbsnake.usb.verify import holds
from host_shim.specs import stack_for

LENGTHS = (4, 10, 100, 500, 1000, 1130)
STEPS = 200
MOST_SECONDS = 180
NO_SPEED = "So the speed was not measured; `gbsnake profile` can tell it."

# This generator runs on the console in place of waitForUpdate(), so each `yield` plays one frame.
# It must fit on the heap beside the game. So it gets names that the firmware already holds, and is
# sent apart from RUN, because the REPL keeps room for its longest input.
STOPWATCH = """
def stopwatch():
    yield
    body = {game}.{playing}[0]
    while not body[{coiled}]:
        yield  # the title, until the autopilot starts
    body[{apples}] = 600  # so late in a round it takes no shortcuts, and may safely grow
    for length in {lengths}:
        while body[{coiled}] or sum({game}.{free_in_row}) > 1139 - length:
            body[{coiled}] = body[{coiled}] or 1
            yield
        began = time.monotonic()
        for step in range({steps}):
            yield
        print(length, time.monotonic() - began)
    raise SystemExit
"""
RUN = """
import gc, time
gc.collect()
import {game}
{game}.{waitForUpdate} = stopwatch().__next__
gc.collect()
{game}.main()
"""
FIRMWARE_NAMES = {"stopwatch": "count", "body": "value", "length": "size", "began": "start"}


def bench(port: str | None) -> None:
    repl = connect(port)
    if repl is None:
        raise Failure(f"No console found. {WAKE_IT}")
    with closing(repl):
        target = resolve(None)
        name = f"{target.settings.module}.mpy"
        if not holds(repl, name, payload_for(target).files[name]):  # a damaged one would hang it
            raise Failure("The console does not hold this build of Snake. Run `gbsnake deploy`.")
        print(repl.banner, flush=True)
        _restart(repl, target)
        if not (heap := re.search(r"free heap: (\d+)", repl.stop())):
            raise Failure("Snake is not what runs on the console. Run `gbsnake deploy`.")
        print(f"Free heap with the game loaded: {int(heap[1]):,} bytes", flush=True)
        try:
            _time_steps(repl, target)
        finally:
            _restart(repl, target)
            print("The game is running again.")


def _time_steps(repl: Repl, target: Target) -> None:
    parts = probe(target)
    print("Timing the autopilot, for about half a minute.", flush=True)
    repl.start_afresh(stack_for(target.settings.stack))
    try:
        printed = "".join(repl.run(part, MOST_SECONDS) for part in parts)
    except Raised as raised:
        why = f"The game failed while it was timed:\n{explain(raised.error, maps_of(target))}\n"
        if "MemoryError" in raised.error:
            why = "This build leaves no room on the heap for the stopwatch. "
        raise Failure(why + NO_SPEED) from None
    except TooSlow:
        why = f"The autopilot did not fill the field in {MOST_SECONDS} seconds."
        raise Failure(f"{why} {NO_SPEED}") from None
    print("segments  ms a step, with the autopilot's steering")
    for segments, seconds in re.findall(r"(?m)^(\d+) ([\d.]+)$", printed):
        print(f"{int(segments):8,}  {1000 * float(seconds) / STEPS:9.2f}")


def probe(target: Target) -> list[str]:
    """Return the pieces of code that the console runs, in turn, to time this build."""
    linked = map_for(target, contents(select_files(target)), lines=False).linked
    if not any(place.path == "snake/world/autopilot.py" for place in linked.lines.values()):
        why = "bench times the autopilot, and AUTOPILOT is False in snake/features.py."
        raise Failure(f"{why} {NO_SPEED}")
    facts = {"game": target.settings.module, "lengths": LENGTHS, "steps": STEPS}
    names = _names(target, linked)
    try:
        texts = [part.format(**facts, **names) for part in (STOPWATCH, RUN)]
    except KeyError as missing:
        why = f"bench needs the game's {missing}, and this build has none."
        raise Failure(f"{why} {NO_SPEED}") from None
    return [strip(text, FIRMWARE_NAMES) for text in texts]


def _names(target: Target, linked: Linked) -> dict[str, str | int]:
    """Map each {word} of the stopwatch to the build's short name, or its index in a snake."""
    kept = (name for name in target.settings.kept_names if name in linked.names)
    variables = {re.split("[.:]", name)[-1]: linked.names[name] for name in kept}
    return {**variables, **linked.slots.get("Snake", {})}


def _restart(repl: Repl, target: Target) -> None:
    printed, is_running = repl.restart()
    if not is_running:
        raise Failure(f"The game did not start:\n{explain(printed, maps_of(target))}")
