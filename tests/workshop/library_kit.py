"""A school's copy of the workshop's libraries. `make test-web` runs this file, which makes it."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from gbsnake.workshop.libraries import NPM_COMMAND

PINNED = hashlib.sha256(" ".join(NPM_COMMAND).encode()).hexdigest()[:8]
LIBRARIES = Path(sys.prefix) / f"workshop-{PINNED}" / "node_modules"


def has_libraries():
    return (LIBRARIES / ".package-lock.json").exists()  # which npm writes last


if __name__ == "__main__" and not has_libraries():
    npm = shutil.which("npm") or sys.exit("npm is needed, to fetch CodeMirror. Install Node.js.")
    LIBRARIES.parent.mkdir(exist_ok=True)
    sys.exit(subprocess.run([npm, *NPM_COMMAND[1:]], cwd=LIBRARIES.parent).returncode)
