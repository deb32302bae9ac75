"""`gbsnake profile`: where a program's time and heap go, on the real firmware."""

import itertools
import sys
from pathlib import Path

from gbsnake.art.module import refresh_sprites
from gbsnake.errors import Failure
from gbsnake.laptop.causes import with_cause
from gbsnake.laptop.replay import read_inputs
from gbsnake.payload.prepare import payload_for
from gbsnake.payload.source_maps import maps_of
from gbsnake.payload.space import features_advice
from gbsnake.profile.memory import code_report, heap_report
from gbsnake.profile.names import Names
from gbsnake.profile.timing import FrameWork, frame_work, time_report
from gbsnake.project.target import Target
from gbsnake.sourcemap.tracebacks import explain
from gbsnake.trial import trial
from host_shim.firmware.board import Board
from host_shim.firmware.image import required_image
from host_shim.presses import Presses

NO_COMPILER = "There is no compiler, so no lines, and a function counts all that is inlined in it."
NO_SOURCE = "It was built elsewhere, so these are not the source's names."


def profile(
    target: Target,
    frames: int | None,
    first_frame: int | None,
    press: Presses | None,
    replay: Path | None,
    save: Path | None,
) -> None:
    recorded, start = read_inputs(target, replay, save)
    script = recorded if replay else press
    image = required_image()
    if script is None:
        presses, length = trial.random_presses(), trial.FRAMES
    else:
        presses, length = map(script.at, itertools.count()), script.length(trial.FRAMES)
    frames, first = length if frames is None else frames, first_frame or 0
    if first and first >= frames:
        raise Failure(
            f"--from {first} leaves nothing: it plays {frames:,} frames, counted from 0. "
            "Start earlier, or play more with --frames."
        )
    refresh_sprites(target)
    files, maps = payload_for(target).files, maps_of(target)
    names = Names(files, maps)
    work: list[FrameWork] = []

    def note(board: Board, free_before: int) -> None:
        work.append(frame_work(board.frames - 1, board.machine.frame_samples, free_before, names))

    result = trial.play(image, files, presses, frames, note, first, start)
    form = "built" if names.has_loader else "as source"
    played = "1 frame" if len(work) == 1 else f"{len(work):,} frames"
    if script is None:
        played += " of random presses"
    if first:
        played += f", from frame {first}"
    print(f"{target.title}, {form}, on firmware {result.version}: {played}.")
    if first and not work:
        print(f"The program did not get as far as frame {first}.")
    elif first + len(work) < frames and not result.error:
        print("The program ended there.")
    if names.has_loader and not (names.listing and names.listing.sizes):
        print(NO_COMPILER if names.map else NO_SOURCE)
    if work:
        print("", *time_report(work, result.meter.pace, names), sep="\n")
    census, tightest = result.meter.census, result.meter.tightest
    report = heap_report(census, tightest, names) if census and tightest else code_report(names)
    if heap := list(report):
        print("", *heap, sep="\n")
    if result.error:
        sys.stdout.flush()
        error = with_cause(explain(result.error, maps), target.program.folder)
        cure = features_advice(target) if result.is_out_of_heap else ""
        raise Failure("\n".join(filter(None, [error, result.doubt, cure])))
