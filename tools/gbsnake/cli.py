"""The gbsnake command line: a table of verbs. docs/reference/commands.md is its manual."""

import argparse
import atexit
import errno
import gc
import importlib
import importlib.metadata
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gbsnake.errors import Failure
from gbsnake.payload.flash import is_bin
from gbsnake.project import target
from host_shim import ProgramError
from host_shim.presses import Presses

INTERRUPTED = 130


def _presses(text: str) -> Presses:
    try:
        return Presses.parse(text)
    except ValueError as mistake:
        raise argparse.ArgumentTypeError(str(mistake)) from None


def _whole(least: int, most: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most:,}")
        return int(text)

    return convert


def _output(text: str) -> Path:
    """Check an output's path at once, so that a long game is not played for nothing."""
    path = Path(text)
    if path.suffix.lower() in (".py", ".mpy"):
        raise argparse.ArgumentTypeError(f"{path} looks like a program, and would be overwritten")
    if os.path.isdir(path):
        raise argparse.ArgumentTypeError(f"{path} is a folder; name a file")
    if not os.access(path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"the folder {path.parent} is missing or read-only")
    try:
        path.stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{path}: {error.strerror}") from None
    return path


Option = tuple[str, dict[str, Any]]


def _value(name: str, kind: Callable[[str], Any], metavar: str, help: str, **more: Any) -> Option:
    nargs = None if name.startswith("-") else "?"
    return name, {"type": kind, "metavar": metavar, "help": help, "nargs": nargs, **more}


def _flag(name: str, help: str) -> Option:
    return name, {"action": "store_true", "help": help}


def _frames(default: int) -> Option:
    return _value("--frames", _whole(0, 10**9), "N", f"default: {default}, or all the presses")


def _scale(default: int) -> Option:
    return _value("--scale", _whole(1, 40), "K", f"default: {default}", default=default)


PROGRAM = _value("target", Path, "PROGRAM", "a .py file, or a folder with code.py (default: Snake)")
FOLDER: Option = ("folder", {"type": Path, "metavar": "FOLDER", "help": "where to write it"})
PRESS = _value("--press", _presses, "LIST", "such as 10:A,30:LEFT,40-49:A")
REPLAY = _value("--replay", Path, "FILE", "play recorded presses")
RECORD = _value("--record", _output, "FILE", "keep the presses as text")
SAVE = _value("--save", Path, "FILE", "start from this save file, and leave it alone")
FROM = _value("--from", _whole(0, 10**9), "FRAME", "leave out earlier frames", dest="first_frame")
PNG = _value("--png", _output, "FILE", "save the last frame")
GIF = _value("--gif", _output, "FILE", "write an animation")
OUT = _value("--out", Path, "DIR", "default: cartridge, in the program's folder")
SD = _value("--sd", Path, "DIR", "write a game for the SD card's menu into this folder")
NAME = _value("--name", str, "NAME", "what --sd calls the game's folder and file")
WEB = _value("--web", _output, "FILE.html", "write the game as one web page")
PYODIDE = _value("--pyodide", str, "URL", "where that page gets Python (default: its makers' CDN)")
PALETTE = _value("--palette", _output, "FILE", "write the sixteen colours, for GIMP or Aseprite")
LINES = _flag("--lines", "keep line numbers for tracebacks")
BUILD = _flag("--build", "build it even if the console could compile it")
NO_CHECK = _flag("--no-check", "go on without trying it on the firmware")
ON_FIRMWARE = _flag("--on-firmware", "on the real firmware, which shows heap and time")
IMAGE = _value("file", Path, "FILE", "CircuitPython.bin, from the console's SD card")
BACKUP = _value("backup", Path, "FOLDER", "a backup (default: as before the first deploy)")
DRIVE = _value("--drive", Path, "DIR", "alone, it touches no port")
DRY_RUN = _flag("--dry-run", "show the plan, change nothing")
PAGE: Option = ("page", {"type": _output, "metavar": "FILE.html", "help": "where to write it"})
LIBRARIES = _value("--libraries", str, "URL", "a school's own copy of Python and the editor")
PORT = _value("--port", str, "PORT", "such as /dev/ttyACM0 or COM5")


