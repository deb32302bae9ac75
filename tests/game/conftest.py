from contextlib import ExitStack

import pytest

from driver import Game
from gbsnake.builder.pipeline import link
from gbsnake.payload.selection import contents, select_files
from gbsnake.project.target import resolve
from host_shim import Console
from reasons import pytest_terminal_summary as pytest_terminal_summary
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
