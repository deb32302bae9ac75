"""Writes NAME/NAME.bin with its pictures, once the .bin has started on the emulator."""

from collections.abc import Mapping
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import is_partial, write_whole
from gbsnake.payload.flash import boot_bin, make_bin
from gbsnake.project.target import Target
from gbsnake.sd.menu import first_screens, menu_pictures
from gbsnake.sd.naming import free_name, game_id, place_on_card
from host_shim import ProgramError
from host_shim.firmware.image import required_image
from host_shim.firmware.release import card_warning
from host_shim.start import Start

NEEDS_FIRMWARE = "A game for the SD card carries the firmware with it. "
UNTRIED = (
    "This has not been tried on hardware, only on the emulator.\n"
    "Starting it from the console's menu replaces the whole CIRCUITPY drive, with any program and "
    "records on it. Copy those to a computer first."
)


def write_card_folder(
    target: Target, files: Mapping[str, bytes], card: Path, wanted_name: str | None = None
) -> None:
    """Write the game's folder inside `card`. `files` are those of the console's drive."""
    bin_path = place_on_card(target, card, wanted_name)
    folder = bin_path.parent
    data = make_bin(required_image(NEEDS_FIRMWARE), files, game_id(target))
    board = boot_bin(data, Start(), len)
    try:
        pictures = menu_pictures(target.program.folder, list(first_screens(board)))
    except ProgramError as error:
        why = f"{target.title} does not start as a .bin: nothing was written."
        raise Failure(f"{error}\n{why}") from None
    write_whole(bin_path, data)  # first, since a later build knows the folder by it
    print(f"{bin_path}: {len(data):,} bytes, with firmware {board.version}")
    for file_name, picture in pictures.items():
        write_whole(folder / file_name, picture.as_bmp())
        print(f"{folder / file_name}: from {picture.origin}")
    _tidy(bin_path)
    print(
        f"The folder {folder.name} belongs at the top of the SD card. If the card has another game "
        "of that name, do not copy over it: build again with "
        f'--name "{free_name(folder.name, card)}".\n{UNTRIED}'
    )
    if target.settings.save:
        print(f"{target.title} keeps its own records only until it is left for the console's menu.")
    if warning := card_warning(board.version):
        print(f"{warning}: see docs/console.md.")


def _tidy(bin_path: Path) -> None:
    """Remove what a killed build left, and a Mac's ._NAME.bin, which the menu may start."""
    for path in filter(is_partial, bin_path.parent.iterdir()):
        path.unlink(missing_ok=True)
    bin_path.with_name(f"._{bin_path.name}").unlink(missing_ok=True)
