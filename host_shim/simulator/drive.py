"""The console's drive: a folder that is only ever read, under a layer of changes in memory."""

import errno
import os
import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from host_shim.errors import ProgramError
from host_shim.fat_names import why_not_a_name
from host_shim.specs import DRIVE_BYTES, MOST_BYTES_READ

BOOT_OUT = b"Adafruit CircuitPython 0.0.5 on 2019-05-03; Gamebuino with samd21g18\r\n"
# The console's number and words for each error. The host's may differ: in a web page ENOENT is 44.
REASONS = {
    errno.ENOENT: (2, "No such file/directory"),
    errno.EACCES: (13, "Permission denied"),
    errno.EEXIST: (17, "File exists"),
    errno.EINVAL: (22, "Invalid argument"),
    errno.EISDIR: (21, "Is a directory"),
    errno.ENOTDIR: (20, "Not a directory"),
    errno.ENOSPC: (28, "No space left on device"),
    errno.EROFS: (30, "Read-only filesystem"),
}


def os_error(kind: int) -> OSError:
    """Make the console's error for this errno: a plain OSError, never a FileNotFoundError."""
    number, reason = REASONS[kind]
    error = OSError(number)
    error.errno, error.strerror = number, reason
    return error


def read_from_laptop(path: Path) -> bytes:
    """Read a file, but refuse at once one that is far too large for the console."""
    if (size := path.stat().st_size) > MOST_BYTES_READ:
        raise ProgramError(f"{path} has {size:,} bytes, and would not fit on the console.")
    return path.read_bytes()


def _leads_nowhere(path: Path, way: list[Path]) -> bool:
    """Whether this is a broken link, or one that loops back to a folder on the `way` to it."""
    if not os.path.exists(path):
        return True
    is_folder_link = path.is_symlink() and path.is_dir()
    return is_folder_link and any(step.resolve().is_relative_to(path.resolve()) for step in way)


