"""`gbsnake check`: says why a program would not start on the console."""

from gbsnake.check.headroom import headroom
from gbsnake.check.verdict import Verdict
from gbsnake.project.stamp import is_stamped
from gbsnake.project.target import Target
from host_shim.firmware.image import image_if_kept


def check(target: Target) -> None:
    verdict = Verdict(target)
    if target.is_package:
        verdict.require_sound_source()
        print(f"{target.title} is a package: its syntax and names are fine.")
        return
    payload = verdict.approve()
    if payload.note:
        print(payload.note)
    if not is_stamped(payload.files["code.py"]):
        print(headroom(payload.files, image_if_kept(), target.settings.save))
    if verdict.warnings:
        count = "1 warning" if verdict.warnings == 1 else f"{verdict.warnings} warnings"
        print(f"{target.title}: {count}. `gbsnake profile` shows where its time and heap go.")
    else:
        print(f"{target.title}: no problem found.")
