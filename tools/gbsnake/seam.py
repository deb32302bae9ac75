"""The tools' side of host_shim/seam.py, which says what each of these is for."""

from pathlib import Path

from gbsnake.art.module import refresh_sprites
from gbsnake.errors import Failure
from gbsnake.laptop.causes import with_cause
from gbsnake.payload.selection import as_simulated
from gbsnake.project.target import resolve
from host_shim import ProgramError
from host_shim.program import Program


def program_at(path: Path) -> Program:
    try:
        target = resolve(path)
        refresh_sprites(target)
    except Failure as failure:
        raise ProgramError(str(failure)) from None
    return as_simulated(target)


def files_for_drive(path: Path) -> dict[str, bytes]:
    from gbsnake.payload.prepare import payload_for  # the simulator need not wait for the builder

    return payload_for(resolve(path)).files


def explain(error: str, path: Path, on_firmware: bool) -> str:
    if on_firmware:
        from gbsnake.payload.source_maps import maps_of
        from gbsnake.sourcemap import tracebacks

        error = tracebacks.explain(error, maps_of(resolve(path)))
    return with_cause(error, path if path.is_dir() else path.parent)
