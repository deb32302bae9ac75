"""Finds what the tests in a browser need. `make test-web` runs this file, which fetches Pyodide."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.util import find_spec
from pathlib import Path

from gbsnake.files import write_whole
from gbsnake.web.runtime import PYODIDE_VERSION

PYODIDE = Path(sys.prefix) / f"pyodide-{PYODIDE_VERSION}"
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
NAMED = os.environ.get("CHROMIUM")
CHROMIUM = next(filter(None, map(shutil.which, [NAMED] if NAMED else BROWSERS)), None)


def missing():
    parts = {"Playwright": find_spec("playwright"), "Chromium": CHROMIUM, "Pyodide": has_pyodide()}
    return [name for name, found in parts.items() if not found]


def has_pyodide():
    return (PYODIDE / "package.json").exists()


def fetch_pyodide():
    npm = shutil.which("npm") or sys.exit("npm is needed, to fetch Pyodide. Install Node.js.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
        if subprocess.run(command, cwd=folder).returncode:
            sys.exit(f"npm could not fetch pyodide@{PYODIDE_VERSION}.")
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            members = filter(tarfile.TarInfo.isfile, archive)
            files = {Path(each.name).name: archive.extractfile(each).read() for each in members}
    for name in sorted(files, key=lambda name: name == "package.json"):  # that one marks the end
        write_whole(PYODIDE / name, files[name])


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(
            "Chromium or Chrome is needed: install it, as with `apt install chromium`, "
            "or set CHROMIUM to its path."
        )
    if not has_pyodide():
        fetch_pyodide()
