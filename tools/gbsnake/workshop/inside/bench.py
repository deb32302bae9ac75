"""What worker.js asks of Python: to check a pupil's program, to judge it and to play it.

Each answer is JSON, with its words in the pupil's language."""

import json
from contextlib import suppress
from pathlib import Path

from gbsnake.check.lone_file import findings_in
from gbsnake.payload.room import Room, room_in
from gbsnake.web.inside import player
from gbsnake.workshop.inside.errors import in_plain_words
from gbsnake.workshop.steps import judge
from host_shim import translation
from host_shim.errors import ProgramError
from host_shim.translation import _, ngettext

CATALOGUES = Path("/page/game")
DRIVE = Path("/drive")


def examine(source: str, language: str) -> str:
    """Find the mistakes in a program, and guess the room that it leaves on the console."""
    catalogue = CATALOGUES / f"{language}.mo"
    translation.install(catalogue.read_bytes() if catalogue.exists() else None)
    report: dict[str, object] = {"findings": [each._asdict() for each in findings_in(source)]}
    with suppress(SyntaxError):  # the gauge then stays as it was
        report["room"] = _gauge(room_in(source))
    return json.dumps(report)


def put_on_the_drive(source: str) -> str:
    """Make this the program that is judged and played, and return its folder."""
    DRIVE.mkdir(exist_ok=True)
    (DRIVE / "code.py").write_text(source, "utf-8")
    return str(DRIVE)


def verdict_on(step: str) -> str:
    verdict = judge.judge(step, DRIVE)
    error = verdict.error and _as_finding(verdict.error)
    return json.dumps({"passed": verdict.passed, "words": verdict.words, "error": error})


class Player(player.Player):
    def describe(self, error: ProgramError) -> str:
        return json.dumps(_as_finding(error))


def _as_finding(error: ProgramError) -> dict[str, object]:
    line, message = in_plain_words(error)
    return {"line": line, "is_error": True, "message": message}


def _gauge(room: Room) -> dict[str, object]:
    if room.used > 1:
        words = _("It may not fit on the console. Make it shorter.")
    else:
        words = ngettext(
            "Room on the console: about {count} more line",
            "Room on the console: about {count} more lines",
            room.lines,
        )
    return {"used": room.used, "words": words.format(count=room.lines)}
