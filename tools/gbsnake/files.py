"""Helpers for the laptop's own files: their names, their sizes, and writing them safely."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gbsnake.errors import Failure
from host_shim.specs import MOST_BYTES_READ


def refuse_huge(paths: Iterable[Path], advice: str) -> None:
    """Raise Failure if the files are far too large. NAME in `advice` stands for the largest."""
    sizes = {path: path.stat().st_size for path in paths if path.is_file()}
    if sum(sizes.values()) > MOST_BYTES_READ:
        largest = max(sizes, key=sizes.__getitem__)
        raise Failure(
            f"{largest} has {sizes[largest]:,} bytes, and would not fit on the console. "
            f"{advice.replace('NAME', largest.name)}"
        )


def in_any_case(path: Path) -> list[Path]:
    """List what has this name in any letter case, as a FAT drive or SD card would find it."""
    return sorted(each for each in path.parent.glob("*") if each.name.lower() == path.name.lower())


def without_accents(name: str) -> str:
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Put `path` into any OSError of the block. A full disk's error names no file by itself."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def is_litter(name: str) -> bool:
    """Whether a file manager leaves a file of this name in the folders that it shows."""
    return name.lower() in (".ds_store", "thumbs.db", "desktop.ini") or name.startswith("._")


def is_partial(path: Path) -> bool:
    """Whether this is a temporary file of write_whole(), which a killed run may leave behind."""
    return bool(re.fullmatch(r"\.\d+\.part", path.name))


def write_whole(path: Path, data: bytes) -> None:
    """Write a file all at once, so that an interruption leaves the old one unharmed."""
    partial = path.with_name(f".{os.getpid()}.part")  # another run may be writing here too
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with writing(path):
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()
