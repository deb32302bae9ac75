"""Where the laptop keeps what belongs to the user and not to a program."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Return the folder for the firmware image, the saves of `play` and the backups of `deploy`."""
    return Path(os.environ.get("GBSNAKE_DATA") or platformdirs.user_data_path("gbsnake", False))
