"""`gbsnake sprites`: turns the pictures in art/ into sprites.py, and says what they cost."""

from pathlib import Path

from gbsnake.art.convert import Sprite
from gbsnake.art.module import MODULE, convert_all, takes_sprites, write_module
from gbsnake.art.palette import gimp_palette
from gbsnake.art.pictures import (
    FOLDER,
    how_to_convert,
    is_for_the_menu,
    label,
    meant_by,
    pictures_in,
    sprite_files,
)
from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.project.target import Target
from host_shim.specs import HEAP_BYTES


def sprites(target: Target, palette: Path | None) -> None:
    game = target.program.folder
    files = sprite_files(game, target.settings.sprites)
    has_no_sprites = not files and not takes_sprites(target)
    if palette:
        _write_palette(palette)
        if has_no_sprites:
            return
    for path in pictures_in(game):
        if is_for_the_menu(path):
            print(f"{label(path)} is for the console's menu, and is no sprite.")
        elif path not in files:
            twin = meant_by(path.stem, files)
            why = f"{label(path)} is passed over for {twin.name}" if twin else how_to_convert(path)
            print(f"{why}.")
    if has_no_sprites:
        raise Failure(f"There is nothing to convert. Pictures belong in {game / FOLDER}.")
    converted, notes = convert_all(target)
    was_written = write_module(game / MODULE, converted)
    for line in _costs(converted) + notes:
        print(line)
    print(f"Wrote {game / MODULE}." if was_written else f"{game / MODULE} is up to date.")


def _write_palette(path: Path) -> None:
    if path.suffix.lower() != ".gpl":
        raise Failure(f"A palette's name ends in .gpl, as in {path.with_suffix('.gpl')}.")
    data = gimp_palette().encode()
    if path.exists() and path.read_bytes().split() != data.split():
        raise Failure(f"{path} holds something else, and would be lost. Choose another name.")
    write_whole(path, data)
    print(f"Wrote {path}: the console's sixteen colours, for GIMP or Aseprite.")


def _costs(sprites: list[Sprite]) -> list[str]:
    lines = []
    name_width = max((len(sprite.name) for sprite in sprites), default=0)
    for sprite in sprites:
        line = f"{sprite.name:{name_width}}  {sprite.kind:19} {sprite.heap:5,} bytes"
        if sprite.heap_to_draw:
            line += f", and {sprite.heap_to_draw:,} for the copy at each draw"
        lines.append(line)
    total = sum(sprite.heap for sprite in sprites)
    lines.append(f"Together, about {total:,} of the heap's {HEAP_BYTES:,} bytes.")
    if total > HEAP_BYTES // 2:
        lines.append("warning: that leaves little for the game. Use fewer or smaller pictures.")
    return lines
