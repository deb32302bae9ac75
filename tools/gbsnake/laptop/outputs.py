"""Keeps --png, --gif and --record from writing over any file but an earlier one of their kind."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gbsnake.art.formats import gif, png
from gbsnake.art.pictures import FOLDER, pictures_in
from gbsnake.errors import Failure
from gbsnake.laptop.replay import is_replay
from gbsnake.payload.flash import is_bin
from gbsnake.payload.selection import select_files
from gbsnake.project.settings import FILE
from gbsnake.project.target import Target
from host_shim.program import BOOT_FILES, MAIN_FILES

# By option: what it writes, and how to recognise such a file.
KINDS: dict[str, tuple[str, Callable[[Path], bool]]] = {
    "png": ("a PNG", lambda path: _first_bytes(path).startswith(png.SIGNATURE)),
    "gif": ("a GIF", lambda path: _first_bytes(path).startswith(gif.SIGNATURES)),
    "record": ("a replay", is_replay),
}


def protect_files(
    target: Target, replay: Path | None, save: Path | None, **outputs: Path | None
) -> None:
    """Raise Failure if an output would take the place of someone's file. The keys are of KINDS."""
    given = {option: path for option, path in outputs.items() if path}
    taken = [(replay, "the replay"), (save, "the save"), *_files_of(target)] if given else []
    for option, output in given.items():
        others = (what for path, what in taken if path and is_same_file(output, path))
        if what := next(others, "") or _what_else(output, option):
            raise Failure(f"{output} is {what}, and would be overwritten. Choose another name.")
        if output.name.lower() in (*BOOT_FILES, *MAIN_FILES) and not output.exists():
            raise Failure(f"The console runs a file called {output.name}. Choose another name.")
        taken.append((output, "already being written"))


def is_same_file(first: Path, second: Path) -> bool:
    """Whether the two paths lead to one file, which need not exist yet."""
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return first.resolve() == second.resolve()


def _files_of(target: Target) -> list[tuple[Path, str]]:
    """Return the game's own files, each with the words for it."""
    folder, save = target.program.folder, target.settings.save
    used = [target.program.main, folder / FILE, *pictures_in(folder)]
    if not is_bin(target.program.main):
        used += select_files(replace(target, goes_whole=False)).values()
    saves = [(folder / save.name, "the game's save")] if save else []
    return saves + [(path, "part of the program") for path in used]


def _what_else(output: Path, option: str) -> str:
    """Say what is there, if it is not an earlier output of this option. Otherwise return ""."""
    if not output.is_file() or not output.stat().st_size:  # such as /dev/null
        return ""
    kind, is_of_kind = KINDS[option]
    if not is_of_kind(output):
        return f"not {kind}"
    is_art = option != "record" and output.resolve().parent.name == FOLDER
    return "part of a game's art" if is_art else ""


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(png.SIGNATURE))
