"""Puts a game, the handheld and the files of static/page/ together as one page, and writes it."""

import base64
import os
import re
import struct
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from PIL.Image import Image

from gbsnake import keys
from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.project.settings import SaveFile, read_settings
from gbsnake.project.stamp import PAGE_ENDS, PAGE_STAMP, is_page
from gbsnake.project.target import Target
from gbsnake.web import handheld
from gbsnake.web.bundle import pack, unpack
from gbsnake.web.words import PAGE_WORDS
from host_shim.screen import rgb565
from host_shim.specs import DRIVE_BYTES

SCRIPTS = ("message", "fit", "handheld", "pause", "saves", "save_panel", "page")
ARCHIVE = re.compile(r'(?<=id="archive" type="text/plain">)[^<]*')


def require_ours(path: Path) -> None:
    """Refuse a path that is not fit for a page, or that holds a file which we did not make."""
    if os.path.lexists(path) and not is_page(path):
        raise Failure(
            f"{path} was not made by gbsnake, so it is left as it is. Choose another name."
        )
    if path.suffix.lower() not in PAGE_ENDS:
        raise Failure(f"A browser would not open {path} as a page. End its name with .html.")


def make_page(target: Target, files: Mapping[str, bytes], title: Image, pyodide: str) -> str:
    """Return the page's text. `files` are the game's, and `title` is shown while it loads."""
    save = target.settings.save or _save_of_a_lone_file(target, files)
    facts = handheld.handheld_facts(pyodide) | {
        "name": target.name,
        "main": target.program.main.name,
        "stack": target.settings.stack,
        "save": save and _save_facts(save, files),
        "title": _base64(_as_rgb565(title)),
        "words": PAGE_WORDS,
    }
    on_screen = handheld.fill_in("page/on_screen.html", PAGE_WORDS)
    hints = keys.LEGEND | {PAGE_WORDS["pause"]: "Esc"}
    return handheld.fill_in(
        "page/page.html",
        PAGE_WORDS | {"name": target.name},
        stamp=PAGE_STAMP,
        handheld=handheld.handheld_html(target.name, on_screen=on_screen),
        legend="".join(f"<li><b>{what}</b> {names}</li>" for what, names in hints.items()),
        style=handheld.static(handheld.STYLE, "page/page.css"),
        script=handheld.static(*handheld.SCRIPTS, *(f"page/{name}.js" for name in SCRIPTS)),
        game=handheld.json_for_page(facts),
        archive=_base64(pack(files)),
    )


def _save_of_a_lone_file(target: Target, files: Mapping[str, bytes]) -> SaveFile | None:
    """Find the save of a program such as pong.py in the settings beside it.

    Those may belong to a code.py there. Then they count only if this program names the save.
    """
    folder = target.program.folder
    if not (folder / "code.py").exists():
        return read_settings(folder).save
    with suppress(Failure):  # a mistake in another game's settings
        save = read_settings(folder).save
        if save and any(save.name.lower().encode() in data.lower() for data in files.values()):
            return save
    return None


def _save_facts(save: SaveFile, files: Mapping[str, bytes]) -> dict[str, object]:
    first = {name.lower(): data for name, data in files.items()}.get(save.name.lower())
    return {
        "name": save.name,
        "button": save.button,
        "size": save.size,
        "mostBytes": DRIVE_BYTES,
        "menuBytes": save.menu_bytes,
        "first": None if first is None else _base64(first),  # a save that the game comes with
    }


def write_page(page: str, path: Path) -> None:
    """Write the page, unless it is there already with only its archive packed by another zlib."""
    data = page.encode(errors="replace")
    with suppress(OSError, ValueError, zipfile.BadZipFile, zlib.error):
        if contents_of(path.read_bytes()) == contents_of(data):
            return
    write_whole(path.resolve(), data)


def contents_of(page: bytes) -> dict[str, bytes]:
    """Return the files in a page's archive, and under the name "" all the rest of the page."""
    text = page.decode()
    packed = base64.b64decode("".join(ARCHIVE.findall(text)))
    return unpack(packed) | {"": ARCHIVE.sub("", text).encode()}


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _as_rgb565(picture: Image) -> bytes:
    colors = struct.iter_unpack("BBB", picture.convert("RGB").tobytes())
    return b"".join(struct.pack("<H", rgb565(*color)) for color in colors)
