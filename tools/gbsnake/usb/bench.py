"""`gbsnake bench`: free heap and the cost of a step, measured by the console itself."""

import re
import struct
from contextlib import closing

from gbsnake import project
from gbsnake.build import command as build
from gbsnake.errors import Failure
from gbsnake.usb.port import WAKE_IT
from gbsnake.usb.repl import WATCH_SECONDS, Repl, connect

LENGTHS = (4, 10, 100, 500, 1000, 1130)
STEPS = 200
SECONDS_EACH = 60

# The console compiles each of these in the little heap that the game leaves, so they are terse.
# {game.tick} stands for that name in snake/, as the linker has shortened it.

# Importing a damaged .mpy would hang the console: work out its checksum as code.py does.
CHECKSUM = """
import array
A=array.array('H',bytes(64));n=1
try:
 with open('snake.mpy','rb') as e:
  while e.readinto(A)==64:n=(n*31+sum(A))%65521
  print(e.tell(),n)
except OSError:pass
del A
"""
START = "import gc;gc.collect();import snake as A;A.main()"
# CLASSIC at one step a frame (the states START and PLAY are 1 and 3), with no apple to eat.
NEW_ROUND = """
B={game.tick}
{menu.chosen}[1]=5;{game.state}=1;B();B()
{field.put}({food.apple},0);{game.state}=3
"""
# The autopilot's tour, without shortcuts.
STEER = """
def r():
 n={body.head}%38;e={body.head}//38
 {turns.steer}((3 if e else 2)if n==0 else(n>1 or e==29)if e%2 else 2*(n<37))
"""
# Time STEPS frames, less the same loop around a function that does nothing.
TIMER = """
from time import monotonic as e
def n(A,B):
 _=e()
 for B in range(B):r();A()
 return e()-_
"""
MEASURE = """
{body.coiled}+=%d
n(B,{body.coiled})
print(n(B,%d)-n(int,%d),1140-sum({field.free_in_row}))
"""


def bench(port: str | None) -> None:
    game = project.game_folder()
    expected = struct.unpack("<HH", build.current(game)[build.MPY][-4:])
    names = build.link_game(game).names
    repl = connect(port)
    if repl is None:
        raise Failure(f"No console found. {WAKE_IT}")

    def run(code: str) -> list[str]:
        code = re.sub(r"{([\w.]+)}", lambda name: "A." + names["snake." + name[1]], code)
        return repl.run(code, SECONDS_EACH).split()

    with closing(repl):
        if repl.run(CHECKSUM).split() != list(map(str, expected)):
            raise Failure("The console does not hold this build of Snake. Run `gbsnake deploy`.")
        print(repl.banner, flush=True)
        _restart(repl)
        if not (heap := re.search(r"free heap: (\d+)", repl.stop())):
            raise Failure("Snake is not what runs on the console. Run `gbsnake deploy`.")
        print(f"Free heap with the game loaded: {int(heap[1]):,} bytes")
        repl.run_for(START, WATCH_SECONDS)
        for code in (NEW_ROUND, STEER, TIMER):
            run(code)
        print("segments  ms a step")
        for before, length in zip((LENGTHS[0], *LENGTHS), LENGTHS, strict=False):
            seconds, segments = run(MEASURE % (length - before, STEPS, STEPS))
            print(f"{int(segments):8,}  {1000 * float(seconds) / STEPS:9.2f}", flush=True)
        _restart(repl)
    print("The game is running again.")


def _restart(repl: Repl) -> None:
    printed, is_running = repl.restart()
    if not is_running:
        raise Failure(f"The game did not start:\n{printed}")
