"""Where the laptop keeps what belongs to the user and not to a program."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Holds the firmware image, the records of `play` and the backups of `deploy`."""
    return Path(os.environ.get("GBSNAKE_DATA") or platformdirs.user_data_path("gbsnake", False))