class Verb(NamedTuple):
    """A command. commands/VERB.py has its function, imported only when needed: pygame is slow."""

    summary: str
    options: Sequence[Option | list[Option]]  # options in an inner list exclude each other


VERBS = {
    "new": Verb("write a small game, to make your own of", [FOLDER]),
    "workshop": Verb("write the workshop: a page of lessons, with an editor", [PAGE, LIBRARIES]),
    "play": Verb(
        "play in a window",
        [PROGRAM, RECORD, REPLAY, SAVE, GIF, _scale(8), ON_FIRMWARE, LINES],
    ),
    "run": Verb(
        "run without a window",
        [PROGRAM, _frames(100), [PRESS, REPLAY], SAVE, PNG, GIF, _scale(4), ON_FIRMWARE, LINES],
    ),
    "check": Verb("say why a program would not start on the console", [PROGRAM]),
    "profile": Verb(
        "show where a program's time and heap go",
        [PROGRAM, _frames(300), FROM, [PRESS, REPLAY], SAVE],
    ),
    "sprites": Verb("turn the pictures in art/ into sprites.py", [PROGRAM, PALETTE]),
    "build": Verb(
        "build the files for the drive, the SD card or the web",
        [PROGRAM, OUT, SD, NAME, WEB, PYODIDE, LINES],
    ),
    "deploy": Verb(
        "put a game on a plugged-in console",
        [PROGRAM, DRIVE, PORT, DRY_RUN, BUILD, LINES, NO_CHECK],
    ),
    "restore": Verb("put back the files that deploy replaced", [BACKUP, DRIVE, PORT, DRY_RUN]),
    "monitor": Verb("show what the console prints", [PORT]),
    "bench": Verb("measure Snake's free heap and speed on the console", [PORT]),
    "firmware": Verb("keep the console's firmware, to try programs on", [IMAGE]),
    "compiler": Verb("fetch the compiler, where pip installs none", []),
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    if not (verb := options.pop("verb")):
        parser.print_help()
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a program may print what a terminal cannot show
    gc.set_threshold(100_000)  # or a build spends 7% of its time seeking cycles in syntax trees
    atexit.register(gc.freeze)  # and 3% more as it ends
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        if "target" in options:
            options["target"] = _target(verb, options["target"])
        module = importlib.import_module(f"gbsnake.commands.{verb}")
        getattr(module, verb)(**options)
        sys.stdout.flush()
    except (Failure, ProgramError) as error:
        return _fail(str(error))
    except OSError as error:
        if _is_closed_pipe(error):  # as in `gbsnake run | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        again = f" Run `gbsnake {verb}` again to finish." if verb in ("deploy", "restore") else ""
        return _fail(f"\nStopped.{again}", INTERRUPTED)
    return 0


def _target(verb: str, named: Path | None) -> target.Target:
    if named and is_bin(named) and verb not in ("play", "run"):
        raise Failure(
            f"{named} is a game for the SD card: only `play` and `run` take it. "
            "Name the folder with its source."
        )
    found = target.resolve(named, or_package=verb == "check")
    if not named and Path("code.py").exists() and found.program.folder != Path.cwd():
        hint = f"For the game in this folder, add a dot: `gbsnake {verb} .`"
        print(f"No PROGRAM was named, so this is {found.title}. {hint}", file=sys.stderr)
    return found


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_way = error.errno == errno.EINVAL and not error.filename and sys.platform == "win32"
    return isinstance(error, BrokenPipeError) or is_windows_way


def _fail(message: str, status: int = 1) -> int:
    sys.stdout.flush()
    print(message, file=sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gbsnake", description="Snake for the Gamebuino META, and tools for any META game."
    )
    version = f"gbsnake {importlib.metadata.version('gbsnake')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="verb", metavar="COMMAND")
    for name, verb in VERBS.items():
        command = commands.add_parser(name, help=verb.summary, description=verb.summary)
        for option in verb.options:
            group = command.add_mutually_exclusive_group() if isinstance(option, list) else command
            for flag, settings in option if isinstance(option, list) else [option]:
                group.add_argument(flag, **settings)
    return parser
