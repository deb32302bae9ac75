from contextlib import ExitStack

import pytest

from driver import Game
from host_shim import Console
from support import ROOT


@pytest.fixture
def switch_on():
    with ExitStack() as consoles:
        yield lambda files=None: Game(consoles.enter_context(Console(ROOT, files)))


@pytest.fixture
def game(switch_on):
    """On the title screen."""
    return switch_on()
