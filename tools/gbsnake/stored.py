"""Keeps a dataclass as JSON in the data folder, for notes that the tools can do without."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from gbsnake.files import write_whole

Note = TypeVar("Note")


def store(path: Path, note: Any) -> None:
    with suppress(OSError):
        write_whole(path, json.dumps(asdict(note)).encode())


def load(path: Path, kind: type[Note]) -> Note | None:
    """Return the stored note, or None if the file is missing, damaged or of another shape."""
    with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
        return msgspec.convert(json.loads(path.read_bytes()), kind, str_keys=True)
    return None
