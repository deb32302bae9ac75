"""The parts of a page that show a handheld and play a game on it, for any page that wants one."""

import html
import json
from collections.abc import Mapping
from pathlib import Path
from string import Template

from gbsnake import keys
from gbsnake.web import runtime
from gbsnake.web.words import HANDHELD_WORDS

STATIC = Path(__file__).with_name("static")
STYLE = "handheld/handheld.css"
# These start nothing. The page's own script follows them, in the same <script> element.
SCRIPTS = [f"handheld/{name}.js" for name in ("screen", "input", "runtime", "clock")]


def static(*names: str, folder: Path = STATIC) -> str:
    """Return the text of these files, one after the other."""
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def fill_in(file: str, words: Mapping[str, str], **markup: str) -> str:
    """Replace each $name in a file of static/. Words stay text, and `markup` goes in as it is."""
    texts = {name: html.escape(text) for name, text in words.items()}
    return Template(static(file)).substitute(texts, **markup)


def handheld_html(name: str, words: Mapping[str, str] = HANDHELD_WORDS, on_screen: str = "") -> str:
    """Return the handheld's HTML, with `name` under its screen and `on_screen` on top of that."""
    return fill_in("handheld/handheld.html", {**words, "name": name}, on_screen=on_screen)


def handheld_facts(pyodide: str) -> dict[str, object]:
    """Return what the script needs to be given. `pyodide` is the address of its folder."""
    pad = {"axes": keys.AXES, "tilt": keys.STICK_THRESHOLD, "any": keys.UNKNOWN_PAD_BUTTONS}
    source = {"folder": pyodide, "isCdn": pyodide == runtime.CDN}
    return {
        "pyodide": {**source, "version": runtime.PYODIDE_VERSION, "files": runtime.FILES},
        "controls": {"keys": {"names": keys.KEY_NAMES, "places": keys.KEY_PLACES}, "pad": pad},
    }


def json_for_page(value: object) -> str:
    """Write JSON without a "<", so that no text in it can end its <script> element."""
    return json.dumps(value).replace("<", r"\u003c")
