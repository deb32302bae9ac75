"""Writes the laptop's own files."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """If this is cut short, the file is as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    with partial.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
