"""Turns the source into the three files that go on the console's drive."""

import hashlib
import struct
from pathlib import Path

from gbsnake import project, space
from gbsnake.build import compiler
from gbsnake.build.linker import Linked, link
from gbsnake.build.strip import strip
from gbsnake.errors import Failure
from gbsnake.project import SAVE_FILE
from gbsnake.target import Target

MPY = "snake.mpy"
STARTERS = ("boot.py", "code.py")
STAMP = "# Built by gbsnake\n"
DRIVE_BUDGET = 13_824  # a fresh drive, less a cluster for boot_out.txt to grow into
SAVE_FILE_BYTES = 1024
CHUNK = 64  # code.py reads this much at a time


def build_command(target: object, out: Path | None, lines: bool) -> None:
    out = out or (project.checkout() or Path()) / "cartridge"
    files = build(project.game_folder(), lines)
    write(files, out)
    print(f"{out}: " + ", ".join(f"{name} ({len(data):,})" for name, data in files.items()))
    print(f"With the save file, {drive_bytes(files):,} of {DRIVE_BUDGET:,} bytes of drive.")


def refresh_committed(target: Target, files: dict[str, bytes]) -> None:
    if target.committed_build == target.out and write(files, target.out):
        print("The source had changed: built cartridge/ afresh.")


def read_sources(game: Path) -> dict[str, str]:
    paths = (path for path in game.glob("snake/**/*.py") if not path.name.startswith("."))
    return dict(sorted((path.relative_to(game).as_posix(), _read(path)) for path in paths))


def link_game(game: Path) -> Linked:
    # `bench` times tick(), so it must stay a function of its own.
    return link(read_sources(game), "snake", not_inlined=("snake.game.tick",))


def source_digest(game: Path) -> bytes:
    """Goes into snake.mpy, so that a computer without the compiler can tell if it is stale."""
    text = "".join(f"{path}\0{source}\0" for path, source in read_sources(game).items())
    return hashlib.sha256(text.encode()).digest()[:8]


def seal(mpy: bytes) -> bytes:
    """Pad to whole chunks, then add the length and checksum that code.py verifies."""
    mpy += bytes(-len(mpy) % CHUNK)
    checksum = 1
    for words in struct.iter_unpack(f"<{CHUNK // 2}H", mpy):
        checksum = (checksum * 31 + sum(words)) % 65521
    return mpy + struct.pack("<HH", (len(mpy) + 4) & 0xFFFF, checksum)


def build(game: Path, lines: bool = False) -> dict[str, bytes]:
    """The cartridge's files, by name. Line numbers, for tracebacks, cost heap."""
    linked = link_game(game)
    try:
        mpy = compiler.compile_mpy(linked.text.encode(), MPY, lines)
    except compiler.Refused as refusal:
        place = linked.lines.get(refusal.line)
        where = f"{place.path}:{place.line}" if place else "snake/"
        raise Failure(f"{where}: the console's compiler refuses this: {refusal.reason}") from None
    files = {MPY: seal(mpy + source_digest(game)), **_starters(game)}
    if drive_bytes(files) > DRIVE_BUDGET:
        raise Failure(
            f"The cartridge needs {drive_bytes(files):,} bytes of drive, and the budget is "
            f"{DRIVE_BUDGET:,}: {space.itemised(_sizes(files))}. Make snake/ smaller."
        )
    return files


def drive_bytes(files: dict[str, bytes]) -> int:
    return space.space_for(_sizes(files))


def current(game: Path) -> dict[str, bytes]:
    """A fresh build; or without a compiler, the committed one if it is from this source."""
    try:
        return build(game)
    except compiler.NoCompiler:
        path = game / "cartridge" / MPY
        mpy = path.read_bytes() if path.exists() else b""
        if source_digest(game) not in mpy or seal(mpy[:-4]) != mpy:
            raise
        return {MPY: mpy, **_starters(game)}


def write(files: dict[str, bytes], out: Path) -> list[str]:
    """Returns the names of the files that changed."""
    old = {name: (out / name).read_bytes() for name in files if (out / name).exists()}
    for name in STARTERS:
        if old.get(name) and not old[name].startswith(STAMP.strip().encode()):
            raise Failure(
                f"{out / name} is not from a build, and would be lost. Choose another folder; "
                "for a console's drive use `gbsnake deploy`, which keeps a backup."
            )
    out.mkdir(parents=True, exist_ok=True)
    changed = [name for name in files if old.get(name) != files[name]]
    for name in changed:
        (out / name).write_bytes(files[name])
    return changed


def _sizes(files: dict[str, bytes]) -> dict[str, int]:
    return {name: len(data) for name, data in files.items()} | {SAVE_FILE: SAVE_FILE_BYTES}


def _starters(game: Path) -> dict[str, bytes]:
    try:
        return {name: (STAMP + strip(_read(game / name), name)).encode() for name in STARTERS}
    except SyntaxError as error:
        raise Failure(f"{error.filename}:{error.lineno}: {error.msg}") from None


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Failure(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
