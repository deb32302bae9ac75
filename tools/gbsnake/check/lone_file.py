"""Checks a game that is one code.py. The workshop's page calls this after every edit."""

from typing import NamedTuple

from gbsnake.check.findings.gather import remarks_on
from gbsnake.check.findings.program import MAIN, Gravity, Program
from host_shim.language import syntax


class Finding(NamedTuple):
    line: int
    is_error: bool  # or else it is a warning
    message: str  # in the language that host_shim.translation is set to


def findings_in(text: str) -> list[Finding]:
    """List the mistakes that reading this text shows, in the order of their lines."""
    try:
        tree = syntax.parse(text, MAIN)
    except SyntaxError as error:
        return [Finding(error.lineno or 1, True, error.msg)]
    with syntax.room_to_recurse():
        remarks, _ = remarks_on(Program([MAIN], {MAIN: tree}), [MAIN])
    return sorted(Finding(r.line, r.gravity is Gravity.ERROR, r.message) for r in set(remarks))
