"""Keeps a program's save file in the user's data folder between games of `gbsnake play`."""

import os
import sys
import zlib
from collections.abc import Mapping
from pathlib import Path

from gbsnake.files import write_whole
from gbsnake.project.settings import SaveFile
from gbsnake.project.stamp import is_built
from gbsnake.project.target import OUT_FOLDER, bundled_settings
from host_shim.data import data_folder


class LaptopSave:
    """One game's save on the laptop. Trouble with the file is reported, and stops no game."""

    def __init__(self, file: SaveFile, folder: Path) -> None:
        self.file = file
        self._path = _place(file, folder)
        self._kept: bytes | None = None
        self._is_usable = True

    def load(self) -> dict[str, bytes]:
        """Return the files to put on the simulated drive: the save, if there is one."""
        try:
            self._kept = self._path.read_bytes()
        except FileNotFoundError:
            return {}
        except OSError as error:
            self._give_up(error)
            return {}
        return {self.file.name: self._kept}

    def keep(self, files: Mapping[str, bytes]) -> None:
        data = files.get(self.file.name)
        if self._is_usable and data and data != self._kept:
            try:
                write_whole(self._path, data)
                self._kept = data
            except OSError as error:
                self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self._is_usable = False
        print(f"{self._path}: {error.strerror}. Records last until you close.", file=sys.stderr)


def _place(file: SaveFile, folder: Path) -> Path:
    """Return where the save is kept. Two games may use one name, so each folder has its own."""
    bundled = bundled_settings().save
    if bundled and file.name == bundled.name:
        return data_folder() / file.name
    folder = folder.resolve()
    if folder.name == OUT_FOLDER and is_built(folder):
        folder = folder.parent
    mark = zlib.crc32(os.fsencode(folder))
    return data_folder() / "played" / f"{folder.name}-{mark:08x}" / file.name
