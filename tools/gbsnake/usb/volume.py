"""Finds the console's drive, and changes it so that each file is either whole or absent."""

import errno
import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from gbsnake.errors import Failure
from gbsnake.project.settings import PARTIAL_ON_DRIVE
from gbsnake.usb.port import WAKE_IT
from gbsnake.usb.repl import GAMEBUINO

PARTIAL = PARTIAL_ON_DRIVE
MAY_HANG = ("nfs", "cifs", "smb", "afp", "webdav", "autofs", "fuse.")  # network file systems


def find(given: Path | None) -> Path:
    """Return the console's drive: the one that is `given`, or else the only one mounted."""
    if given:
        if not _is_gamebuino(given):
            raise Failure(
                f"{given} is not a Gamebuino's drive: {_what_it_lacks(given)}. --drive takes the "
                f'top of the drive called CIRCUITPY, whose boot_out.txt says "{GAMEBUINO}". '
                f"{WAKE_IT} For the SD card, use `gbsnake build --sd`; for a plain folder, --out."
            )
        return given.resolve()
    drives: list[Path] = []
    for partition in psutil.disk_partitions(all=True):
        mount = Path(partition.mountpoint)
        is_console = not partition.fstype.startswith(MAY_HANG) and _is_gamebuino(mount)
        if is_console and not any(_is_same(mount, other) for other in drives):
            drives.append(mount)
    if not drives:
        raise Failure(f"No Gamebuino drive found. {WAKE_IT} If it is mounted, use --drive.")
    if len(drives) > 1:
        names = ", ".join(map(str, drives))
        raise Failure(f"More than one console: {names}. Choose one with --drive and --port.")
    return drives[0]


def _what_it_lacks(folder: Path) -> str:
    if not os.path.isdir(folder):
        return "there is no such folder"
    if os.path.isfile(folder / "boot_out.txt"):
        return "its boot_out.txt names no Gamebuino"
    return "it has no boot_out.txt"


def _is_same(mount: Path, other: Path) -> bool:
    # On Windows samefile goes by the volume's serial number, which consoles may share.
    return mount.resolve() == other.resolve() if sys.platform == "win32" else mount.samefile(other)


def _is_gamebuino(folder: Path) -> bool:
    try:
        return GAMEBUINO.encode() in (folder / "boot_out.txt").read_bytes()
    except OSError:
        return False


def contents(drive: Path) -> dict[str, int | None]:
    """Map the path of everything on the drive to its size, or to None if it is a folder."""
    found: dict[str, int | None] = {}
    for parent, folders, files in os.walk(drive):
        for name in (*folders, *files):
            path = Path(parent, name)
            size = path.lstat().st_size if name in files else None
            found[path.relative_to(drive).as_posix()] = size
    return dict(sorted(found.items()))


def read_all(drive: Path, only: Mapping[str, int | None] | None = None) -> dict[str, bytes]:
    """Read every file, or `only` that part of contents(). A folder's name gets a "/" at its end."""
    sizes = contents(drive) if only is None else only
    files = {name: (drive / name).read_bytes() for name in sizes if sizes[name] is not None}
    return files | {name + "/": b"" for name in sizes if sizes[name] is None}


def check_writable(drive: Path) -> None:
    if not os.access(drive, os.W_OK):
        raise explained(drive, OSError(errno.EROFS, ""))


def explained(drive: Path, error: OSError) -> Failure:
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return Failure(
            f"{drive} is read-only. Eject it, switch the console off and on, and try again. "
            "If that does not help, see Troubleshooting in docs/console.md."
        )
    if error.errno == errno.ENOSPC:
        return Failure(f"{drive} is full. Move other files off it, empty its trash, and try again.")
    return Failure(f"{drive}: {error.strerror}. Check the cable, and try again.")


def remove(drive: Path, name: str) -> None:
    path = drive / name
    if path.is_dir() and not path.is_symlink():
        # macOS deletes a file's sidecar with it, so the sidecar may be gone already.
        shutil.rmtree(path, ignore_errors=True)
        if path.exists():
            path.rmdir()
    else:
        path.unlink(missing_ok=True)
    _sync_folder(path.parent)


def write(drive: Path, name: str, data: bytes) -> None:
    """Make a folder ("lib/"), or write a file, which gets its name only once it reads back."""
    path, partial = drive / name, drive / PARTIAL
    if name.endswith("/"):
        path.mkdir(parents=True, exist_ok=True)
    else:
        with partial.open("wb") as file:
            (drive / sidecar(PARTIAL)).unlink(missing_ok=True)  # the data may need its 4,096 bytes
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if read_past_cache(partial) != data:
            raise Failure(f"{name} did not read back as written. Check the cable, and try again.")
        partial.replace(path)
    for made in (PARTIAL, name):
        (drive / sidecar(made)).unlink(missing_ok=True)
    _sync_folder(path.parent)


def sidecar(name: str) -> str:
    """Return the name of the hidden file that macOS makes beside this one."""
    return Path(name).with_name("._" + Path(name).name).as_posix()


def read_past_cache(path: Path) -> bytes:
    """Read a file from the device, not the computer's cache. That is certain only on Linux."""
    with path.open("rb") as file:
        if sys.platform == "linux":
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        elif sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(file, fcntl.F_NOCACHE, 1)
        return file.read()


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and may hold back the FAT even with quick removal.
    # There only verify.py, or ejecting the drive, makes sure that the console has the files.
    with suppress(PermissionError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
