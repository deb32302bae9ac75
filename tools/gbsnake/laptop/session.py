"""Switches a program on, on the simulator or the firmware, for `play` and `run`."""

import sys
from pathlib import Path

from gbsnake.art.module import refresh_sprites, takes_sprites
from gbsnake.art.pictures import FOLDER, sprite_files
from gbsnake.builder.checksum import is_sealed
from gbsnake.errors import Failure
from gbsnake.laptop.causes import with_cause
from gbsnake.payload.flash import boot_bin, is_bin, read_bin
from gbsnake.payload.prepare import payload_for
from gbsnake.payload.selection import as_simulated, select_files
from gbsnake.payload.source_maps import Maps, maps_of
from gbsnake.payload.space import features_advice
from gbsnake.project import settings
from gbsnake.project.target import Target
from gbsnake.sourcemap.maps import Map, tag_in
from gbsnake.sourcemap.tracebacks import explain, explain_simulated
from gbsnake.trial.trial import Meter
from host_shim import ProgramError
from host_shim.engine import Engine
from host_shim.firmware.board import Board
from host_shim.firmware.image import required_image
from host_shim.simulator.runner import Simulator
from host_shim.start import Start


class Session:
    """A program that is switched on. What it prints goes to standard output."""

    def __init__(self, target: Target, start: Start, on_firmware: bool, lines: bool) -> None:
        self._target, self._maps = target, maps_of(target)
        self._built: dict[str, Map] = {}
        self._shipped: list[Path] = []
        self._takes_sprites = takes_sprites(target)
        refresh_sprites(target)
        self.engine: Engine
        show = sys.stdout.write
        if is_bin(target.program.main):
            self.engine = boot_bin(read_bin(target.program.main), start, show)
        elif on_firmware:
            self.engine = _on_the_firmware(target, start, lines)
            self._shipped = list(select_files(target).values())
        else:
            built = _built_here(target.program.folder, self._maps)
            self._built = {path.name: known for path, known in built.items()}
            compiled = {path.read_bytes(): known.linked.text for path, known in built.items()}
            self.engine = Simulator(
                as_simulated(target), start.files, show, compiled, start.seed, can_stop=True
            )
        self.meter = Meter() if isinstance(self.engine, Board) else None

    def resume(self) -> bool:
        """Run a little, and return whether a frame was shown. Errors use the source's names."""
        try:
            is_shown = self.engine.resume()
        except ProgramError as error:
            simulated = explain_simulated(str(error), self._built)
            explained = explain(simulated, self._maps)
            explained = with_cause(explained, self._target.program.folder)
            raise _with_advice(explained, self._target) from None
        if is_shown and self.meter and isinstance(self.engine, Board):
            self.meter.note(self.engine)
        return is_shown

    def sources(self, has_failed: bool) -> list[Path]:
        """Return the files whose saving should restart the program."""
        program, engine = self._target.program, self.engine
        read = engine.drive.files_read if isinstance(engine, Simulator) else self._shipped
        paths = [program.main, program.folder / settings.FILE, *read]
        if program.boot:
            paths.append(program.boot)
        if self._takes_sprites or has_failed:
            pictures = sprite_files(program.folder, self._target.settings.sprites)
            paths += [program.folder / FOLDER, *pictures]
        if has_failed:
            paths.append(program.folder)  # the cure may be a file that is not there yet
        return paths


def _on_the_firmware(target: Target, start: Start, lines: bool) -> Board:
    image, files = required_image(), payload_for(target, lines=lines).files
    for folder in {name.lower().rpartition("/")[0].partition("/")[0] for name in start.files}:
        if f"{folder}.mpy" in files:
            raise Failure(f"The save's folder {folder} would be imported in place of the game.")
    try:
        return Board(image, files, start.files, sys.stdout.write, start.seed)
    except ProgramError as error:
        raise _with_advice(str(error), target) from None


def _with_advice(error: str, target: Target) -> ProgramError:
    """Add how to switch a feature off, if the error is that the heap or the drive is full."""
    is_full = "MemoryError" in error or "do not fit on the drive" in error
    advice = features_advice(target) if is_full and not is_bin(target.program.main) else ""
    return ProgramError(f"{error}\n{advice}" if advice else error)


def _built_here(folder: Path, maps: Maps) -> dict[Path, Map]:
    """Return the .mpy files whose linked source is known. The simulator runs that instead."""
    found = {}
    for path in filter(Path.is_file, folder.glob("*.mpy")):
        tag = tag_in(mpy := path.read_bytes())
        if tag and is_sealed(mpy) and (known := maps.find(tag)):
            found[path] = known
    return found
