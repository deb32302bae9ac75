"""The marks by which the tools know what they made: a built code.py with its save, and a page."""

import json
from contextlib import suppress
from pathlib import Path

from gbsnake.project.settings import TABLE, SaveFile, parse_settings

STAMP = "# Built by gbsnake\n"
SAVE_LINE = "#save="
PAGE_STAMP, HEAD_BYTES = '<meta name="generator" content="gbsnake">', 512
PAGE_ENDS = (".html", ".htm")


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


def is_page(path: Path) -> bool:
    if path.suffix.lower() in PAGE_ENDS and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return PAGE_STAMP.encode() in file.read(HEAD_BYTES)
    return False
