"""Finds out whether a program can go to the console as source."""

import ast
from collections.abc import Mapping

from gbsnake.art.module import MODULE as SPRITES
from gbsnake.payload import space
from gbsnake.payload.weight import too_heavy
from gbsnake.project.settings import SaveFile
from gbsnake.trial.trial import try_out
from host_shim.firmware.release import with_heap_of_0_0_5
from host_shim.language import syntax

STARTING_FRAMES = 5
PLENTY_OF_HEAP = 2000
OVER_THE_DRIVE = "The source is too large for the drive"
OVER_THE_HEAP = "The console runs out of memory on the source"  # as a trial on the firmware shows
ONE_PIXEL = bytes([1, 1, 1, 0, 0, 0, 1, 0])  # valid both as an image and as a bitmap


def misfit_of(
    files: Mapping[str, bytes], save: SaveFile | None, image: bytes | None, only_start: bool = False
) -> str:
    """Say why the source does not fit, or return "". `only_start` plays just its first frames."""
    sizes, room = space.budget(files, save)
    if space.space_for(sizes) > room:
        return OVER_THE_DRIVE
    if image and _runs_out_of_heap(with_heap_of_0_0_5(image), files, only_start):
        return OVER_THE_HEAP
    # A trial may never reach an import inside a function, so those are weighed in any case.
    heavy = too_heavy(files, only_late=image is not None)
    return f"{heavy} is too much for the console to compile" if heavy else ""


def is_down_to_sprites(
    files: Mapping[str, bytes], save: SaveFile | None, image: bytes | None
) -> bool:
    """Whether source that is too large would fit if each of its pictures were one pixel."""
    try:
        sprites = syntax.parse(syntax.decode(files[SPRITES], SPRITES), SPRITES)
    except (KeyError, SyntaxError):
        return False
    pictures = [
        node
        for node in ast.walk(sprites)
        if isinstance(node, ast.Constant) and isinstance(node.value, bytes)
    ]
    for picture in pictures:
        picture.value = ONE_PIXEL
    shrunk = {**files, SPRITES: ast.unparse(sprites).encode()}
    return bool(pictures) and not misfit_of(shrunk, save, image)


def _runs_out_of_heap(image: bytes, files: Mapping[str, bytes], only_start: bool) -> bool:
    """Play the first frames, and a whole trial only if they leave little heap: `play` waits."""
    start = try_out(image, files, STARTING_FRAMES)
    is_tight = not start.error and (start.meter.least_free or 0) < PLENTY_OF_HEAP
    return (try_out(image, files) if is_tight and not only_start else start).is_out_of_heap
