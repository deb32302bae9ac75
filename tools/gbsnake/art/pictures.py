"""Finds the pictures in art/, and tells which of them give sprites."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gbsnake.project.settings import FILE, TABLE

FOLDER = "art"
FOR_THE_MENU = ("ICON", "TITLESCREEN")
SPRITE_ENDS = (".png", ".bmp", ".gif")
PICTURE_ENDS = (*SPRITE_ENDS, ".jpg", ".jpeg", ".webp")  # the best first
MIRRORED = "_MIRRORED"
IN_THE_SETTINGS = f"under [{TABLE}.sprites] in {FILE}"
MOST_NAMED = 3


def pictures_in(game: Path) -> list[Path]:
    """Return every picture in the game's art/, but for hidden ones such as a Mac's ._hero.png."""
    paths = sorted((game / FOLDER).glob("[!.]*"), key=lambda path: path.name.lower())
    return [path for path in paths if path.suffix.lower() in PICTURE_ENDS and path.is_file()]


def is_for_the_menu(path: Path) -> bool:
    return path.stem.upper() in FOR_THE_MENU


def sprite_files(game: Path, table: Mapping[str, Any] | None = None) -> list[Path]:
    """Return the files that give sprites: every PNG, and each BMP or GIF that `table` names."""
    pictures = [path for path in pictures_in(game) if not is_for_the_menu(path)]
    named = {meant_by(key, pictures) for key in entries(table or {})}
    convertible = (path for path in pictures if path.suffix.lower() in SPRITE_ENDS)
    return [path for path in convertible if path.suffix.lower() == ".png" or path in named]


def entries(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return the table by picture. TOML reads hero.bmp = {} as hero = { bmp = {} }: undo that."""
    found: dict[str, Any] = {}
    for key, entry in table.items():
        ends = [f".{end}".lower() for end in entry] if isinstance(entry, dict) else []
        if ends and set(ends) <= set(PICTURE_ENDS):
            found |= {f"{key}.{end}": inside for end, inside in entry.items()}
        else:
            found[key] = entry
    return found


def meant_by(key: str, paths: Iterable[Path]) -> Path | None:
    """Return the file that a name means, in any case. Without an ending, the best format wins."""
    meant = (path for path in paths if key.lower() in (path.stem.lower(), path.name.lower()))
    return min(meant, key=lambda path: PICTURE_ENDS.index(path.suffix.lower()), default=None)


def label(path: Path) -> str:
    return f"{FOLDER}/{path.name}"


def why_not_converted(game: Path, constant: str = "") -> str:
    """Say how to get a missing sprite from the picture of its name, or return "" if none has it.

    Without a `constant`, say it for the first few pictures that are not PNG files.
    """
    pictures = [path for path in pictures_in(game) if not is_for_the_menu(path)]
    names = (constant.upper(), constant.upper().removesuffix(MIRRORED))
    meant = [path for path in pictures if not constant or path.stem.upper() in names]
    best = [path for path in meant if meant_by(path.stem, meant) == path]
    others = [path for path in best if path.suffix.lower() != ".png"]
    is_mirrored = constant.upper().endswith(MIRRORED)
    return "; ".join(how_to_convert(path, is_mirrored) for path in others[:MOST_NAMED])


def how_to_convert(path: Path, is_mirrored: bool = False) -> str:
    """Say what to do to get a sprite from this picture, which is not a PNG."""
    if path.suffix.lower() not in SPRITE_ENDS:
        return f"{label(path)} is passed over: export it as PNG to make a sprite of it"
    key = path.stem if path.stem.isascii() and path.stem.isidentifier() else f'"{path.stem}"'
    settings = "{ mirror = true }" if is_mirrored else "{}"
    return f"{label(path)} gives a sprite once you write {key} = {settings} {IN_THE_SETTINGS}"
