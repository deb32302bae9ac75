from contextlib import ExitStack

import pytest

from driver import Game
from host_shim import Console
from support import ROOT


@pytest.fixture(scope="session")
def edition():
    return ROOT, None


@pytest.fixture
def switch_on(edition):
    with ExitStack() as consoles:
        folder, names = edition
        yield lambda files=None: Game(consoles.enter_context(Console(folder, files)), names)


@pytest.fixture
def game(switch_on):
    """On the title screen."""
    return switch_on()
