"""The console's drive: a folder that is only ever read, under a layer of changes in memory."""

import errno
import os
import posixpath
from collections.abc import Mapping
from pathlib import Path

from host_shim.specs import DRIVE_BYTES

BOOT_OUT = b"Adafruit CircuitPython 0.0.5 on 2019-05-03; Gamebuino with samd21g18\r\n"
REASONS = {
    errno.ENOENT: "No such file/directory",
    errno.EACCES: "Permission denied",
    errno.EEXIST: "File exists",
    errno.EINVAL: "Invalid argument",
    errno.ENOSPC: "No space left on device",
    errno.EROFS: "Read-only filesystem",
}


def os_error(number: int) -> OSError:
    """A plain OSError: the console has no FileNotFoundError and the like."""
    error = OSError(number)
    error.errno, error.strerror = number, REASONS[number]
    return error


class Drive:
    """As on FAT, letter case does not matter. No path, and no link, leads out of the folder."""

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self.folder = folder.resolve()
        self.writable = False
        self.cwd = "/"
        # By lower-case path: the path as spelt, and the data, or None for a folder.
        self._changed: dict[str, tuple[str, bytes | None]] = {}
        self._removed: set[str] = set()
        self.files_read: set[Path] = set()
        self._changed["boot_out.txt"] = ("boot_out.txt", BOOT_OUT)
        for name, data in files.items():
            self._store(name, data)

    @property
    def written(self) -> dict[str, bytes]:
        changes = self._changed.values()
        return {name: data for name, data in changes if data is not None and data is not BOOT_OUT}

    def normal(self, path: str) -> str:
        """From the root, without the first slash."""
        if not isinstance(path, str):
            raise TypeError(f"can't convert '{type(path).__name__}' object to str implicitly")
        return posixpath.normpath(posixpath.join(self.cwd, path.replace("\\", "/"))).lstrip("/")

    def on_laptop(self, path: str) -> Path | None:
        """The laptop's file or folder behind this path, if the program has not changed it."""
        key = self.normal(path).lower()
        if key in self._changed or key in self._removed:
            return None
        found = self.folder
        for part in filter(None, key.split("/")):
            names = sorted(os.listdir(found)) if found.is_dir() else []
            name = next((name for name in names if name.lower() == part), None)
            if name is None:
                return None
            found /= name
        return found if found.exists() and found.resolve().is_relative_to(self.folder) else None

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
            raise os_error(errno.ENOENT)
        if found := self.on_laptop(path):
            self.files_read.add(found)
            return found.read_bytes()
        return self._changed[self.normal(path).lower()][1] or b""

    def listdir(self, path: str = "") -> list[str]:
        if not self.is_folder(path):
            raise os_error(errno.ENOENT)
        folder, found = self.normal(path), self.on_laptop(path)
        names = sorted(os.listdir(found)) if found else []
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
            self.mkdir(new)
            for name in self.listdir(old):
                self.rename(f"{old}/{name}", f"{new}/{name}")
            self.remove(old)
        else:
            data = self.read(old)
            self.remove(old)
            self.write(new, data)

    def chdir(self, path: str) -> None:
        if not self.is_folder(path):
            raise os_error(errno.ENOENT)
        self.cwd = "/" + self.normal(path)

    def _check_place(self, path: str) -> None:
        if not self.writable:
            raise os_error(errno.EROFS)
        if not self.is_folder("/" + posixpath.dirname(self.normal(path))):
            raise os_error(errno.ENOENT)

    def _store(self, path: str, data: bytes | None) -> None:
        self._changed[self.normal(path).lower()] = (self.normal(path), data)
