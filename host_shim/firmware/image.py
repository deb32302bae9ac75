"""The firmware image: where it is kept, and whether a file is one."""

import os
from functools import lru_cache
from pathlib import Path

from host_shim.data import data_folder
from host_shim.errors import ProgramError
from host_shim.firmware.board import Board
from host_shim.firmware.hardware.chip import DRIVE_START, FLASH_END, IMAGE_START, NO_EMULATOR
from host_shim.firmware.hardware.chip import has_emulator as has_emulator
from host_shim.firmware.release import (
    BANNER_0_0_2,
    IMAGE_NAME,
    WHERE_TO_FIND,
    is_0_0_2,
    not_the_firmware,
    version_in,
)

NO_IMAGE = f"No firmware image is kept. {WHERE_TO_FIND} Keep it with `gbsnake firmware FILE`."
TRIAL = b"import gamebuino_meta as gb\ngb.begin()\nprint(6 * 7)\ngb.updateDisplay()\n"


def kept_image() -> Path:
    """Return the path of the image in the data folder, whether or not it exists."""
    return data_folder() / IMAGE_NAME


def image_in_use() -> Path | None:
    """Return the path that GBSNAKE_FIRMWARE names, even a wrong one, or else the kept image's."""
    return _named_image() or (kept_image() if kept_image().is_file() else None)


def image_if_kept() -> bytes | None:
    """Read the image in use. Return None if there is none, or no emulator to run it."""
    path = image_in_use()
    return read_image(path) if path and has_emulator() else None


def required_image(why: str = "") -> bytes:
    """Read the image in use. If there is none, raise an error that starts with `why`."""
    if (image := image_if_kept()) is None:
        raise ProgramError(why + why_no_image())
    return image


def why_no_image() -> str:
    """Return the message for when image_if_kept() gives None."""
    return NO_IMAGE if has_emulator() else NO_EMULATOR


def read_image(path: Path) -> bytes:
    """Read an image and try it out, so that what goes wrong later is the program's fault."""
    if not has_emulator():
        raise ProgramError(NO_EMULATOR)
    try:
        with path.open("rb") as file:
            image = file.read(FLASH_END)  # more than any image has, so a huge file is not read
        identify(image)
    except OSError as error:
        raise ProgramError(f"Cannot read the firmware image {path}: {error.strerror}.") from None
    except ProgramError as error:
        named = " (from GBSNAKE_FIRMWARE)" if path == _named_image() else ""
        raise ProgramError(f"{path}{named}: {error}") from None
    return image


@lru_cache(maxsize=4)
def identify(image: bytes) -> str:
    """Return an image's version. Raise ProgramError if it cannot run a small program."""
    if is_0_0_2(image) and len(image) <= DRIVE_START - IMAGE_START:
        return version_in(image)
    if BANNER_0_0_2 in image and not is_0_0_2(image):
        raise not_the_firmware("it has the name of release 0.0.2, but is damaged or cut short")
    printed: list[str] = []
    board = Board(image, {"code.py": TRIAL}, {}, printed.append)
    try:
        while board.running and board.frames < 2:
            board.run_frame()
    except ProgramError:
        printed.clear()
    if "".join(printed) != "42\n" or board.frames != 1:
        raise not_the_firmware("it does not start, so it may be damaged or cut short")
    return board.version


def _named_image() -> Path | None:
    named = os.environ.get("GBSNAKE_FIRMWARE")
    return Path(named).expanduser() if named else None
