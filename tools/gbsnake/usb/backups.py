"""Copies on the laptop of what `deploy` displaces. No backup is ever changed or deleted.

A backup is a plain folder. journal.json says, for each drive, which backups wait for `restore`
and which files `deploy` has put there: see docs/reference/deploy.md.
"""

import hashlib
import itertools
import json
import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from gbsnake.errors import Failure
from gbsnake.files import is_litter, refuse_huge, write_whole
from gbsnake.project.settings import SaveFile
from gbsnake.usb.volume import contents, read_all
from host_shim.data import data_folder

Name = Annotated[str, msgspec.Meta(pattern=r"^(?![. ]*$)[^/\\:]*$")]  # which stays in its folder


class _Entry(msgspec.Struct):
    """What the journal says of one drive."""

    waiting: list[Name]
    snake: list[str]  # the files that were deployed from a cartridge
    others: list[str]
    owners: dict[str, list[str]] = msgspec.field(default_factory=dict)
    saves: dict[Name, int] = msgspec.field(default_factory=dict)


class _Journal(msgspec.Struct):
    version: Literal[1]
    drives: dict[str, _Entry]


class Backups:
    def __init__(self, drive: Path) -> None:
        self.folder = data_folder() / "backups"
        self._path = self.folder / "journal.json"
        try:
            self._journal = msgspec.convert(json.loads(self._path.read_bytes()), _Journal)
        except FileNotFoundError:
            self._journal = _Journal(1, {})
        except (ValueError, RecursionError, msgspec.ValidationError):
            raise Failure(
                f"{self._path} is damaged, or from a newer gbsnake. Move it away and try again; "
                "the backups beside it are plain folders, and `gbsnake restore FOLDER` takes one."
            ) from None
        entry = self._journal.drives.setdefault(str(drive), _Entry([], [], []))
        self._waiting, self._owners, self._saves = entry.waiting, entry.owners, entry.saves
        self._cartridge_files, self._other_files = entry.snake, entry.others

    @property
    def save_files(self) -> list[SaveFile]:
        return [SaveFile(name, size) for name, size in self._saves.items()]

    def waiting(self) -> list[Path]:
        """List the backups made since the last restore, oldest first."""
        return [self.folder / name for name in self._waiting if os.path.isdir(self.folder / name)]

    def gone(self) -> list[Path]:
        """List the backups that would be waiting, had they not been moved or deleted."""
        return sorted({self.folder / name for name in self._waiting}.difference(self.waiting()))

    def owners_files(self, on_drive: Mapping[str, bytes]) -> dict[str, bytes]:
        """Return the earliest copy of each file that deploy displaced and had not written."""
        found: dict[str, bytes] = {}
        for backup in self.waiting():
            files = read_backup(backup)
            names = self._owners.get(backup.name)
            if names is None:
                names = self._likely_owners(backup, on_drive)
            found = merged(found, {name: data for name, data in files.items() if name in names})
        return found

    def _likely_owners(self, backup: Path, on_drive: Mapping[str, bytes]) -> list[str]:
        """Guess which files are the owner's, in a backup from before the journal recorded that.

        Those that deploy never wrote are. In the first backup, so is one that turns up again later:
        the owner had it before deploy wrote the same bytes.
        """
        first, *later = self.waiting()
        since = [on_drive, *map(read_backup, later)] if backup == first else []
        return [
            name
            for name, data in read_backup(backup).items()
            if _fingerprint(name, data) not in self._other_files
            or any(files.get(name) == data for files in since)
        ]

    def was_deployed(self, name: str, data: bytes) -> bool:
        return _fingerprint(name, data) in self._cartridge_files + self._other_files

    def worth_keeping(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Leave out the files that `deploy` wrote from a cartridge: the laptop still has those."""
        return {n: d for n, d in files.items() if _fingerprint(n, d) not in self._cartridge_files}

    def keep(self, files: Mapping[str, bytes], waits: bool = True) -> Path:
        """Store these files as a new backup, and return its folder. `waits`: restore wants it."""
        stamp = time.strftime("%Y-%m-%d_%H%M%S")
        names = (stamp + (f"_{n}" if n > 1 else "") for n in itertools.count(1))
        backup = next(self.folder / name for name in names if not (self.folder / name).exists())
        for name, data in files.items():
            if name.endswith("/"):
                (backup / name).mkdir(parents=True, exist_ok=True)
            else:
                write_whole(backup / name, data)
        if waits:
            self._waiting.append(backup.name)
            self._owners[backup.name] = [n for n in files if not self.was_deployed(n, files[n])]
            self._save()
        return backup

    def note_saves(self, files: Iterable[SaveFile]) -> None:
        """Remember these save files, since nothing on the drive names a source game's save."""
        self._saves.update((file.name, file.size) for file in files)
        self._save()

    def note_deployed(self, files: Mapping[str, bytes], is_cartridge: bool) -> None:
        known = self._cartridge_files if is_cartridge else self._other_files
        known[:] = sorted({*known, *itertools.starmap(_fingerprint, files.items())})
        self._save()

    def note_restored(self) -> None:
        for known in (self._waiting, self._cartridge_files, self._other_files, self._owners):
            known.clear()
        self._save()

    def _save(self) -> None:
        write_whole(self._path, json.dumps(msgspec.to_builtins(self._journal), indent=1).encode())


def read_backup(folder: Path) -> dict[str, bytes]:
    """Return a backup's files, and its folders under names that end in "/"."""
    refuse_huge((folder / name for name in contents(folder)), "Name the folder of a backup.")
    return {name: data for name, data in read_all(folder).items() if not is_litter(Path(name).name)}


def merged(first: dict[str, bytes], second: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return all of `first`, and those files of `second` that can share a drive with it."""
    return first | {name: data for name, data in second.items() if not _clashes(name, first)}


def _clashes(name: str, others: Iterable[str]) -> bool:
    """Whether another has this name, or is a file where this needs a folder, or the reverse."""
    name = name.lower()
    return any(
        name == other or name.startswith(other + "/") or other.startswith(name + "/")
        for other in map(str.lower, others)
    )


def _fingerprint(name: str, data: bytes) -> str:
    return f"{name.lower()} {hashlib.sha256(data).hexdigest()}"
