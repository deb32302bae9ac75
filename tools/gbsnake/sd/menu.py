"""The two pictures that the console's menu shows of a game."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from gbsnake.art.pictures import FOR_THE_MENU, label, meant_by, pictures_in
from gbsnake.art.reading import read_frames
from gbsnake.errors import Failure
from host_shim import Screen
from host_shim.engine import Engine
from host_shim.screen import HEIGHT, WIDTH

ICON, TITLE = FOR_THE_MENU
SIZES = {ICON: (32, 32), TITLE: (WIDTH, HEIGHT)}
FRAMES_WATCHED = 25


class MenuPicture(NamedTuple):
    image: Image.Image
    origin: str

    def as_bmp(self) -> bytes:
        """Return an uncompressed BMP of 24 bits a pixel: the menu reads neither 8 nor 16 bits."""
        file = io.BytesIO()
        self.image.save(file, "BMP")
        return file.getvalue()


def first_screens(engine: Engine) -> Iterator[Screen]:
    """Yield the screens of a game's first second, and then switch it off."""
    try:
        while engine.running and engine.frames < FRAMES_WATCHED:
            engine.run_frame()
            yield Screen(engine.pixels)
    finally:
        engine.power_off()


def menu_pictures(game: Path, screens: Sequence[Screen]) -> dict[str, MenuPicture]:
    """Return the icon and the title by file name. The default icon is the title's middle."""
    title = title_picture(game, screens)
    middle = ImageOps.fit(title.image, SIZES[ICON], Image.Resampling.BOX)
    icon = _from_art(game, ICON) or MenuPicture(middle, title.origin)
    return {f"{ICON}.BMP": icon, f"{TITLE}.BMP": title}


def title_picture(game: Path, screens: Sequence[Screen]) -> MenuPicture:
    """Return the title picture in art/, or else the most colourful of the game's screens."""
    if title := _from_art(game, TITLE):
        return title
    latest_first = [screen.image() for screen in reversed(screens)]
    best = max(latest_first, key=lambda image: len(image.getcolors(WIDTH * HEIGHT) or ()))
    return MenuPicture(best, "the game's screen")


def _from_art(game: Path, name: str) -> MenuPicture | None:
    path = meant_by(name, pictures_in(game))
    if path is None:
        return None
    (picture,), _ = read_frames(path)
    width, height = size = SIZES[name]
    times = picture.width // width
    if picture.size != (width * times, height * times):
        raise Failure(
            f"{label(path)} is {picture.width}x{picture.height}, and the console's menu needs "
            f"{width}x{height}. Give it that size, or a whole number of times that size."
        )
    on_black = Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture)
    return MenuPicture(on_black.convert("RGB").resize(size, Image.Resampling.BOX), label(path))
