"""Runs a program as source and as the build links it, for the two to be compared."""

import re
import tempfile
import textwrap
from pathlib import Path

from gbsnake.builder.pipeline import link
from host_shim import Console, ProgramError

LOADER = b"from game import main\nmain()"


def files_of(text):
    """A line such as `--- a/b.py` starts a file; what comes before the first is code.py."""
    first, *rest = re.split(r"(?m)^--- (\S+)\n", textwrap.dedent(text))
    return {
        n: t.encode()
        for n, t in {"code.py": first, **dict(zip(rest[::2], rest[1::2], strict=True))}.items()
    }


def outcome(files, frames=3, firmware=False, may_fail=False):
    """Return what a program prints, and then the name of the error that ends it, if one does.

    A case that ends in an error has to say so in its code.py: `# ends in NameError`."""
    printed, error = _run(files, frames, firmware)
    if not may_fail:
        assert error == "".join(re.findall(r"# ends in (\w+)", files["code.py"].decode())), printed
        assert printed or error
    return printed + (error and error + "\n")


def _run(files, frames, firmware):
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        with Console(folder, firmware=firmware) as console:
            try:
                console.advance(frames)
            except ProgramError as error:
                kind = re.findall(r"(?m)^(\w+):", str(error))[-1]
                return console.printed, kind.replace("UnboundLocal", "Name")
            return console.printed, ""


def linked_outcome(files, flat=()):
    program = link(files, flat=flat)
    unlinked = {name: data for name, data in files.items() if name not in program.sources}
    return outcome({**unlinked, "code.py": LOADER, "game.py": program.text.encode()}, may_fail=True)
