"""`gbsnake firmware`: keeps the console's firmware image, for programs to be tried on."""

from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import write_whole
from host_shim import ProgramError
from host_shim.firmware import image


def firmware(file: Path | None) -> None:
    path = file or image.image_in_use()
    if path is None:
        print(f"{image.NO_IMAGE} Without a console, see docs/firmware.md.")
        return
    data = image.read_image(path)
    try:
        version = image.identify(data)
    except ProgramError as error:
        raise Failure(f"{path}: {error}") from None
    if file:
        write_whole(path := image.kept_image(), data)
    print(f"Firmware {version}: {path}")
    if (in_use := image.image_in_use()) != path:
        print(f"GBSNAKE_FIRMWARE is set, so {in_use} is used in its place.")


def image_if_kept() -> bytes | None:
    path = image.image_in_use()
    return image.read_image(path) if path else None
