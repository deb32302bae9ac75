"""The comments at the top of a built code.py: that it is built, and which save file it has."""

import json
from contextlib import suppress
from pathlib import Path

from gbsnake.project.settings import TABLE, SaveFile, parse_settings

STAMP = "# Built by gbsnake\n"
SAVE_LINE = "#save="


def stamp(save: SaveFile | None) -> str:
    if save is None:
        return STAMP
    facts = {"file": save.name, "size": save.size, "button": save.button}
    pairs = [*facts.items(), ("menu-bytes", save.menu_bytes)]
    table = ",".join(f"{key}={json.dumps(value)}" for key, value in pairs if value)
    return f"{STAMP}{SAVE_LINE}{{{table}}}\n"


def stamped_save(loader: bytes, path: Path) -> SaveFile | None:
    """Return the save file that a built code.py names. `path` is only for messages."""
    for line in loader.decode(errors="replace").splitlines():
        if line.startswith(SAVE_LINE):
            return parse_settings(f"{TABLE}.{line[1:]}".encode(), path).save
    return None


def is_stamped(data: bytes) -> bool:
    return data.startswith(STAMP.strip().encode())


def is_built(folder: Path) -> bool:
    with suppress(OSError):
        return is_stamped((folder / "code.py").read_bytes())
    return False
