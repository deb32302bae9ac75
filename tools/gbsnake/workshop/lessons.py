"""Reads docs/workshop/, where each folder is a language: its lessons, programs and catalogue."""

import base64
import mimetypes
import re
from pathlib import Path

import polib
from markdown_it import MarkdownIt

from gbsnake.project.target import BUNDLED_GAME

FOLDER = BUNDLED_GAME / "docs" / "workshop"
LESSONS = "[1-9]-*.md"
CATALOGUE = "messages.po"


def languages() -> list[str]:
    return sorted({path.parent.name for path in FOLDER.glob(f"*/{LESSONS}")})


def catalogue(language: str) -> polib.POFile:
    """Load a language's translations. English has none, since the messages are written in it."""
    path = FOLDER / language / CATALOGUE
    return polib.pofile(str(path)) if path.exists() else polib.POFile()


def steps(language: str) -> list[dict[str, str]]:
    """List the lessons in order. Each starts from the solution of the one before."""
    folder = FOLDER / language
    programs = [path.read_text("utf-8") for path in sorted(folder.glob("programs/*.py"))]
    return [
        {"id": path.stem, "start": programs[index], "solution": programs[index + 1], **_parts(path)}
        for index, path in enumerate(sorted(folder.glob(LESSONS)))
    ]


def _parts(lesson: Path) -> dict[str, str]:
    """Render a lesson, with its last two sections folded away: the hint and the solution."""
    text = lesson.read_text("utf-8").partition("\n---\n")[0]  # what follows links to the next
    *reading, task, hint, solution = re.split(r"(?m)^(?=## )", text)
    html = _render("".join(reading), lesson.parent)
    html += f'<section id="task">{_render(task, lesson.parent)}</section>'
    for name, section in (("hint", hint), ("solution", solution)):
        folded = re.sub(r"<(/?)h2>", r"<\1summary>", _render(section, lesson.parent))
        html += f'<details id="{name}">{folded}</details>'
    return {"title": text.partition("\n")[0].removeprefix("# "), "html": html}


def _render(markdown: str, folder: Path) -> str:
    """Make HTML that needs no other file: pictures go inside, and links to files become text."""

    def embed(picture: re.Match[str]) -> str:
        data = base64.b64encode((folder / picture[1]).read_bytes()).decode()
        return f'<img src="data:{mimetypes.guess_type(picture[1])[0]};base64,{data}"'

    html = MarkdownIt("js-default").render(markdown)
    html = re.sub(r'(?s)<a href="(?!https:)[^"]*">(.*?)</a>', r"\1", html)
    return re.sub(r'<img src="([^"]*)"', embed, html)
