"""Tells a pupil which rules `make quick` found broken, and why."""

import linecache
from pathlib import Path


def pytest_terminal_summary(terminalreporter, config):
    """Name each broken rule with a line on why, if the run shows no tracebacks."""
    if config.option.tbstyle != "no":
        return
    for report in terminalreporter.getreports("failed") + terminalreporter.getreports("error"):
        path, _, name = report.nodeid.partition("::test_")
        terminalreporter.line(f"No longer true: {name.replace('_', ' ') or path}", red=True)
        terminalreporter.line(f"    {reason_for(report)}")


def reason_for(report):
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash is None:  # the file could not be imported
        return report.longreprtext.splitlines()[-1].removeprefix("E").strip()
    place = f"({Path(crash.path).name}:{crash.lineno})"
    message = crash.message.removeprefix("AssertionError: ").splitlines()
    if not message[0].startswith("assert "):  # the game has crashed, or a helper has said why
        errors = [line.strip() for line in message if "Error: " in line]
        return errors[-1] if errors else f"{message[0]} {place}"
    wanted = linecache.getline(crash.path, crash.lineno).strip().removeprefix("assert ")
    return f"expected {wanted}, but found: {message[0].removeprefix('assert ')} {place}"
