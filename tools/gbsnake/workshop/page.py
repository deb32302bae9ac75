"""Puts the workshop together as one page, from static/, the lessons and the game's handheld."""

import base64
from functools import partial
from pathlib import Path
from string import Template

from gbsnake.project.stamp import PAGE_STAMP
from gbsnake.project.target import BUNDLED_GAME
from gbsnake.web import bundle, handheld
from gbsnake.workshop import lessons, libraries
from gbsnake.workshop.completions import completions

SCRIPTS = ("words.js", "work.js", "editor.js", "sandbox.js", "running.js", "dialogs.js", "page.js")
STATIC = Path(__file__).with_name("static")
_static = partial(handheld.static, folder=STATIC)
INSIDE = "gbsnake.workshop.inside.bench"


def make_page(libraries_url: str | None = None) -> str:
    pyodide, codemirror = libraries.addresses(libraries_url)
    catalogues = {language: lessons.catalogue(language) for language in lessons.languages()}
    languages = {
        language: {
            "steps": lessons.steps(language),
            "messages": {entry.msgid: entry.msgstr for entry in catalogue if entry.msgstr},
        }
        for language, catalogue in catalogues.items()
    }
    facts = handheld.handheld_facts(pyodide) | {
        "codemirror": codemirror,
        "languages": languages,
        "api": completions(),
        "wholeGame": (BUNDLED_GAME / "one-file" / "code.py").read_text("utf-8"),
    }
    compiled = {f"{name}.mo": each.to_binary() for name, each in catalogues.items() if each}
    return Template(_static("page.html")).substitute(
        stamp=PAGE_STAMP,
        handheld=handheld.handheld_html("code.py"),
        style=handheld.static(handheld.STYLE) + _static("page.css"),
        script=handheld.static(*handheld.SCRIPTS) + _static(*SCRIPTS),
        worker=handheld.static("handheld/runtime.js", "handheld/clock.js") + _static("worker.js"),
        workshop=handheld.json_for_page(facts),
        archive=base64.b64encode(bundle.pack(compiled, [INSIDE])).decode(),
    )
