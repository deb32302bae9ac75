"""`gbsnake run`: a program without a window, as fast as it goes."""

import sys
from contextlib import ExitStack
from pathlib import Path

from gbsnake.laptop import session
from gbsnake.laptop.gif import GifWriter
from gbsnake.target import Target
from host_shim import Screen
from host_shim.presses import Presses

DEFAULT_FRAMES = 100
FRAMES_AFTER_LAST_PRESS = 25


def run(
    target: Target,
    frames: int | None,
    press: Presses | None,
    replay: Path | None,
    png: Path | None,
    gif: Path | None,
    scale: int,
) -> None:
    presses = session.read_replay(replay) if replay else Presses() if press is None else press
    if frames is None:
        frames = presses.end or max(DEFAULT_FRAMES, presses.last + FRAMES_AFTER_LAST_PRESS)
    machine = session.switch_on(target.program, {})
    with ExitStack() as at_end:  # after a crash too: the last picture helps to explain it
        at_end.callback(machine.power_off)
        if png:
            at_end.callback(lambda: Screen(machine.pixels).save(png, scale))
        if animation := gif and GifWriter(gif, scale, frames):
            at_end.callback(animation.close)
        while machine.running and machine.frames < frames:
            machine.down, began = presses.at(machine.frames), machine.due_ms
            machine.run_frame()
            if animation and machine.running:
                animation.add(Screen(machine.pixels), machine.due_ms - began)
    if machine.frames < frames:
        print(f"The program ended after {machine.frames} frames.", file=sys.stderr)
