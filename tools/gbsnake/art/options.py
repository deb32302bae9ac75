"""Reads each picture's settings from the table [tool.gbsnake.sprites]."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gbsnake.art.pictures import FOLDER, entries, meant_by
from gbsnake.errors import Failure
from gbsnake.project.settings import FILE, SWITCH, TABLE, Kind, checked, list_of, whole

WHERE = f"{FILE}: [{TABLE}.sprites]"
LONGEST_SIDE = 255  # an image's header has one byte for each side
ALL = "all"
COUNT = whole(1, 255)
HEX_COLOR = re.compile(r"\s*#?([0-9a-f]{6})\s*", re.IGNORECASE)
KEYS = {
    "frames": Kind(
        f'{COUNT.words}, or "{ALL}" for an animated file',
        lambda value: value == ALL or COUNT.allows(value),
    ),
    "tiles": Kind(
        "a width and a height, as in tiles = [8, 8]",
        lambda value: list_of(whole(1, LONGEST_SIDE)).allows(value) and len(value) == 2,
    ),
    "spacing": whole(0, LONGEST_SIDE),
    "margin": whole(0, LONGEST_SIDE),
    "scale": COUNT,
    "transparent": Kind(
        'a colour in quotes, as in transparent = "#FF00FF"',
        lambda value: isinstance(value, str) and bool(HEX_COLOR.fullmatch(value)),
    ),
    "mirror": SWITCH,
    "bitmap": SWITCH,
}


@dataclass(frozen=True)
class Options:
    """One picture's settings. None means that one was not given, so it may be suggested."""

    frames: int | str | None = None  # how many stand side by side, or ALL of an animation
    tiles: tuple[int, int] | None = None  # the size of each, in a grid
    spacing: int | None = None  # between the pieces
    margin: int | None = None  # around them all
    scale: int | None = None  # the sizes above are those of the picture once it is scaled down
    transparent: str | None = None
    mirror: bool | None = None
    bitmap: bool | None = None

    @property
    def clear_color(self) -> tuple[int, ...] | None:
        found = HEX_COLOR.fullmatch(self.transparent or "")
        return tuple(bytes.fromhex(found[1])) if found else None

    def as_line(self, path: Path) -> str:
        """Return these settings as the line to write in pyproject.toml."""
        given = {key: value for key, value in asdict(self).items() if value is not None}
        pairs = ", ".join(f"{key} = {json.dumps(value)}" for key, value in given.items())
        return f"{path.stem} = {{ {pairs} }}"


def options_for(files: Sequence[Path], table: Mapping[str, Any]) -> dict[Path, Options]:
    found = {path: Options() for path in files}
    for key, entry in entries(table).items():
        path = meant_by(key, files)
        if path is None or not isinstance(entry, dict):
            names = ", ".join(path.stem for path in files) or "none"
            raise Failure(
                f"{WHERE} cannot use {key}. Each line names a PNG, BMP or GIF in {FOLDER}/ and "
                f"then its settings, as in hero = {{ frames = 4 }}. The sprites are: {names}."
            )
        options = Options(**checked(entry, KEYS, f"{WHERE} {key}"))
        if options.frames and options.tiles:
            raise Failure(f"{WHERE} {key} has both frames and tiles. Keep one of them.")
        if options.spacing and not (options.tiles or isinstance(options.frames, int)):
            raise Failure(
                f"{WHERE} {key} has spacing, which is the gap between pieces. "
                "Say what the pieces are too, as in tiles = [8, 8] or frames = 4."
            )
        found[path] = options
    return found
