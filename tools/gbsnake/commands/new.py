"""`gbsnake new`: copies a small game, examples/starter, into a folder to make your own of."""

import json
import os
import shlex
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import host_shim
from gbsnake.errors import Failure
from gbsnake.files import in_any_case, writing
from gbsnake.project.target import BUNDLED_GAME

TEMPLATE = BUNDLED_GAME / "examples/starter"
STUBS = Path(host_shim.__file__).with_name("stubs")
# Each game gets a copy. Installed, it would overwrite the one in Adafruit's circuitpython-stubs.
STUB = "storage.pyi"
GAME_FILES = {
    "code.py": "the main loop: buttons and drawing",
    "rules.py": "what happens in the game",
    "art/bird.png": "a picture to paint over",
    "sprites.py": "made from art/, and kept up to date for you",
    "tests/test_rules.py": "its tests",
    "pyproject.toml": "its settings",
}
EDITOR_FILES = {
    STUB: "for editors: what a boot.py may ask of `storage`",
    ".vscode/settings.json": "for VS Code: this Python, and the tests",
    ".vscode/launch.json": "for VS Code: F5 plays it in the debugger",
    ".vscode/extensions.json": "for VS Code: asks for its Python extension",
}
OTHER_STARTERS = ("code.txt", "main.py", "main.txt")  # the console starts one file only


def new(folder: Path) -> None:
    if folder.suffix.lower() == ".py":
        raise Failure(f"A game is a folder, so leave out the .py: {folder.with_suffix('')}")
    for name in [*GAME_FILES, *OTHER_STARTERS]:
        if existing := in_any_case(folder / name):
            raise Failure(
                f"{existing[0]} is there already, so nothing was written. "
                "Name a new folder for the game."
            )
    kept = [name for name in EDITOR_FILES if in_any_case(folder / name)]
    purposes = GAME_FILES | EDITOR_FILES
    title = os.fsencode(folder.resolve().name).decode(errors="replace").strip() or "Game"
    _write_all({folder / name: _filled_in(name, title) for name in purposes if name not in kept})

    print(f"Wrote a game into {folder}:")
    for name, purpose in purposes.items():
        print(f"  {name:24} {'was there, and is left as it is' if name in kept else purpose}")
    if not find_spec("pytest"):
        print("The tests need pytest: pip install pytest")
    print(f"Play it, with Space for A and Backspace for B: gbsnake play {_quoted(folder)}")


def _filled_in(name: str, title: str) -> bytes:
    """Return a file of the template, with the game's title or the path of this Python put in."""
    data = (STUBS / name if name == STUB else TEMPLATE / name).read_bytes()
    if name == "pyproject.toml":
        return data.replace(b'"Starter"', json.dumps(title, ensure_ascii=False).encode())
    if name == ".vscode/settings.json":
        return data.replace(b'"python"', json.dumps(sys.executable).encode())
    return data


def _write_all(files: dict[Path, bytes]) -> None:
    """Write all of the files or none, so that a second try finds no half game in its way."""
    with ExitStack() as undo:
        for path, data in files.items():
            for parent in reversed(path.parents):
                if parent.is_file():
                    raise Failure(f"{parent} is a file, and the game needs a folder of that name.")
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with writing(path), path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
        undo.pop_all()


def _quoted(folder: Path) -> str:
    """Return the folder's path as it must be typed in this computer's terminal."""
    if sys.platform == "win32":
        return f'"{folder}"' if " " in str(folder) else str(folder)
    return shlex.quote(str(folder))
