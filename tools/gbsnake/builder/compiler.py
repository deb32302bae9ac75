"""Runs the one mpy-cross whose output the firmware loads."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from gbsnake.errors import Failure
from host_shim.data import data_folder
from host_shim.specs import MPY_HEADER

MOST_SMALL_INT_BITS = 31
GET_ONE = "Run `gbsnake compiler` to fetch one. Only building needs it."


class NoCompiler(Failure):
    """There is no compiler here that suits the firmware."""


class Refused(Failure):
    """The compiler found fault with the source."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line, self.reason = line, reason


def is_loadable(mpy: bytes) -> bool:
    return mpy.startswith(MPY_HEADER) and len(mpy) > 3 and mpy[3] <= MOST_SMALL_INT_BITS


def fetched_compiler() -> Path:
    """Return the path at which `gbsnake compiler` keeps the compiler that it fetches."""
    return data_folder() / ("mpy-cross.exe" if sys.platform == "win32" else "mpy-cross")


def compile_mpy(source: bytes, name: str, lines: bool = True, own: str | None = None) -> bytes:
    """Compile source that tracebacks will call `name`. `own` replaces the usual compiler."""
    program = own or os.environ.get("MPY_CROSS") or _installed()
    if os.path.exists(program):
        program = os.path.abspath(program)
    command = [program] if lines else [program, "-O3"]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "in.py").write_bytes(source)
        try:
            done = subprocess.run(
                [*command, "-s", name, "-o", "out.mpy", "in.py"], cwd=scratch, capture_output=True
            )
        except OSError as error:
            raise NoCompiler(f"Cannot run {command[0]}: {error.strerror}. {_advice()}") from None
        output = Path(scratch, "out.mpy")
        mpy = output.read_bytes() if output.exists() else b""
    said = (done.stdout + done.stderr).decode(errors="replace").strip()
    fault = re.search(r'File "(?:in\.py|' + re.escape(name) + r')"(?:, line (\d+))?', said)
    if done.returncode and fault:
        raise Refused(int(fault[1] or 1), said.splitlines()[-1])
    if done.returncode or not is_loadable(mpy):
        raise NoCompiler(f"{program} does not compile for MicroPython 1.9.3. {_advice()}")
    return mpy


def _installed() -> str:
    """Find the fetched compiler, or else the program inside the mpy-cross package.

    Starting that package through Python would take ten times as long."""
    if fetched_compiler().exists():
        return str(fetched_compiler())
    package = find_spec("mpy_cross")
    folders = package.submodule_search_locations if package else None
    for folder in folders or ():
        for path in Path(folder).glob("archive/v1.9.3/mpy-cross*"):
            if not os.access(path, os.X_OK):
                with suppress(OSError):  # running it will say so
                    path.chmod(0o755)
            return str(path)
    raise NoCompiler(f"pip has installed no compiler for the console on this computer. {GET_ONE}")


def _advice() -> str:
    return f"Unset MPY_CROSS, or mend it. {GET_ONE}" if os.environ.get("MPY_CROSS") else GET_ONE
