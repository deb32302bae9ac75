import shutil
from contextlib import ExitStack

import pytest

from driver import Game
from gbsnake.build import command as build
from host_shim import Console
from support import ROOT


@pytest.fixture(scope="session", params=["source", "linked"])
def edition(request, tmp_path_factory):
    """Every game is played twice: on snake/, and on what the build compiles for the console."""
    if request.param == "source":
        return ROOT, None
    linked, folder = build.link_game(ROOT), tmp_path_factory.mktemp("linked")
    (folder / "snake").mkdir()
    (folder / "snake/__init__.py").write_text(linked.text)
    for name in ("code.py", "boot.py"):
        shutil.copy(ROOT / "cartridge" / name, folder)
    return folder, linked.names


@pytest.fixture
def switch_on(edition):
    with ExitStack() as consoles:
        folder, names = edition
        yield lambda files=None: Game(consoles.enter_context(Console(folder, files)), names)


@pytest.fixture
def game(switch_on):
    """On the title screen."""
    return switch_on()
