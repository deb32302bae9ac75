"""Finds Snake's own files, and the user's data folder."""

import os
from pathlib import Path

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
