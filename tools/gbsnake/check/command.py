"""`gbsnake check`: why a program would not start on the console. `build` and `deploy` ask too."""

import sys

from gbsnake import space
from gbsnake.build.loader import is_built, is_stamped
from gbsnake.build.tracebacks import explain
from gbsnake.bundle import bundle
from gbsnake.check.source import judge
from gbsnake.errors import Failure
from gbsnake.firmware import image_if_kept
from gbsnake.shipment import Shipment, pack
from gbsnake.target import Target
from gbsnake.trial import FRAMES, Trial, try_out
from host_shim.firmware import fat
from host_shim.specs import CLUSTER, DRIVE_BYTES, WORK_MS

UNSEEN = "Heap and speed were not tried: that needs the console's firmware. See `gbsnake firmware`."
SMALLER_HEAP_ELSEWHERE = 256  # firmware 0.0.5 has up to this much less than 0.0.2


def check(target: Target) -> None:
    if target.is_package:
        _require_sound_source(target)
        print(f"{target.title} is a package: its syntax and names are fine.")
        return
    if note := approve(target).note:
        print(note)
    print(f"{target.title}: no problem found.")


def approve(
    target: Target, force_build: bool = False, lines: bool = False, on_firmware: bool = True
) -> Shipment:
    """What to put on the drive, or else a Failure that says why it would not start."""
    _require_sound_source(target, is_strict=on_firmware)
    shipment = pack(target, force_build, lines)
    _require_room(target, shipment)
    if on_firmware:
        _require_start(target, shipment)
    return shipment


def _require_sound_source(target: Target, is_strict: bool = True) -> None:
    problems, warnings = judge(bundle(target))
    for line in problems + warnings:
        print(line)
    if problems and is_strict:
        raise Failure(f"{target.title} would not start on the console.")


def _require_room(target: Target, shipment: Shipment) -> None:
    sizes, room = {name: len(data) for name, data in shipment.files.items()}, DRIVE_BYTES
    if target.save:
        sizes[target.save.name] = target.save.size
        room -= CLUSTER  # for boot_out.txt to grow into
    if (used := space.space_for(sizes)) > room:
        largest = space.itemised(sizes)
        print(f"The files need {used:,} bytes of drive, and may have {room:,}: {largest}")
        raise Failure(f"{target.title} would not fit on the console.")
    fat.pack(shipment.files)  # the directory has a size too
    print(f"Drive: {used:,} of {room:,} bytes{', with the save file' if target.save else ''}.")


def _require_start(target: Target, shipment: Shipment) -> None:
    image = image_if_kept()
    if image is None:
        print(UNSEEN)
        return
    trial = try_out(image, shipment.files)
    print(f"Firmware {trial.version}, {len(trial.meter.times)} frames: {trial.meter}.")
    if trial.error:
        sys.stdout.flush()
        error = explain(_with_lines(target, shipment, image, trial).error)
        raise Failure(f"{error}\n{target.title} fails on the console.")
    if trial.is_slow:
        print(
            f"warning: {trial.meter.slow_frames} of {FRAMES} frames took over {WORK_MS} ms, so the "
            "game will run slowly. Draw only what changed, and keep loops short."
        )
    if trial.meter.least_free is not None and trial.meter.least_free < SMALLER_HEAP_ELSEWHERE:
        print(
            "warning: so little heap is free that another firmware, or a longer game, may run out."
        )


def _with_lines(target: Target, shipment: Shipment, image: bytes, trial: Trial) -> Trial:
    """The same failure with its exact line, unless line numbers change what happens."""
    if is_built(target.program.folder) or not is_stamped(shipment.files["code.py"]):
        return trial
    again = try_out(image, pack(target, force_build=True, lines=True).files)
    return again if again.error.splitlines()[-1:] == trial.error.splitlines()[-1:] else trial
