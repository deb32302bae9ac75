"""`gbsnake play`: a program in a window, at the console's speed."""

import sys
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import writing
from gbsnake.laptop.gif import GifWriter
from gbsnake.laptop.kept_save import LaptopSave
from gbsnake.laptop.outputs import is_same_file, protect_files
from gbsnake.laptop.play_loop import PlayLoop
from gbsnake.laptop.replay import game_version, read_inputs
from gbsnake.laptop.session import Session
from gbsnake.laptop.window import Window
from gbsnake.payload.flash import is_bin
from gbsnake.project.settings import FILE, FILE_NAME, TABLE, SaveFile
from gbsnake.project.target import Target, resolve
from host_shim.presses import Presses
from host_shim.simulator.python.random import FRESH_LUCK, fresh_seed
from host_shim.specs import USUAL_SEED
from host_shim.start import Start, is_data

GIF_SCALE = 4


def play(
    target: Target,
    record: Path | None,
    replay: Path | None,
    save: Path | None,
    gif: Path | None,
    scale: int,
    on_firmware: bool,
    lines: bool,
) -> None:
    continues_replay = bool(record and replay and is_same_file(record, replay))
    protect_files(target, replay, save, gif=gif, record=None if continues_replay else record)
    on_firmware = on_firmware or is_bin(target.program.main)
    script, given = read_inputs(
        target, replay, save, on_firmware, must_repeat=bool(record or replay)
    )
    # A replay, or a given save, is not the player's game: it neither sees nor sets their records.
    is_own_game = not (replay or save)
    save_file = target.settings.save if is_own_game else None
    kept = LaptopSave(save_file, target.program.folder) if save_file else None
    start = given

    def switch_on(files: dict[str, bytes]) -> Session:
        nonlocal start
        # Read again at each restart, since the file that was edited may be pyproject.toml.
        now = resolve(target.program.folder if target.goes_whole else target.program.main)
        begins = Start(files) if is_own_game else given
        if not replay:
            # A recording and the emulator need one number. The simulator can draw one at each run.
            begins = replace(begins, seed=fresh_seed() if record or on_firmware else FRESH_LUCK)
        elif record and begins.seed is None and not on_firmware:
            begins = replace(begins, seed=USUAL_SEED)  # which the simulator would use anyway
        if record:
            data = {n: d for n, d in begins.files.items() if is_data(n, now.program, on_firmware)}
            carried = _with_fresh_menu(data, save_file)
            begins = Start(carried, begins.seed, game_version(now, record, replay))
        session, start = Session(now, begins, on_firmware, lines), begins
        return session

    def write_recording(path: Path) -> None:
        if not (continues_replay and loop.is_replaying):  # or the rest of it would be lost
            with writing(path):
                path.write_text(f"{start}{loop.recording}", encoding="utf-8")

    loop = PlayLoop(switch_on, Presses() if script is None else script, kept)
    window = Window(f"{target.title} - Gamebuino META", scale, has_gauges=loop.has_meter)
    with ExitStack() as at_end:
        at_end.callback(window.close)
        at_end.callback(loop.switch_off)
        if record:
            at_end.callback(write_recording, record)
        if gif:
            loop.animation = GifWriter(gif, GIF_SCALE)
            at_end.callback(loop.animation.close)
        loop.run(window)
    if is_own_game and not (save_file or is_bin(target.program.main)):
        _say_what_was_not_kept(loop.machine.files)
    if loop.has_failed:
        raise Failure("The program had stopped with the error above.")


def _say_what_was_not_kept(written: Mapping[str, bytes]) -> None:
    if name := next((name for name in written if FILE_NAME.allows(name)), None):
        print(
            f"The game wrote {name}, which was not kept. To keep it, write [{TABLE}.save] in the "
            f'{FILE} beside its code.py, and below that file = "{name}".',
            file=sys.stderr,
        )


def _with_fresh_menu(files: dict[str, bytes], save: SaveFile | None) -> dict[str, bytes]:
    """Reset the menu that the save remembers, so that the presses also fit a fresh drive."""
    if save and save.name in files:
        return files | {save.name: save.with_fresh_menu(files[save.name])}
    return files
