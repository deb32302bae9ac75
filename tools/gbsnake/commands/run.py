"""`gbsnake run`: a program without a window, as fast as it goes."""

import sys
from contextlib import ExitStack
from pathlib import Path

from gbsnake.files import writing
from gbsnake.laptop.gif import GifWriter
from gbsnake.laptop.outputs import protect_files
from gbsnake.laptop.replay import read_inputs
from gbsnake.laptop.session import Session
from gbsnake.project.target import Target
from host_shim import ProgramError, Screen
from host_shim.presses import Presses

DEFAULT_FRAMES = 100


def run(
    target: Target,
    frames: int | None,
    press: Presses | None,
    replay: Path | None,
    save: Path | None,
    png: Path | None,
    gif: Path | None,
    scale: int,
    on_firmware: bool,
    lines: bool,
) -> None:
    protect_files(target, replay, save, png=png, gif=gif)
    recorded, start = read_inputs(target, replay, save, on_firmware)
    presses = next(given for given in (recorded, press, Presses()) if given is not None)
    if frames is None:
        frames = presses.length(DEFAULT_FRAMES)
    session = Session(target, start, on_firmware, lines)
    engine = session.engine
    with ExitStack() as at_end:  # after a crash too: the last picture helps to explain it
        at_end.callback(engine.power_off)
        if png:
            at_end.callback(lambda: _save(Screen(engine.pixels), png, scale))
        animation = GifWriter(gif, scale, frames) if gif else None
        if animation:
            at_end.callback(animation.close)
        try:
            _play(session, frames, presses, animation)
        except ProgramError as error:
            if session.meter:
                raise ProgramError(f"{error}\nOn the firmware: {session.meter}.") from None
            raise
    sys.stdout.flush()
    if engine.frames < frames:
        print(f"The program ended after {engine.frames} frames.", file=sys.stderr)
    if session.meter:
        print(f"On the firmware: {session.meter}.", file=sys.stderr)


def _play(session: Session, frames: int, presses: Presses, animation: GifWriter | None) -> None:
    engine = session.engine
    while engine.running and engine.frames < frames:
        engine.down, began = presses.at(engine.frames), engine.due_ms
        while engine.running and not session.resume():
            pass
        if animation and engine.running:
            animation.add(Screen(engine.pixels), engine.due_ms - began)


def _save(screen: Screen, path: Path, scale: int) -> None:
    with writing(path):
        screen.save(path, scale)
