"""The parts of a page that show a handheld and play a game on it, for any page that wants one."""

import html
import json
from collections.abc import Mapping
from pathlib import Path
from string import Template

from gbsnake import keys
from gbsnake.web.runtime import runtime_facts
from gbsnake.web.words import HANDHELD_WORDS

STATIC = Path(__file__).with_name("static")
SCRIPTS = ("screen.js", "input.js", "runtime.js", "clock.js")


def static(*names: str) -> str:
    """The text of these files of static/, one after the other."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def fill_in(file: str, words: Mapping[str, str], **markup: str) -> str:
    """Replace each $name in a file of static/. Words stay text, and `markup` goes in as it is."""
    texts = {name: html.escape(text) for name, text in words.items()}
    return Template(static(file)).substitute(texts, **markup)


def handheld_html(name: str, words: Mapping[str, str] = HANDHELD_WORDS, on_screen: str = "") -> str:
    """The handheld's elements. `name` is under its screen, and the HTML `on_screen` on top."""
    return fill_in("handheld/handheld.html", {**words, "name": name}, on_screen=on_screen)


def handheld_style() -> str:
    return static("handheld/handheld.css")


def handheld_script() -> str:
    """It starts nothing. The page's own script follows it, in the same <script> element."""
    return static(*(f"handheld/{name}" for name in SCRIPTS))


def handheld_facts(pyodide: str) -> dict[str, object]:
    """What the script's functions need to be given. `pyodide` is the address of its folder."""
    pad = {"axes": keys.AXES, "tilt": keys.STICK_THRESHOLD, "any": keys.UNKNOWN_PAD_BUTTONS}
    return {
        "pyodide": runtime_facts(pyodide),
        "controls": {"keys": {"names": keys.KEY_NAMES, "places": keys.KEY_PLACES}, "pad": pad},
    }


def json_for_page(value: object) -> str:
    """Write JSON without a "<", so that no text in it can end its <script> element."""
    return json.dumps(value).replace("<", r"\u003c")
