"""The line near the top of a web page which says that `gbsnake build --web` made it."""

from contextlib import suppress
from pathlib import Path

PAGE_STAMP = '<meta name="generator" content="gbsnake">'
PAGE_ENDS = (".html", ".htm")
HEAD_BYTES = 512


def is_page(path: Path) -> bool:
    if path.suffix.lower() in PAGE_ENDS and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return PAGE_STAMP.encode() in file.read(HEAD_BYTES)
    return False
