"""`gbsnake deploy` and `gbsnake restore`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gbsnake.build.command import refresh_committed
from gbsnake.build.tracebacks import explain
from gbsnake.check.command import approve
from gbsnake.errors import Failure
from gbsnake.target import SNAKE_SAVE, Target
from gbsnake.usb import drive as drives
from gbsnake.usb.backups import Backups, read_backup
from gbsnake.usb.plan import Plan, make_plan, shadows
from gbsnake.usb.port import PortTrouble
from gbsnake.usb.repl import Repl, connect

UNCONFIRMED = "Could not confirm that the program started: look at the console's screen."


def deploy(
    target: Target,
    drive: Path | None,
    port: str | None,
    dry_run: bool,
    build: bool,
    lines: bool,
    no_check: bool,
) -> None:
    shipment = approve(target, build, lines, on_firmware=not no_check)
    if not dry_run and not lines:
        refresh_committed(target, shipment.files)
    files, save = shipment.files, target.save
    mount = drives.find(drive)
    lacks_save = save and save.name not in map(str.lower, drives.contents(mount))
    plan = make_plan(mount, files, shadows(files, mount), save.size if save and lacks_save else 0)
    backups = Backups(mount)
    yours = backups.worth_keeping(plan.displaced)
    _show(plan, yours)
    if dry_run:
        print("Dry run: nothing was changed.")
        return

    def prepare() -> None:
        if yours:
            print(f"Your files are in {backups.keep(yours)}; `gbsnake restore` puts them back.")
        backups.note_deployed(plan.writes, bool(target.committed_build))

    with _console_held(plan, port, uses_port=bool(port or not drive), prepare=prepare):
        if save and (lacks_save or "boot.py" in plan.writes):
            print("Eject the drive and switch the console off and on: records are kept from then.")
        elif "boot.py" in plan.writes:
            print("boot.py runs only at power-on: switch the console off and on.")


def restore(backup: Path | None, drive: Path | None, port: str | None, dry_run: bool) -> None:
    target = drives.find(drive)
    backups = Backups(target)
    waiting = backups.waiting()
    if backup is None and not waiting:
        raise Failure(
            f"No backup waits for {target}. Any earlier ones are in {backups.folder}; "
            "`gbsnake restore FOLDER` puts one back."
        )
    backup = backup or waiting[0]
    if not (files := read_backup(backup)):
        raise Failure(f"{backup} holds no files. The backups are in {backups.folder}.")
    deployed = [
        name
        for name, size in drives.contents(target).items()
        if size is not None
        and name.lower() not in map(str.lower, files)
        and backups.was_deployed(name, (target / name).read_bytes())
    ]
    # The save file is the console's to write, even if a folder given here holds one.
    files.pop(SNAKE_SAVE.name, None)
    plan = make_plan(target, files, deployed)
    newer = backups.worth_keeping(plan.displaced)
    print(f"Restoring {backup}")
    _show(plan, newer)
    if dry_run:
        print("Dry run: nothing was changed.")
        return

    def prepare() -> None:
        if newer:
            print(f"What this displaces is in {backups.keep(newer, waits=False)}.")

    with _console_held(plan, port, uses_port=bool(port or not drive), prepare=prepare):
        backups.note_restored()
        for other in waiting:
            if other != backup:
                print(f'There is another backup: gbsnake restore "{other}"')


def _show(plan: Plan, to_back_up: dict[str, bytes]) -> None:
    steps = [f"back up {name}" for name in to_back_up] + plan.describe()
    print(f"{plan.drive}:", *(steps or ["already up to date"]), sep="\n  ")


@contextmanager
def _console_held(
    plan: Plan, device: str | None, uses_port: bool, prepare: Callable[[], None]
) -> Iterator[None]:
    """Stop the program, prepare, carry out the plan, run the block, and start the program."""
    if plan.removals or plan.writes:
        drives.check_writable(plan.drive)
    repl, trouble = None, None
    try:
        repl = connect(device) if uses_port else None
    except PortTrouble as error:
        trouble = error
    try:
        prepare()
        plan.carry_out()
        print("The files are on the console." + " Each was read back." * bool(plan.writes))
        yield
        if repl:
            _start(repl)
        elif trouble:
            raise Failure(f"{trouble}\n{UNCONFIRMED}")
        else:
            print(f"No serial port was {'found' if uses_port else 'given'}. {UNCONFIRMED}")
    finally:
        if repl:
            repl.close()


def _start(repl: Repl) -> None:
    try:
        printed, is_running = repl.restart()
    except PortTrouble as trouble:
        raise Failure(f"{trouble}\n{UNCONFIRMED}") from None
    if "Traceback (most recent call last)" in printed or re.match(r"\w+\.mpy is ", printed):
        raise Failure(f"The program did not start:\n{explain(printed)}")
    print("The program has started." if is_running else "The program ran to its end.")
