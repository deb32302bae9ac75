"""A program that fails on a name is told the cause."""

import pytest

from host_shim import ProgramError


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("random.randrange(3)", "Write `import random` at the top"),
        ("leds.flash()", "Write `import leds` at the top"),
        ("randrange(3)", "write `from random import randrange`"),
        ("score = 0\ndef eat():\n    score += 10\neat()", "write `global score`"),
        ("def eat():\n    score += 10\neat()", r"Give it one in eat\(\)"),
        ("nonsense", "name 'nonsense' is not defined$"),
    ],
)
def test_a_name_without_a_value_gets_the_likely_cure(run, write, source, advice):
    write("", "leds.py")
    with pytest.raises(ProgramError, match=advice):
        run(source)


@pytest.mark.parametrize("on_firmware", [False, True])
@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("board.py", "from board import SIZE"),
        ("time.py", "import time\ntime.SIZE"),
        ("lib/storage/__init__.py", "from storage import *\nSIZE"),
    ],
)
def test_a_file_hidden_by_a_built_in_module_is_named(gamebuino, write, path, source, on_firmware):
    write("SIZE = 3", path)
    with pytest.raises(ProgramError, match="is never imported") as failure:
        gamebuino(write(source).parent, firmware=on_firmware).advance()
    assert path.removesuffix("/__init__.py") in str(failure.value)
    assert "works only on the console" not in str(failure.value)


def test_importing_board_says_that_it_needs_the_console(run):
    with pytest.raises(ProgramError, match="works only on the console"):
        run("import board")
