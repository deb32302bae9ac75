"""Runs the one mpy-cross whose output the firmware loads."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from gbsnake.errors import Failure

MPY_HEADER = b"M\x03\x02"
MOST_SMALL_INT_BITS = 31
NAME_ANOTHER = (
    "Build mpy-cross from MicroPython v1.9.3 and set MPY_CROSS to its path. "
    "Playing, testing and the files in cartridge/ need no compiler."
)


class NoCompiler(Failure):
    """There is no compiler here that suits the firmware."""


class Refused(Failure):
    """The compiler found fault with the source."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")
        self.line, self.reason = line, reason


def is_loadable(mpy: bytes) -> bool:
    return mpy.startswith(MPY_HEADER) and len(mpy) > 3 and mpy[3] <= MOST_SMALL_INT_BITS


def compile_mpy(source: bytes, name: str, lines: bool = True) -> bytes:
    """`name` is what the console's tracebacks will call the file."""
    own = os.environ.get("MPY_CROSS")
    if own and os.path.exists(own):
        own = os.path.abspath(own)
    command = [own] if own else [sys.executable, "-m", "mpy_cross", "--compat", "1.9.3"]
    command += [] if lines else ["-O3"]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "in.py").write_bytes(source)
        try:
            done = subprocess.run(
                [*command, "-s", name, "-o", "out.mpy", "in.py"], cwd=scratch, capture_output=True
            )
        except OSError as error:
            raise NoCompiler(f"Cannot run {command[0]}: {error.strerror}. {NAME_ANOTHER}") from None
        output = Path(scratch, "out.mpy")
        mpy = output.read_bytes() if output.exists() else b""
    said = (done.stdout + done.stderr).decode(errors="replace").strip()
    fault = re.search(r'File "(?:in\.py|' + re.escape(name) + r')"(?:, line (\d+))?', said)
    if done.returncode and fault:
        raise Refused(int(fault[1] or 1), said.splitlines()[-1])
    if done.returncode or not is_loadable(mpy):
        who = own or "The mpy-cross package for this computer"
        raise NoCompiler(f"{who} does not compile for MicroPython 1.9.3. {NAME_ANOTHER}")
    return mpy
