"""Reads --replay and --save: the presses of a run, and what it starts from."""

import codecs
import sys
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.laptop.clock_seed import clock_seed_note
from gbsnake.payload.flash import is_bin
from gbsnake.payload.selection import Files, contents, select_files, unnamed_files
from gbsnake.project.settings import FILE, TABLE
from gbsnake.project.target import Target
from host_shim.presses import Presses
from host_shim.specs import DRIVE_BYTES
from host_shim.start import Start

MOST_REPLAY_BYTES = 50_000_000  # a day and more, with a new press in every frame


def read_inputs(
    target: Target,
    replay: Path | None,
    save: Path | None,
    on_firmware: bool = True,
    must_repeat: bool = True,
) -> tuple[Presses | None, Start]:
    """Return the replay's presses, if there is one, and the start. `save` replaces the replay's.

    If the presses `must_repeat` a game and may not, a line on standard error says why.
    """
    presses, start = None, Start()
    if replay:
        try:
            presses, start = _read_replay(replay)
            start.require_only_data(target.program, on_firmware or is_bin(target.program.main))
        except ValueError as mistake:
            raise Failure(f"{replay}: {mistake}") from None
    if must_repeat and (note := clock_seed_note(_sources(target))):
        print(note, file=sys.stderr)
    if start.version and start.version != game_version(target, replay):
        print(
            f"{replay} was recorded with another version of the game, so it may play differently.",
            file=sys.stderr,
        )
    if save:
        name, data = _read_save(target, save)
        others = {n: kept for n, kept in start.files.items() if n.lower() != name.lower()}
        start = replace(start, files=others | {name: data})
    return presses, start


def game_version(target: Target, *replays: Path | None) -> str:
    """Return a checksum of the game's own files, which is the same on every computer."""
    main, save = target.program.main, target.settings.save
    files = {"": main} if is_bin(main) else _own_files(target)
    not_of_the_game = {path.resolve() for path in replays if path}
    checksum = 0
    for name, data in sorted(contents(files).items()):
        if files[name].resolve() not in not_of_the_game and not (save and name == save.name):
            plain = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
            checksum = zlib.crc32(name.encode(errors="replace") + b"\0" + plain, checksum)
    return f"{checksum:08x}"


def _own_files(target: Target) -> Files:
    """Return the files that the game names, and not those that merely lie in its folder."""
    try:
        unnamed = unnamed_files(target)
        return {name: path for name, path in select_files(target).items() if name not in unnamed}
    except Failure:  # the folder could not go onto a console, but the game can be played
        return select_files(replace(target, goes_whole=False))


def _sources(target: Target) -> dict[str, bytes]:
    """Return the program and the modules that it imports, by their names on the laptop."""
    main = target.program.main
    with suppress(Failure):  # it could not go onto a console, but may well be played
        files = {} if is_bin(main) else select_files(replace(target, goes_whole=False))
        named = {main.name if path == main else name: path for name, path in files.items()}
        return contents({name: named[name] for name in named if name.lower().endswith(".py")})
    return {}


def is_replay(path: Path) -> bool:
    with suppress(Failure, ValueError):
        _read_replay(path)
        return True
    return False


def _read_replay(path: Path) -> tuple[Presses, Start]:
    """Read a replay's file. A mistake in one of its lines raises ValueError."""
    if path.stat().st_size > MOST_REPLAY_BYTES:
        raise Failure(f"{path} is too large to be a replay.")
    data = path.read_bytes()
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    presses, start = Presses.parse(text), Start.parse(text)
    if not presses and presses.end is None:
        raise Failure(f"{path} holds no presses. Record some with `gbsnake play --record`.")
    return presses, start


def _read_save(target: Target, path: Path) -> tuple[str, bytes]:
    if target.settings.save is None:
        raise Failure(
            f"--save needs to know what {target.title} calls its save file. In the {FILE} beside "
            f'its code.py, write [{TABLE}.save], and below that file = "{path.name}".'
        )
    with path.open("rb") as file:
        data = file.read(DRIVE_BYTES + 1)
    if len(data) > DRIVE_BYTES:
        raise Failure(f"{path} is no save file: it is larger than the console's drive.")
    return target.settings.save.name, data
