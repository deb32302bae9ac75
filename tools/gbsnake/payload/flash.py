"""A .bin for the SD card: the firmware, and after it a drive, as they lie in the flash."""

from collections.abc import Callable, Mapping
from pathlib import Path

from gbsnake.errors import Failure
from host_shim.firmware import fat
from host_shim.firmware.board import Board, fresh_drive
from host_shim.firmware.hardware.chip import DRIVE_START, FLASH_END, IMAGE_START
from host_shim.specs import CLUSTER
from host_shim.start import Start

FIRMWARE_ROOM, DRIVE_ROOM = DRIVE_START - IMAGE_START, FLASH_END - DRIVE_START
ERASED = b"\xff"
# Our mark lies in the drive's boot sector, in the room for a PC's code, which nothing here reads.
MARK, MARK_AT = b"Made by gbsnake", FIRMWARE_ROOM + 64
ID_BYTES = 4  # after the mark, they tell which game it is
BOOT_SIGNATURE, BOOT_SIGNATURE_AT = b"\x55\xaa", FIRMWARE_ROOM + 510


def is_bin(path: Path) -> bool:
    return path.suffix.lower() == ".bin"


def make_bin(image: bytes, files: Mapping[str, bytes], game: int) -> bytes:
    """Return the .bin. It ends at the last cluster in use, to stay clear of the flash's end."""
    flash = bytearray(image.ljust(FIRMWARE_ROOM, ERASED) + fresh_drive(image, files))
    mark = MARK + game.to_bytes(ID_BYTES, "little")
    flash[MARK_AT : MARK_AT + len(mark)] = mark
    unused = ERASED * CLUSTER
    if not any(unused in data for data in files.values()):
        while flash.endswith(unused):
            del flash[-CLUSTER:]
    return bytes(flash)


def game_in(path: Path) -> int | None:
    """Return the id of the file's game, or None unless `build --sd` made the file."""
    if not (is_bin(path) and path.is_file()):
        return None
    with path.open("rb") as file:
        file.seek(MARK_AT)
        is_marked = file.read(len(MARK)) == MARK
        return int.from_bytes(file.read(ID_BYTES), "little") if is_marked else None


def read_bin(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(FIRMWARE_ROOM + DRIVE_ROOM + 1)
    has_drive = data.startswith(BOOT_SIGNATURE, BOOT_SIGNATURE_AT)
    if not has_drive or len(data) > FIRMWARE_ROOM + DRIVE_ROOM:
        raise Failure(
            f"{path} holds no Python game, or is cut short. "
            "Only a .bin that `gbsnake build --sd` made can run here."
        )
    return data


def boot_bin(data: bytes, start: Start, on_print: Callable[[str], object]) -> Board:
    """Switch on an emulated console with this .bin, which brings its own firmware."""
    drive = data[FIRMWARE_ROOM:].ljust(DRIVE_ROOM, ERASED)
    files = fat.to_files(drive) if start.files else drive
    return Board(data[:FIRMWARE_ROOM], files, start.files, on_print, start.seed)
