"""Says where the page gets Pyodide and CodeMirror: from the CDN, or from a school's own copy."""

from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.web import runtime

CDN = "https://cdn.jsdelivr.net/npm/"
PINS = Path(__file__).with_name("codemirror.txt").read_text("utf-8")
CODEMIRROR = [line.split() for line in PINS.splitlines() if not line.startswith("#")]
# This makes a school's copy, in ./node_modules.
NPM_COMMAND = [
    *("npm", "install", "--prefix", ".", f"pyodide@{runtime.PYODIDE_VERSION}"),
    *(f"{name}@{version}" for name, version, *_ in CODEMIRROR),
]


def addresses(url: str | None) -> tuple[str, dict[str, object]]:
    """Return Pyodide's folder, and what the page needs to fetch CodeMirror.

    `url` is the address of a school's node_modules, or None for the CDN."""
    try:
        folder = CDN if url is None else runtime.pyodide_folder(url)
    except Failure:
        raise Failure(
            "--libraries needs the address of a folder on a web server, such as "
            f"http://school-server/node_modules/, and {url} is not one."
        ) from None
    files = {}
    for name, version, file, size, digest in CODEMIRROR:
        path = f"{name}@{version}/{file}" if folder == CDN else f"{name}/{file}"
        pin = {"name": name, "size": int(size), "integrity": f"sha256-{digest}"}
        files[path] = {"type": "text/javascript", **pin}
    pyodide = runtime.CDN if folder == CDN else f"{folder}pyodide/"
    return pyodide, {"folder": folder, "files": files}
