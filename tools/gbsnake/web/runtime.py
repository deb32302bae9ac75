"""Pyodide, the Python that a page runs on: its version, its files, and where they come from."""

import os
import re

from gbsnake.errors import Failure

PYODIDE_VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE_VERSION}/"
# With the sizes, a page can tell which file is cut short or of another version. A file whose type
# starts with text/ may come with Windows' line ends.
FILES = {
    "pyodide.mjs": {"type": "text/javascript", "size": 17_758},
    "pyodide.asm.mjs": {"type": "text/javascript", "size": 1_250_259},
    "pyodide.asm.wasm": {"type": "application/wasm", "size": 9_597_892},
    "python_stdlib.zip": {"type": "application/zip", "size": 2_545_550},
    "pyodide-lock.json": {"type": "text/json", "size": 119_077},
}
# A web address, or a path from the page. Neither has a query.
FOLDER_URL = re.compile(r"(?i)https?://[^/?#\\\s]+(/[^?#\\]*)?|[^:?#\\]+")
DISK_PATH = re.compile(r"~|file:|[A-Za-z]:|\\|/(home|Users|Volumes|mnt|opt|root|tmp|usr|var)/")


def pyodide_folder(url: str | None) -> str:
    """Check the address that was given with --pyodide, and return its folder, ending in a slash."""
    if url is None:
        return CDN
    url = url.strip()
    needs = (
        f"--pyodide needs the web address of a folder with Pyodide {PYODIDE_VERSION}, such as "
        "http://school-server/pyodide/"
    )
    if _is_on_the_disk(url):
        raise Failure(
            f"{needs}. {url} is a path on this computer's disk, which a browser does not let a "
            "page read. Put that folder on a web server."
        )
    if not FOLDER_URL.fullmatch(url):
        raise Failure(f"{needs}, and {url!r} is not one.")
    folder = re.sub(r"(^|/)pyodide\.m?js$", r"\1", url) or "."
    return folder.rstrip("/") + "/"


def _is_on_the_disk(url: str) -> bool:
    """Tell /home/ada/pyodide from /pyodide, which is an address on the page's own server."""
    exists_here = bool(re.match("/[^/]", url)) and os.path.exists(url)
    return exists_here or bool(DISK_PATH.match(url))
