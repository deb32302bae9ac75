"""Fills in the files of static/, and writes the result as one page."""

import base64
import html
import json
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
from gbsnake.web.bundle import pack, unpack

PYODIDE_VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
STATIC = Path(__file__).with_name("static")
ARCHIVE = re.compile(r'(?<=id="archive" type="text/plain">)[^<]*')
# A web address, or a path from the page. Neither has a query.
FOLDER_URL = re.compile(r"(?i)https?://[^/?#\\\s]+(/[^?#\\]*)?|[^:?#\\]+")


def pyodide_folder(url: str | None) -> str:
    """The address with a slash at its end. That of Pyodide's script names its folder too."""
    if url is None:
        return CDN
    if not FOLDER_URL.fullmatch(url.strip()):
        raise Failure(
            f"--pyodide needs the web address of a folder with Pyodide {PYODIDE_VERSION}, such as "
            f"http://school-server/pyodide/, and {url!r} is not one."
        )
    folder = re.sub(r"(^|/)pyodide\.m?js$", r"\1", url.strip()) or "."
    return folder.rstrip("/") + "/"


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
    game = {
        "name": target.name,
        "stack": target.settings.stack,
        "save": save and {"name": save.name, "button": save.button},
        "pyodide": {"folder": pyodide, "version": PYODIDE_VERSION},
        "keys": {"names": keys.KEY_NAMES, "places": keys.KEY_PLACES},
        "pad": {"axes": keys.AXES, "tilt": keys.STICK_THRESHOLD, "any": keys.UNKNOWN_PAD_BUTTONS},
        "title": base64.b64encode(_as_rgb565(title)).decode(),
    }
    hints = keys.LEGEND.items()
    return Template(_static("page.html")).substitute(
        stamp=PAGE_STAMP,
        name=html.escape(target.name),
        legend="".join(f"<li><b>{what}</b> {names}</li>" for what, names in hints),
        style=_static("page.css"),
        script=_static("runtime.js") + "\n" + _static("input.js") + "\n" + _static("page.js"),
        game=json.dumps(game).replace("<", r"\u003c"),  # so that no text can end its element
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


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
