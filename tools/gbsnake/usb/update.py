"""The steps that deploy and restore share, from finding the drive to restarting the program."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.payload.source_maps import Maps
from gbsnake.sourcemap.tracebacks import explain
from gbsnake.usb import volume
from gbsnake.usb.lock import locked
from gbsnake.usb.plan import Plan
from gbsnake.usb.port import PortTrouble, serial_number
from gbsnake.usb.repl import Repl, connect
from gbsnake.usb.saves import Save
from gbsnake.usb.verify import verify

UNCONFIRMED = "Could not confirm that the program started: look at the console's screen."


@dataclass(frozen=True)
class Update:
    """One run of deploy or restore, on a drive that is locked for it."""

    drive: Path
    port: str | None
    uses_port: bool
    dry_run: bool
    maps: Maps  # to explain a traceback, if the program fails as it starts

    @property
    def console(self) -> str:
        """A name that tells this console from others: its serial number, or its drive's path."""
        # A plain folder given with --drive is not the drive of whichever console is plugged in.
        is_plugged_in = self.uses_port or os.path.ismount(self.drive)
        number = serial_number(self.port) if is_plugged_in else None
        return number or str(self.drive)

    def carry_out(
        self,
        plan: Plan,
        to_back_up: Iterable[str],
        saves: Iterable[Save],
        before: Callable[[], None],
        after: Callable[[], None],
    ) -> None:
        """Show the plan. Then stop the program, change the drive, and start the program."""
        new_saves = [save for save in saves if save.is_worth_keeping]
        names = dict.fromkeys([*to_back_up, *(save.file.name for save in new_saves)])
        steps = [f"back up {name}" for name in names] + plan.describe()
        print(f"{self.drive}:", *(steps or ["already up to date"]), sep="\n  ", flush=True)
        if self.dry_run:
            print("Dry run: nothing was changed.")
            return
        if plan.removals or plan.writes:
            volume.check_writable(self.drive)
        repl, trouble = None, None
        try:
            repl = connect(self.port) if self.uses_port else None
        except PortTrouble as error:
            trouble = error
        with closing(repl) if repl else nullcontext():
            for save in new_saves:
                save.keep()
            before()
            plan.carry_out()
            if repl:
                try:
                    verify(repl, plan.outcome)
                except PortTrouble as error:
                    trouble = error
            if (trouble or not repl) and (plan.removals or plan.writes):
                # On other systems, what was read back may have come from the computer's cache.
                read_back = " and read back" if sys.platform == "linux" and plan.writes else ""
                print(f"The files were copied{read_back}. Eject the drive before you unplug it.")
            after()
            if trouble:
                raise Failure(f"{trouble}\n{UNCONFIRMED}")
            if repl:
                _start(repl, self.maps)
            else:
                print(f"No serial port was {'found' if self.uses_port else 'given'}. {UNCONFIRMED}")


@contextmanager
def updating(drive: Path | None, port: str | None, dry_run: bool, maps: Maps) -> Iterator[Update]:
    """Find and lock the drive. If --drive is given without --port, no port is opened."""
    mount = volume.find(drive)
    with nullcontext() if dry_run else locked(mount):
        yield Update(mount, port, bool(port or not drive), dry_run, maps)


def _start(repl: Repl, maps: Maps) -> None:
    try:
        printed, is_running = repl.restart()
    except PortTrouble as trouble:
        raise Failure(f"{trouble}\n{UNCONFIRMED}") from None
    if "Traceback (most recent call last)" in printed or re.match(r"\S+\.mpy is ", printed):
        raise Failure(f"The program did not start:\n{explain(printed, maps)}")
    print("The program has started." if is_running else "The program ran to its end.")
