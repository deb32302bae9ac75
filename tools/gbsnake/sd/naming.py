"""Chooses a game's folder on the SD card, and never one that holds another game."""

import re
import unicodedata
import zlib
from itertools import count
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import in_any_case, is_litter, is_partial, without_accents
from gbsnake.payload.flash import game_in
from gbsnake.project.target import Target

LONGEST_NAME = 36  # the menu has 80 bytes for "/NAME/NAME.bin"
# The menu's own folder, Python's, and the names that Windows keeps for itself.
RESERVED = re.compile(
    r"loader|circuitpython|system volume information|con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE
)


def game_id(target: Target) -> int:
    """Return a number for the game's full name, since two may share a name on the card."""
    name = unicodedata.normalize("NFC", target.name).casefold()
    return zlib.crc32(name.encode(errors="surrogatepass"))


def place_on_card(target: Target, card: Path, wanted_name: str | None = None) -> Path:
    """Return the path of the game's .bin, in a folder of its own inside `card`."""
    if card.exists() and not card.is_dir():
        raise Failure(f"{card} is a file. Name the SD card, or a folder.")
    name = _default_name(target) if wanted_name is None else _checked(wanted_name.strip())
    folders = in_any_case(card / name)
    for folder in folders:
        if obstacle := _obstacle(folder, game_id(target)):
            raise Failure(
                f"{folder} {obstacle}, so it is left as it is. For a folder and a file of its "
                f'own, add --name "{free_name(name, card)}".'
            )
    folder = folders[0] if folders else card / name
    return next(iter(in_any_case(folder / f"{name}.bin")), folder / f"{name}.bin")


def free_name(name: str, card: Path) -> str:
    """Return a name such as "Snake 2" that nothing on this card has yet."""
    stem = re.sub(r" \d$", "", name)
    ends = (f" {number}" for number in count(2))
    names = (stem[: LONGEST_NAME - len(end)].strip() + end for end in ends)
    return next(other for other in names if other != name and not in_any_case(card / other))


def _plain(name: str) -> str:
    """Reduce a name to the letters that both FAT and the menu's font have."""
    return " ".join(re.findall(r"[\w-]+", without_accents(name)))[:LONGEST_NAME].strip()


def _default_name(target: Target) -> str:
    name = _plain(target.name)
    has_lost_its_letters = any(map(str.isalpha, target.name)) and not any(map(str.isalpha, name))
    if not name or has_lost_its_letters:
        return f"Game {game_id(target):08X}"
    return f"{name} game" if RESERVED.fullmatch(name) else name


def _checked(name: str) -> str:
    if RESERVED.fullmatch(name):
        raise Failure(f'The console or Windows needs the name {name}. Try --name "{name} game".')
    if not name or name != _plain(name):
        better = _plain(re.sub(r"(?i)\.bin$", "", name)) or "My game"
        raise Failure(
            f"--name takes 1 to {LONGEST_NAME} plain letters, digits, - and _, with single spaces "
            f'between words, and {name!r} is not that. Try --name "{better}".'
        )
    return name


def _obstacle(folder: Path, game: int) -> str:
    """Say why this game may not be written into the folder, or return "" if it may."""
    bins = in_any_case(folder / f"{folder.name}.bin")
    if folder.is_dir() and all(_is_leftover(path, bins) for path in folder.iterdir()):
        return ""
    made_for = game_in(bins[0]) if bins else None
    if made_for is None:
        return "was not made by `gbsnake build --sd`"
    if made_for != game:
        return "holds another game (if that is this one from an earlier name or release, delete it)"
    return ""


def _is_leftover(path: Path, bins: list[Path]) -> bool:
    """Whether a file manager left this file, or a build that was killed or lost its card."""
    is_empty_bin = path in bins and path.is_file() and not path.stat().st_size
    return is_litter(path.name) or is_partial(path) or is_empty_bin
