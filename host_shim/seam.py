"""What host_shim needs from gbsnake. It may not import that, so it loads an entry point."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Protocol, cast

from host_shim.errors import ProgramError
from host_shim.program import Program


class Tools(Protocol):
    def program_at(self, path: Path) -> Program:
        """Return the program at this path, with its settings applied and its sprites up to date."""

    def files_for_drive(self, path: Path) -> dict[str, bytes]:
        """Return the files that `gbsnake deploy` would write for the program."""

    def explain(self, error: str, path: Path, on_firmware: bool) -> str:
        """Add the likely cause to the program's error, and put it in the names of its source."""


@cache
def tools() -> Tools:
    for point in entry_points(group="host_shim", name="tools"):
        return cast(Tools, point.load())
    raise ProgramError("gbsnake is not installed, or has changed: install it again with pip.")
