"""The archive inside a page: the game's files, and the Python that plays them."""

import ast
import io
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import gbsnake
import host_shim
from host_shim.language.imports import imported_by, lineage

PACKAGES = {each.__name__: Path(each.__file__ or "").parent for each in (gbsnake, host_shim)}
PLAYER = "gbsnake.web.inside.player"
# Modules that a page gets in place of the real ones.
STAND_INS = {
    "greenlet.py": "from gbsnake.web.inside.switching import GreenletExit, getcurrent, greenlet\n",
    "host_shim/__init__.py": "",  # the real one imports Console, and with it the emulator
}


def pack(game_files: Mapping[str, bytes], modules: Iterable[str] = (PLAYER,)) -> bytes:
    """Zip a game with these modules, and with every module of ours that they import."""
    files = {f"python/{name}": text.encode() for name, text in sources(modules).items()}
    files |= {f"game/{name}": data for name, data in game_files.items()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def unpack(packed: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def sources(modules: Iterable[str]) -> dict[str, str]:
    """Return the text of these modules and of all that they import from our packages, by path."""
    found, wanted = dict(STAND_INS), [step for module in modules for step in lineage(module)]
    while wanted:
        module = wanted.pop()
        package, stem = module.partition(".")[0], module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py") if package in PACKAGES else ():
            path = PACKAGES[package] / name.partition("/")[2]
            # Not exists(): on Windows and macOS, the class Drive would be taken for drive.py.
            if name not in found and path.name in (each.name for each in path.parent.glob("*.py")):
                found[name] = path.read_text(encoding="utf-8")
                wanted += [m for n in ast.walk(ast.parse(found[name])) for m in imported_by(n)]
    return found
