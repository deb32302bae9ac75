"""`make speed`: how many times faster than the console Snake runs on the shim."""

import platform
import time
from pathlib import Path

from host_shim import Console

FRAMES = 20_000
FRAMES_A_SECOND = 25
IDLE_FRAMES = 260

if __name__ == "__main__":
    with Console(Path(__file__).parents[1]) as console:
        console.advance(IDLE_FRAMES)  # the autopilot steps in every frame: the most work there is
        began = time.perf_counter()
        console.advance(FRAMES)
        seconds = time.perf_counter() - began
    print(
        f"{FRAMES:,} frames of autopilot in {seconds:.2f} s on Python {platform.python_version()}:"
    )
    print(f"{FRAMES / FRAMES_A_SECOND / seconds:.0f} times real time")
