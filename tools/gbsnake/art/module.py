"""Writes a game's sprites.py, and never over one that somebody wrote or changed."""

import re
import sys
import zlib
from pathlib import Path

from gbsnake.art.convert import SMALLER_COPY, Sprite, convert
from gbsnake.art.options import options_for
from gbsnake.art.pictures import FOLDER, label, sprite_files
from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.project.target import Target
from host_shim.specs import HEAP_BYTES

MODULE = "sprites.py"
OTHER_FORMS = ("sprites", "sprites.mpy", "lib/sprites.py", "lib/sprites.mpy")
FIRST_LINE = "# Made by `gbsnake sprites` from art/. Change the PNG files, not this. ({})\n"
MARK = re.compile(rb"# Made by `gbsnake sprites`.*\((\w{8})\)")
ROOM_FOR_ART = HEAP_BYTES - 1024  # a small game needs the rest
IMPORT = re.compile(rb"(?m)^\s*(from +sprites +import|import [\w ,]*\bsprites\b)")


def refresh_sprites(target: Target) -> None:
    """Bring sprites.py up to date, if the game takes it from art/. Other games are left alone."""
    if not takes_sprites(target):
        return
    sprites, notes = convert_all(target)
    if write_module(target.program.folder / MODULE, sprites):
        for line in [f"Made {MODULE} afresh from {FOLDER}/.", *notes]:
            print(line, file=sys.stderr)


def takes_sprites(target: Target) -> bool:
    """Whether the game has a generated sprites.py, or imports one that only art/ can supply."""
    game = target.program.folder
    if not (game / FOLDER).is_dir():
        return False
    if (game / MODULE).is_file():
        return bool(MARK.search((game / MODULE).read_bytes()))
    has_another = any((game / name).exists() for name in OTHER_FORMS)
    if has_another or not sprite_files(game, target.settings.sprites):
        return False
    sources = filter(Path.is_file, [*game.glob("*.py"), *game.glob("*/*.py")])
    return any(IMPORT.search(source.read_bytes()) for source in sources)


def convert_all(target: Target) -> tuple[list[Sprite], list[str]]:
    """Return the sprites of all the pictures in art/, and notes for the artist."""
    by_name: dict[str, Sprite] = {}
    notes = []
    files = sprite_files(target.program.folder, target.settings.sprites)
    for path, options in options_for(files, target.settings.sprites).items():
        sprites, its_notes = convert(path, options)
        notes += its_notes
        for sprite in sprites:
            first = by_name.setdefault(sprite.name, sprite)
            if first is not sprite:
                both = f"{label(first.file)} and {label(path)}"
                raise Failure(f"{both} would both be {sprite.name}. Rename one of them.")
    sprites = list(by_name.values())
    return sprites, notes + _no_room_for_a_copy(sprites)


def _no_room_for_a_copy(sprites: list[Sprite]) -> list[str]:
    """Warn if the largest copy may not fit. It is no error: a build drops unused pictures."""
    total = sum(sprite.heap for sprite in sprites)
    largest = max(sprites, key=lambda sprite: sprite.heap_to_draw, default=None)
    if not largest or not total <= ROOM_FOR_ART < total + largest.heap_to_draw:
        return []
    return [
        f"warning: the pictures fit the heap, but the copy of {largest.heap_to_draw:,} bytes that "
        f"drawImage needs of {label(largest.file)} may not fit beside them. {SMALLER_COPY}."
    ]


def write_module(path: Path, sprites: list[Sprite]) -> bool:
    """Write sprites.py, and return True. If it is up to date already, return False."""
    if path.with_suffix("").is_dir():
        raise Failure(
            f"The console would import the folder {path.with_suffix('')} in place of {MODULE}. "
            f"Rename that folder; pictures belong in {FOLDER}/."
        )
    body = "".join(map(_definition, sprites))
    checksum = _checksum(body.encode())
    old = path.read_bytes() if path.exists() else b""
    if old.strip():
        mark = MARK.search(old)
        if not mark:
            raise Failure(
                f"{path} was not made by `gbsnake sprites`, so it is left as it is. "
                "Give it another name, and run this again."
            )
        is_edited = _checksum(old.replace(mark[0], b"")) != mark[1].decode()
        if mark[1].decode() == checksum:
            return False
        if is_edited:
            raise Failure(
                f"{FOLDER}/ has changed, but {path} was edited, so it is left as it is. Delete it "
                'to have it made afresh, or delete its "Made by" line to keep it as your own.'
            )
    write_whole(path, (FIRST_LINE.format(checksum) + body).encode())
    return True


def _checksum(body: bytes) -> str:
    """Return a checksum that ignores what editors and git change: spaces, line ends, a BOM."""
    return f"{zlib.crc32(re.sub(rb'[^!-~]', b'', body)):08x}"


def _definition(sprite: Sprite) -> str:
    value = f"sprites.{sprite.name}[n]" if sprite.is_sheet else f"sprites.{sprite.name}"
    call = f"drawBitmap(x, y, {value})"
    if not sprite.options.bitmap:
        call = f"drawImage(x, y, bytearray({value}))"
    lines = ["", f"# {label(sprite.file)}, {sprite.kind}: display.{call}", f"{sprite.name} = ("]
    for number, piece in enumerate(sprite.pieces):
        rows = piece.lines()
        if sprite.is_sheet:
            rows[0] += f", number {number}"
            rows[-1] = rows[-1].replace('"  #', '",  #')
        lines += [f"    {row}" for row in rows]
    return "\n".join([*lines, ")", ""])
