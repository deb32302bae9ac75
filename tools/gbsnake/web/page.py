"""Fills in the files of static/, and writes the result as one page."""

import base64
import html
import os
import re
import struct
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from string import Template

from PIL.Image import Image

from gbsnake import keys
from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.project.target import Target
from gbsnake.project.web_stamp import PAGE_ENDS, PAGE_STAMP, is_page
from gbsnake.web import handheld
from gbsnake.web.bundle import pack, unpack
from gbsnake.web.runtime import CDN as CDN
from gbsnake.web.runtime import pyodide_folder as pyodide_folder
from gbsnake.web.words import PAGE_WORDS

SCRIPTS = ("message.js", "fit.js", "handheld.js", "page.js")
ARCHIVE = re.compile(r'(?<=id="archive" type="text/plain">)[^<]*')


def require_ours(path: Path) -> None:
    if os.path.lexists(path) and not is_page(path):
        raise Failure(
            f"{path} was not made by `gbsnake build --web`, so it is left as it is. "
            "Choose another name."
        )
    if path.suffix.lower() not in PAGE_ENDS:
        raise Failure(f"A browser would not open {path} as a page. End its name with .html.")


def make_page(target: Target, files: Mapping[str, bytes], title: Image, pyodide: str) -> str:
    save = target.settings.save
    facts = handheld.handheld_facts(pyodide) | {
        "name": target.name,
        "stack": target.settings.stack,
        "save": save and {"name": save.name, "button": save.button},
        "title": base64.b64encode(_as_rgb565(title)).decode(),
        "words": PAGE_WORDS,
    }
    hints = keys.LEGEND.items()
    return Template(handheld.static("page/page.html")).substitute(
        stamp=PAGE_STAMP,
        name=html.escape(target.name),
        handheld=handheld.handheld_html(
            target.name, on_screen=handheld.fill_in("page/message.html", PAGE_WORDS)
        ),
        legend="".join(f"<li><b>{what}</b> {names}</li>" for what, names in hints),
        style=handheld.handheld_style() + handheld.static("page/page.css"),
        script=handheld.handheld_script() + handheld.static(*(f"page/{name}" for name in SCRIPTS)),
        game=handheld.json_for_page(facts),
        archive=base64.b64encode(pack(files)).decode(),
    )


def write_page(page: str, path: Path) -> None:
    """One with the same contents stays, since another zlib would pack them into other bytes."""
    data = page.encode(errors="replace")
    with suppress(OSError, ValueError, zipfile.BadZipFile, zlib.error):
        if contents_of(path.read_bytes()) == contents_of(data):
            return
    write_whole(path.resolve(), data)


def contents_of(page: bytes) -> dict[str, bytes]:
    """The files in its archive, and under "" all the rest of it."""
    text = page.decode()
    packed = base64.b64decode("".join(ARCHIVE.findall(text)))
    return unpack(packed) | {"": ARCHIVE.sub("", text).encode()}


def _as_rgb565(picture: Image) -> bytes:
    colors = struct.iter_unpack("BBB", picture.convert("RGB").tobytes())
    return b"".join(struct.pack("<H", r >> 3 << 11 | g >> 2 << 5 | b >> 3) for r, g, b in colors)
