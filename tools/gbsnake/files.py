"""Names and writes the laptop's own files."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gbsnake.errors import Failure
from host_shim.specs import MOST_BYTES_READ


def refuse_huge(paths: Iterable[Path], advice: str) -> None:
    """By their sizes, so that a film is never read. NAME in the advice is the largest one's."""
    sizes = {path: path.stat().st_size for path in paths if path.is_file()}
    if sum(sizes.values()) > MOST_BYTES_READ:
        largest = max(sizes, key=sizes.__getitem__)
        raise Failure(
            f"{largest} has {sizes[largest]:,} bytes, and would not fit on the console. "
            f"{advice.replace('NAME', largest.name)}"
        )


def without_accents(name: str) -> str:
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """An OSError in the block names `path`. That of a full disk names no file by itself."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def is_litter(name: str) -> bool:
    """Whether a file manager leaves a file of this name in the folders that it shows."""
    return name.lower() in (".ds_store", "thumbs.db", "desktop.ini") or name.startswith("._")


def is_partial(path: Path) -> bool:
    """Whether write_whole() is writing it, or was killed while it did."""
    return bool(re.fullmatch(r"\.\d+\.part", path.name))


def write_whole(path: Path, data: bytes) -> None:
    """If this is cut short, the file is as it was."""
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
