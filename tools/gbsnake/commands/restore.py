"""`gbsnake restore`: takes off what deploy wrote, and puts back what it displaced."""

from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.payload.source_maps import Maps
from gbsnake.usb import volume
from gbsnake.usb.backups import Backups, merged, read_backup
from gbsnake.usb.plan import make_plan, without
from gbsnake.usb.saves import saves_on
from gbsnake.usb.update import Update, updating


def restore(backup: Path | None, drive: Path | None, port: str | None, dry_run: bool) -> None:
    with updating(drive, port, dry_run, Maps(Path(), None)) as update:
        _restore(backup, update)


def _restore(backup: Path | None, update: Update) -> None:
    backups = Backups(update.drive)
    saves = saves_on(update.drive, update.console, backups)
    present = volume.read_all(update.drive)
    deployed = [name for name, data in present.items() if backups.was_deployed(name, data)]
    waiting, gone = backups.waiting(), backups.gone()
    # A save that is on the drive stays: a backup's copy of it would be older.
    files = without([name for name in saves if saves[name].data], backups.owners_files(present))
    if backup:
        if not (chosen := without(saves, read_backup(backup))):
            raise Failure(
                f"{backup} holds nothing to restore. The backups are in {backups.folder}."
            )
        replaced = {name.lower() for name in deployed}
        files = merged(chosen, {name: files[name] for name in files if name.lower() in replaced})
    elif not waiting and (gone or not deployed):
        raise Failure(
            f"No backup waits for {update.drive}. Any earlier ones are in {backups.folder}; "
            "`gbsnake restore FOLDER` puts one back."
        )
    plan = make_plan(update.drive, files, deployed)
    newer = backups.worth_keeping(plan.displaced)
    others = [other for other in waiting if _holds_more(other, files)]

    def before() -> None:
        if newer:
            print(f"What this displaces is in {backups.keep(newer, waits=False)}.")

    def after() -> None:
        backups.note_restored()
        for other in others:
            print(f'There is another backup: gbsnake restore "{other}"')

    for folder in gone:
        print(f"warning: the backup {folder} has gone, so its files cannot be put back.")
    print(f"Restoring {backup or 'the drive as it was before the first deploy'}.")
    update.carry_out(plan, newer, saves.values(), before, after)


def _holds_more(backup: Path, restored: dict[str, bytes]) -> bool:
    files = {name: data for name, data in read_backup(backup).items() if not name.endswith("/")}
    return not files.items() <= restored.items()
