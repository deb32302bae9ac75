"""Keeps the latest trials in the data folder, for the next command that would play the same.

Whatever goes wrong here only costs the time of playing the trial again.
"""

import gzip
import hashlib
import importlib.metadata
import io
import pickle
import sys
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

import host_shim
from gbsnake.files import write_whole
from gbsnake.project.target import PACKAGE
from gbsnake.sourcemap.maps import builds_folder

MOST_KEPT = 64  # trials, of some 30 KB each; one `check` of source plays about six
SOURCE_FOLDERS = (PACKAGE, Path(host_shim.__file__).parent)


def path_for(*inputs: object) -> Path:
    """Name a trial's file by a hash of its inputs and of the tools' own source."""
    name = hashlib.sha256(ascii((_tools(), inputs)).encode()).hexdigest()[:32]
    return builds_folder() / "trials" / f"{name}.gz"


def load(path: Path, classes: Collection[type]) -> object:
    """Return the stored trial, or None if it is missing, damaged or not made of `classes`."""
    allowed = {(kind.__module__, kind.__qualname__): kind for kind in classes}

    class Reader(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> type:
            return allowed[module, name]

    # gzip's checksum finds damage. A pickle that is not ours can raise any kind of error.
    with suppress(Exception):
        found = Reader(io.BytesIO(gzip.decompress(path.read_bytes()))).load()
        with suppress(OSError):
            path.touch()  # store() deletes the trials that were unused for longest
        return found
    return None


def store(path: Path, trial: object) -> None:
    with suppress(OSError):
        write_whole(path, gzip.compress(pickle.dumps(trial)))
        kept = filter(Path.is_file, path.parent.iterdir())
        for old in sorted(kept, key=lambda file: file.stat().st_mtime_ns)[:-MOST_KEPT]:
            old.unlink()


@cache
def _tools() -> str:
    """Hash the tools' source. A version number would not change when a clone is edited."""
    digest = hashlib.sha256(ascii((sys.version, importlib.metadata.version("unicorn"))).encode())
    for folder in SOURCE_FOLDERS:
        for path in sorted(filter(Path.is_file, folder.rglob("*.py"))):
            digest.update(path.read_bytes())
    return digest.hexdigest()
