import linecache
from contextlib import ExitStack
from pathlib import Path

import pytest

from driver import Game
from gbsnake.builder.pipeline import link
from gbsnake.payload.selection import contents, select_files
from gbsnake.project.target import resolve
from host_shim import Console
from support import CARTRIDGE, ROOT


@pytest.fixture
def switch_on():
    with ExitStack() as consoles:
        yield lambda files=None: Game(consoles.enter_context(Console(ROOT, files)))


@pytest.fixture
def game(switch_on):
    """On the title screen."""
    return switch_on()


@pytest.fixture(scope="session")
def linked(tmp_path_factory):
    """The game as the build links it, in a form that the simulator runs."""
    folder, target = tmp_path_factory.mktemp("linked"), resolve(ROOT)
    kept, flat = target.settings.kept_names, target.settings.flat_classes
    text = link(contents(select_files(target)), kept=kept, flat=flat).text
    (folder / "snake.py").write_text(text, encoding="utf-8")
    (folder / "code.py").write_text("from snake import main\nmain()")
    (folder / "boot.py").write_bytes(CARTRIDGE["boot.py"])
    return folder


def pytest_terminal_summary(terminalreporter, config):
    """For `make quick`, which shows no tracebacks: each broken rule, and a line on why."""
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
