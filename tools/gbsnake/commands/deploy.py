"""`gbsnake deploy`: puts a program on the console, and keeps what it displaces."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gbsnake.check.verdict import Verdict
from gbsnake.errors import Failure
from gbsnake.payload.cartridge import refresh_committed
from gbsnake.payload.prepare import Payload
from gbsnake.payload.source_maps import maps_of
from gbsnake.project.settings import read_settings
from gbsnake.project.target import Target
from gbsnake.usb import volume
from gbsnake.usb.backups import Backups
from gbsnake.usb.plan import make_plan, outdated_by, without
from gbsnake.usb.saves import saves_on
from gbsnake.usb.update import Update, updating
from host_shim.firmware.release import card_warning, version_in
from host_shim.program import BOOT_FILES


def deploy(
    target: Target,
    drive: Path | None,
    port: str | None,
    dry_run: bool,
    build: bool,
    lines: bool,
    no_check: bool,
) -> None:
    if drive:
        volume.find(drive)  # refuse a wrong drive now, since the trial takes seconds
    verdict = Verdict(target)
    payload = verdict.approve(build, lines, on_firmware=not no_check)
    if payload.note:
        print(payload.note)
    maps = maps_of(target)
    if not dry_run:
        if not lines:
            refresh_committed(target, payload.files)
        maps.store(payload.files)
    with updating(drive, port, dry_run, maps) as update:
        version = version_in((update.drive / "boot_out.txt").read_bytes())
        if not no_check:
            verdict.require_start_on(version)
        if warning := card_warning(version):
            print(f"{warning}: see docs/console.md.")
        _deploy(_with_its_folders_save(target, payload), payload, update)


def _with_its_folders_save(target: Target, payload: Payload) -> Target:
    """Give a lone file its folder's save setting, if that save is among the files deployed."""
    if target.settings.save is None:
        with suppress(Failure):
            save = read_settings(target.program.folder).save
            if save and save.name.lower() in map(str.lower, payload.files):
                return replace(target, settings=replace(target.settings, save=save))
    return target


def _deploy(target: Target, payload: Payload, update: Update) -> None:
    drive, save_file = update.drive, target.settings.save
    backups = Backups(drive)
    saves = saves_on(drive, update.console, backups, target, payload.files)
    save = saves[save_file.name.lower()] if save_file else None
    put_back = save.to_write if save else {}
    files = without([save.file.name] if save else [], payload.files)
    room = save.room if save else 0
    plan = make_plan(drive, files | put_back, outdated_by(payload, drive), room)
    # A save that is put back displaces nothing of the owner's, and restore must leave it there.
    displaced = backups.worth_keeping(without(put_back, plan.displaced))

    def before() -> None:
        if displaced:
            backup = backups.keep(displaced)
            if all(backups.was_deployed(name, data) for name, data in displaced.items()):
                print(f"The program that was deployed before is in {backup}.")
            else:
                print(f"Your files are in {backup}; `gbsnake restore` puts them back.")
        backups.note_saves(each.file for each in saves.values())
        backups.note_deployed(without(put_back, plan.writes), bool(target.committed_build))

    def after() -> None:
        boot_files = [name for name in plan.writes if name.lower() in BOOT_FILES]
        if save:
            save.report()
        if save and (boot_files or not save.data):
            print("Eject the drive and switch the console off and on: records are kept from then.")
        elif boot_files:
            print(f"{boot_files[-1]} runs only at power-on: switch the console off and on.")

    update.carry_out(plan, displaced, saves.values(), before, after)
