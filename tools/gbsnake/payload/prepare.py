"""Decides what goes on the drive: the source if the console can compile it, or else a build."""

from dataclasses import dataclass

from gbsnake.builder.compiler import NoCompiler
from gbsnake.builder.ir.tree import Unlinkable
from gbsnake.payload import space
from gbsnake.payload.built import build_files
from gbsnake.payload.fitting import OVER_THE_DRIVE, OVER_THE_HEAP, is_down_to_sprites, misfit_of
from gbsnake.payload.selection import contents, select_files
from gbsnake.payload.weight import might_compile, too_heavy
from gbsnake.project.stamp import is_built
from gbsnake.project.target import Target
from gbsnake.trial.trial import try_out
from host_shim.firmware.image import image_if_kept
from host_shim.specs import CLUSTER, STACK_BYTES

SMALLEST_BUILD = 4 * CLUSTER  # a loader and an .mpy
GOES_BUILT = "{}, so it goes built, and cannot be edited on the drive."
FOR_SPRITES = "sprites.py alone forces that: with smaller pictures, the game would go as source."


@dataclass(frozen=True)
class Payload:
    """What goes on the drive for one program."""

    files: dict[str, bytes]  # by name on the drive; a name that ends in "/" is an empty folder
    linked_in: tuple[str, ...] = ()  # source files that a build has made needless on the drive
    note: str = ""  # why it was built, for the user
    doubt: str = ""  # why it may not start


def payload_for(target: Target, force_build: bool = False, lines: bool = False) -> Payload:
    source = contents(select_files(target))
    if is_built(target.program.folder):
        return Payload(source)
    if force_build or target.committed_build:
        return _built(target, source, lines, "")
    if target.settings.stack < STACK_BYTES:
        note = GOES_BUILT.format("Only a loader can ask for the smaller stack")
        return _built(target, source, lines, note)
    image, save = image_if_kept(), target.settings.save
    misfit = misfit_of(source, save, image)
    if not misfit or (misfit == OVER_THE_DRIVE and not _would_shrink(source)):
        return Payload(source)
    note = GOES_BUILT.format(misfit)
    if is_down_to_sprites(source, save, image):
        note += f"\n{FOR_SPRITES}"
    try:
        return _built(target, source, lines, note)
    except (NoCompiler, Unlinkable) as failure:
        if misfit == OVER_THE_HEAP and image and not try_out(image, source).is_out_of_heap:
            return Payload(source)  # it has room on 0.0.2, and the verdict warns of 0.0.5
        if misfit in (OVER_THE_DRIVE, OVER_THE_HEAP) or not might_compile(source):
            raise
        doubt = f"{too_heavy(source, only_late=image is not None)} may be too much for the console"
        return Payload(source, doubt=f"{doubt}, and cannot be built: {failure}")


def _built(target: Target, source: dict[str, bytes], lines: bool, note: str) -> Payload:
    files = build_files(target, source, lines)
    return Payload(files, tuple(name for name in source if name not in files), note)


def _would_shrink(source: dict[str, bytes]) -> bool:
    """Whether the source takes more of the drive than the smallest build does."""
    code = {name: len(data) for name, data in source.items() if name.lower().endswith(".py")}
    return space.space_for(code) > SMALLEST_BUILD
