"""What `play` and `run` share: starting a program, and reading a replay."""

import codecs
import sys
from collections.abc import Mapping
from pathlib import Path

from gbsnake import project
from gbsnake.build import command as build
from gbsnake.errors import Failure
from host_shim.presses import Presses
from host_shim.program import Program
from host_shim.simulator.runner import Simulator


def switch_on(program: Program, files: Mapping[str, bytes]) -> Simulator:
    """What the program prints goes to standard output."""
    compiled = {}
    mpy, game = program.folder / build.MPY, project.game_folder()
    if mpy.is_file() and build.source_digest(game) in mpy.read_bytes():
        # A laptop cannot run a built cartridge, but it can run what that was compiled from.
        compiled[mpy.read_bytes()] = build.link_game(game).text
    return Simulator(program, files, sys.stdout.write, compiled)


def read_replay(path: Path) -> Presses:
    data = path.read_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
        presses = Presses.parse(text)
    except ValueError as mistake:
        raise Failure(f"{path}: {mistake}") from None
    if not presses and presses.end is None:
        raise Failure(f"{path} holds no presses. Record some with `gbsnake play --record`.")
    return presses