class Drive:
    """The files that a program sees: those of `folder`, less `left_behind`, and then `files`.

    As on the console's FAT drive, letter case does not matter, and no path leads above the root.
    A symbolic link counts as what it leads to, unless it is broken or makes a loop.
    """

    def __init__(
        self, folder: Path, files: Mapping[str, bytes], left_behind: Iterable[str] = ()
    ) -> None:
        self.folder, self._folder_as_named = folder.resolve(), folder
        self.writable = False
        self.cwd = "/"
        self.writes = 0  # how many times a file has been written to
        # By lower-case path: the path as spelt, and the data, or None for a folder.
        self._changed: dict[str, tuple[str, bytes | None]] = {}
        self._removed = {name.lower() for name in left_behind}
        self._listings: dict[Path, tuple[int, dict[str, str]]] = {}
        self.files_read: set[Path] = set()
        self._changed["boot_out.txt"] = ("boot_out.txt", BOOT_OUT)
        for name, data in files.items():
            for parent in PurePosixPath(name).parents[:-1]:
                if not self.is_folder(str(parent)):
                    self._store(str(parent), None)
            self._store(name, data)

    @property
    def written(self) -> dict[str, bytes]:
        """The files that exist only in memory: those that were given, or written since."""
        changes = self._changed.values()
        return {name: data for name, data in changes if data is not None and data is not BOOT_OUT}

    def normal(self, path: str) -> str:
        """Spell a path from the root of the drive, without the first slash."""
        if not isinstance(path, str):
            raise TypeError(f"can't convert '{type(path).__name__}' object to str implicitly")
        path = posixpath.normpath(posixpath.join(self.cwd, path.replace("\\", "/"))).lstrip("/")
        return "/".join(part.rstrip(". ") or part for part in path.split("/"))  # as FAT does

    def on_laptop(self, path: str) -> Path | None:
        """Return the laptop's file or folder at this path; None if it is missing or was changed."""
        key = self.normal(path).lower()
        if key in self._changed or key in self._removed:
            return None
        way = [self.folder]
        for part in filter(None, key.split("/")):
            name = self._listing(way[-1]).get(part)
            if name is None or _leads_nowhere(way[-1] / name, way):
                return None
            way.append(way[-1] / name)
        return way[-1]

    def for_debugger(self, path: str) -> Path | None:
        """Return a laptop's file by the folder's path as the user gave it: pdb follows no link."""
        found = self.on_laptop(path)
        return found and self._folder_as_named / found.relative_to(self.folder)

    def is_folder(self, path: str) -> bool:
        if change := self._changed.get(self.normal(path).lower()):
            return change[1] is None
        return (found := self.on_laptop(path)) is not None and found.is_dir()

    def is_file(self, path: str) -> bool:
        if change := self._changed.get(self.normal(path).lower()):
            return change[1] is not None
        return (found := self.on_laptop(path)) is not None and found.is_file()

    def read(self, path: str) -> bytes:
        if not self.is_file(path):
            raise os_error(errno.ENOENT if self._is_a_name(path) else errno.EINVAL)
        if found := self.on_laptop(path):
            self.files_read.add(found)
            return read_from_laptop(found)
        return self._changed[self.normal(path).lower()][1] or b""

    def listdir(self, path: str = "") -> list[str]:
        if not self.is_folder(path):
            raise os_error(errno.ENOENT)
        folder, found = self.normal(path), self.on_laptop(path)
        names = list(self._listing(found).values()) if found else []
        names = [name for name in names if self.on_laptop(f"/{folder}/{name}")]
        for key, (name, _) in self._changed.items():
            if posixpath.dirname(key) == folder.lower():
                names.append(posixpath.basename(name))
        return names

    def write(self, path: str, data: bytes) -> None:
        self._check_place(path)
        if self.is_folder(path):
            raise os_error(errno.EACCES)
        key = self.normal(path).lower()
        others = sum(len(kept) for name, kept in self.written.items() if name.lower() != key)
        if others + len(data) > DRIVE_BYTES:
            raise os_error(errno.ENOSPC)
        self._store(path, data)
        self.writes += 1

    def mkdir(self, path: str) -> None:
        self._check_place(path)
        if self.is_file(path) or self.is_folder(path):
            raise os_error(errno.EEXIST)
        self._store(path, None)

    def remove(self, path: str) -> None:
        self._check_place(path)
        if not self.is_file(path) and self.listdir(path):
            raise os_error(errno.EACCES)
        self._changed.pop(self.normal(path).lower(), None)
        self._removed.add(self.normal(path).lower())

    def rename(self, old: str, new: str) -> None:
        self._check_place(new)
        if self.is_folder(old):
            if f"{self.normal(new)}/".lower().startswith(f"{self.normal(old)}/".lower()):
                raise os_error(errno.EINVAL)
            self.mkdir(new)
            for name in self.listdir(old):
                self.rename(f"{old}/{name}", f"{new}/{name}")
            self.remove(old)
        else:
            data = self.read(old)
            if self.is_folder(new):
                raise os_error(errno.EISDIR)
            self.remove(old)
            self.write(new, data)

    def chdir(self, path: str) -> None:
        if not self.is_folder(path):
            raise os_error(errno.ENOENT)
        self.cwd = "/" + self.normal(path)

    def _listing(self, folder: Path) -> dict[str, str]:
        """Map a laptop folder's names by their lower case. Read it again only if it has changed."""
        try:
            stamp = folder.stat().st_mtime_ns
            if self._listings.get(folder, (None,))[0] != stamp:
                names: dict[str, str] = {}
                for name in sorted(os.listdir(folder)):
                    names.setdefault(name.lower(), name)
                self._listings[folder] = stamp, names
        except OSError:  # a file, or a folder that may not be read
            return {}
        return self._listings[folder][1]

    def _check_place(self, path: str) -> None:
        if not self.writable:
            raise os_error(errno.EROFS)
        if not self._is_a_name(path):
            raise os_error(errno.EINVAL)
        if not self.is_folder("/" + posixpath.dirname(self.normal(path))):
            raise os_error(errno.ENOENT)

    def _is_a_name(self, path: str) -> bool:
        return not any(map(why_not_a_name, self.normal(path).split("/")))

    def _store(self, path: str, data: bytes | None) -> None:
        self._changed[self.normal(path).lower()] = (self.normal(path), data)
