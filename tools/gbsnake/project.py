"""Finds Snake's own files, and the user's data folder."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
SAVE_FILE = "snake.sav"


def checkout() -> Path | None:
    """The clone that we are run in, or else installed from with `pip install -e`."""
    for folder in (Path.cwd(), *Path.cwd().parents, PACKAGE.parents[1]):
        if all(os.path.exists(folder / part) for part in ("code.py", "snake", "tools/gbsnake")):
            return folder
    return None


def game_folder() -> Path:
    """Holds code.py, boot.py, snake/ and cartridge/."""
    return checkout() or PACKAGE.with_name("gbsnake_game")


def is_snake(path: Path | None) -> bool:
    """Whether this PROGRAM argument means Snake's own source."""
    game = game_folder().resolve()
    return path is None or path.resolve() in (game, game / "code.py")


def data_folder() -> Path:
    """Holds the records of `play` and the backups of `deploy`."""
    return Path(os.environ.get("GBSNAKE_DATA") or platformdirs.user_data_path("gbsnake", False))


def write_whole(path: Path, data: bytes) -> None:
    """If this is cut short, the file is as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    with partial.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
