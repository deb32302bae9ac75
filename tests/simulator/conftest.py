import textwrap

import pytest

from support import IMPORTS


@pytest.fixture
def run(gamebuino, write):
    """Give a function that runs a few lines as code.py, with all of gamebuino_meta imported."""

    def run_lines(source, frames=1, presses="", files=None):
        console = gamebuino(write(IMPORTS + textwrap.dedent(source)), files)
        console.advance(frames, presses)
        return console

    return run_lines
