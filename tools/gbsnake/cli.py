"""The gbsnake command line. docs/commands.md is its manual."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from gbsnake.errors import Failure
from host_shim import ProgramError
from host_shim.presses import Presses

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    if "function" not in options:
        parser.print_help()
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a program may print what a terminal cannot show
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Only the chosen command is imported: pygame alone takes longer than most runs.
    module, _, function = options.pop("function").partition(":")
    try:
        getattr(importlib.import_module(f"gbsnake.{module}"), function)(**options)
    except (Failure, ProgramError) as error:
        return _fail(str(error))
    except BrokenPipeError:  # as in `gbsnake run | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        again = f" Run `gbsnake {function}` again to finish." if module == "usb.deploy" else ""
        return _fail(f"\nStopped.{again}", INTERRUPTED)
    return 0


def _fail(message: str, status: int = 1) -> int:
    sys.stdout.flush()
    print(message, file=sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gbsnake", description="Snake for the Gamebuino META, and tools for any META game."
    )
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=summary, description=summary)
        made.set_defaults(function=function)
        return made

    play = command("play", "laptop.play:play", "play in a window")
    run = command("run", "laptop.run:run", "run without a window")
    build = command(
        "build", "build.command:build_command", "build the files for the console's drive"
    )
    check = command(
        "check", "check.command:check", "say why a program would not start on the console"
    )
    deploy = command("deploy", "usb.deploy:deploy", "put the game on a plugged-in console")
    restore = command("restore", "usb.deploy:restore", "put back the files that deploy replaced")
    monitor = command("monitor", "usb.monitor:monitor", "show what the console prints")
    bench = command("bench", "usb.bench:bench", "measure free heap and speed on the console")

    for each in (play, run, check, deploy):
        each.add_argument(
            "program", nargs="?", type=Path, metavar="PROGRAM",
            help="a .py file, or a folder with a code.py (default: Snake)",
        )  # fmt: skip
    scripts = run.add_mutually_exclusive_group()
    scripts.add_argument("--press", type=_presses, help="such as 10:A,30:LEFT,40-49:A")
    for group in (play, scripts):
        group.add_argument("--replay", type=Path, metavar="FILE", help="play recorded presses")
    for each in (play, run):
        each.add_argument("--gif", type=_output, metavar="FILE", help="write an animation")
    play.add_argument("--record", type=_output, metavar="FILE", help="keep the presses as text")
    play.add_argument("--scale", type=_whole(1, 40), default=8, metavar="K", help="default: 8")
    run.add_argument("--frames", type=_whole(0, 10**9), metavar="N", help="default: 100 or more")
    run.add_argument("--png", type=_output, metavar="FILE", help="save the last frame")
    run.add_argument("--scale", type=_whole(1, 40), default=4, metavar="K", help="default: 4")
    build.add_argument("--out", type=Path, metavar="DIR", help="default: cartridge")
    for each in (build, deploy):
        each.add_argument("--lines", action="store_true", help="keep line numbers for tracebacks")
    restore.add_argument(
        "backup", nargs="?", type=Path, metavar="FOLDER",
        help="a backup (default: the first since the last restore)",
    )  # fmt: skip
    for each in (deploy, restore):
        each.add_argument("--drive", type=Path, metavar="DIR", help="alone, it touches no port")
        each.add_argument("--dry-run", action="store_true", help="show the plan, change nothing")
    for each in (deploy, restore, monitor, bench):
        each.add_argument("--port", help="such as /dev/ttyACM0 or COM5")
    return parser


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
    """Checked now, so that a long game is not played for nothing."""
    path = Path(text)
    if path.suffix == ".py":
        raise argparse.ArgumentTypeError(f"{path} looks like a program, and would be overwritten")
    if path.is_dir():
        raise argparse.ArgumentTypeError(f"{path} is a folder; name a file")
    if not os.access(path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"the folder {path.parent} is missing or read-only")
    return path
