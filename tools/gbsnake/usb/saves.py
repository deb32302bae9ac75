"""Copies on the laptop of a console's save files, for the day that its drive is erased.

Nothing here can tell the better of two saves, so no copy is ever changed or deleted.
"""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.project.settings import SaveFile
from gbsnake.project.target import Target, bundled_settings, resolve
from gbsnake.usb import volume
from gbsnake.usb.backups import Backups
from host_shim import Console, ProgramError
from host_shim.data import data_folder
from host_shim.specs import CLUSTER


class Save:
    """One game's save file, and what to do with it. Only keep() changes anything."""

    def __init__(
        self, file: SaveFile, data: bytes, console: str, program: Path | None, start: bytes | None
    ) -> None:
        """`data` is the save on the drive, and is empty if there is none.

        If the save's game is being deployed, `program` is that game, and `start` the starting save
        that comes with it, if any.
        """
        self.file, self.data, self._program, self._start = file, data, program, start
        self._folder = data_folder() / "saves" / re.sub(r"\W+", "-", console).strip("-")[-100:]
        copies = {path: path.read_bytes() for path in self._copies_in("[0-9]*/*", self._folder)}
        self._copies = {path: copy for path, copy in copies.items() if self._has_records(copy)}
        self._newest = max(self._copies, default=None)
        self.is_worth_keeping = data not in copies.values() and self._has_records(data)

    @property
    def to_put_back(self) -> dict[str, bytes]:
        if self.data or not self._newest:
            return {}
        return {self.file.name: self._copies[self._newest]}

    @property
    def to_write(self) -> dict[str, bytes]:
        """The save for a drive that has none: the last copy kept, or else the starting save."""
        if self.data or self._newest or self._start is None:
            return self.to_put_back
        return {self.file.name: self._start}

    @property
    def room(self) -> int:
        """The bytes to reserve on the drive for a new save."""
        return 0 if self.data or any(self.to_write.values()) else self.file.size

    def keep(self) -> None:
        """Copy the drive's save to a new folder on the laptop."""
        # Numbered, because a laptop's clock can go backwards.
        numbers = (re.match(r"\d+", path.name) for path in self._folder.glob("*"))
        number = 1 + max((int(found[0]) for found in numbers if found), default=0)
        path = self._folder / f"{number:04}_{time.strftime('%Y-%m-%d')}" / self.file.name
        write_whole(path, self.data)
        earlier = f" Earlier ones stay in {self._folder}." if self._newest else ""
        print(f"A copy of the records is in {path}.{earlier}")

    def report(self) -> None:
        """After a deploy, say whether records were put back, or how to get them back."""
        name = self.file.name
        if self.to_put_back:
            print(
                f"The drive had no {name}, so the records in {self._newest} were put back. "
                "To start afresh, delete it from the drive, eject, and switch off and on."
            )
        elif self._newest and not self._has_records(self.data):
            print(
                f"The drive's {name} is new or damaged. To get back the records in "
                f"{self._newest}, delete it from the drive and deploy again."
            )
        elif not self.data and self._copies_in("*/*/*", self._folder.parent):
            print(
                f"The drive has no {name}. If one of those in {self._folder.parent} "
                "is this console's, copy it onto the drive."
            )

    def _copies_in(self, pattern: str, folder: Path) -> list[Path]:
        return [
            path for path in folder.glob(pattern) if path.name.lower() == self.file.name.lower()
        ]

    def _has_records(self, data: bytes) -> bool:
        """Whether a save is worth having: not cut short, erased, or as the game first makes it."""
        # In a small file, bytes that are all alike may well be a score.
        is_erased = len(data) >= CLUSTER and set(data) in ({0}, {0xFF})
        if len(data) < self.file.size or is_erased or data == self._start:
            return False
        return self.file.with_fresh_menu(data) != self._fresh

    @cached_property
    def _fresh(self) -> bytes | None:
        """The save that the game makes on a fresh drive, found by starting it on the simulator."""
        if self._program:
            with suppress(ProgramError), Console(self._program) as fresh:
                with suppress(ProgramError):  # a built game may not load, but its boot.py has run
                    fresh.advance()
                return fresh.files.get(self.file.name)
        return None


def saves_on(
    drive: Path,
    console: str,
    backups: Backups,
    target: Target | None = None,
    shipped: Mapping[str, bytes] | None = None,
) -> dict[str, Save]:
    """Return a Save for each game that has been on this drive, by its name in small letters.

    `console` tells this console from others. `target` is the program that is being deployed,
    and `shipped` are its files.
    """
    # Always look for the bundled game's save: an old cartridge or journal may not name it.
    files = [bundled_settings().save, *backups.save_files]
    with suppress(Failure, ProgramError, OSError):  # a built game may have been copied by hand
        files.append(resolve(drive).settings.save)
    games: list[tuple[SaveFile, Path | None]] = [(file, None) for file in files if file]
    if target and target.settings.save:
        games.append((target.settings.save, target.program.main))
    spelt = {name.lower(): name for name, size in volume.contents(drive).items() if size}
    starts = {name.lower(): data for name, data in (shipped or {}).items()}
    saves = {}
    for file, program in games:
        name = file.name.lower()
        data = volume.read_past_cache(drive / spelt[name]) if name in spelt else b""
        if backups.was_deployed(name, data):  # another game has a data file of that name
            data = b""
        saves[name] = Save(file, data, console, program, starts.get(name) if program else None)
    return saves
