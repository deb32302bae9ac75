"""As source, the firmware makes two objects of some lists. `check` warns, by line."""

import pytest

from gbsnake.check.copied_objects import copied_objects
from host_shim import Console
from host_shim.language import syntax

# Each is a module whose other() leads to `things` another way. Its second line is at fault.
SPLIT = {
    "in_a_dict": 'things = []\nkeep = {"t": things}\ndef other(): return keep["t"]',
    "in_a_tuple": "things = [0] * 0\nkeep = (1, [things])\ndef other(): return keep[1][0]",
    "alias": "things = list()\nkeep = things\ndef other(): return keep",
    "chain": "\nthings = keep = []\ndef other(): return keep",
    "appended": "things = []; keep = []\nkeep.append(things)\ndef other(): return keep[0]",
    "default": "things = []\ndef other(kept=things): return kept",
    "in_a_class": "things = []\nclass A: kept = things\ndef other(): return A.kept",
    "in_an_object": (
        "things = []; import box\nkeep = box.Box(things)\ndef other(): return keep.kept"
    ),
}
BOX = "class Box:\n def __init__(self, kept): self.kept = kept"
USE = "import {0}\n{0}.things.append(1)\nprint({0}.other())\n"


def warnings(**sources):
    trees = {f"{name}.py": syntax.parse(text, name) for name, text in sources.items()}
    return [f"{file}:{line}: {reason}" for file, line, reason, _ in copied_objects(trees)]


@pytest.mark.parametrize("name", SPLIT)
def test_a_list_that_an_import_splits_is_named(name):
    [warning] = warnings(code=USE.format(name), box=BOX, **{name: SPLIT[name]})
    assert warning.startswith(f"{name}.py:2: on the console, this keeps a copy of the list ")


@pytest.mark.slow
def test_the_firmware_does_split_each_of_those(write, firmware):
    for name, text in {**SPLIT, "box": BOX}.items():
        write(text, f"{name}.py")
    with Console(write("".join(map(USE.format, SPLIT))).parent, firmware=firmware) as console:
        console.advance()
        assert console.printed.split() == ["[]"] * len(SPLIT)


@pytest.mark.parametrize(
    ("sources", "start"),
    [
        ({"code": "import m\nmine = []\nm.given = mine\nmine.append(1)", "m": ""}, "code.py:3"),
        ({"code": "mine = []\nclass A:\n kept = mine\nA.kept.append(1)"}, "code.py:2"),
        ({"m": "best = {}\nsaved = [best]\ndef f(name): best[name] = 1"}, "m.py:2"),
        ({"m": BOX + "\nme = Box(1)\nall = [me]\ndef f(b): return b is me"}, "m.py:4"),
        ({"m": "keep = {'t': []}\nthings = keep['t']\nthings.append(1)"}, "m.py:2"),
        ({"m": "import sys\nWHERE = sys.platform"}, "m.py:2: a variable for sys.platform"),
        ({"m": "from sys import version"}, "m.py:1: a variable for sys.version"),
        ({"code": "import sys\nclass A:\n where = sys.platform"}, "code.py:3: a variable for sys"),
        ({"code": "from sys import platform\n" + BOX}, "code.py:1: a variable for sys.platform"),
    ],
)
def test_other_ways_to_the_same_fault(sources, start):
    [warning] = warnings(**sources)
    assert warning.startswith(start)


@pytest.mark.parametrize(
    "sources",
    [
        {"code": 'things = []\nkeep = {"t": things}\nthings.append(1)'},
        {"code": "from sys import platform"},
        {"code": "import sys\nclass A:\n def __init__(self): self.where = sys.platform"},
        {"m": "ROW = [1, 2]\nLEVELS = [ROW, ROW]\nprint(LEVELS[0][1])"},
        {"m": "SPEEDS = [1, 2]\nspeed = SPEEDS[0]\nspeed += 1"},
        {"m": "cells = [0] * 9\nlayers = [cells]\ndef f(n): cells[n] = 1"},
        {"m": "things = []\ndef f():\n keep = [things]\n things.append(keep)"},
        {"m": "things = []\nkeep = list(things)\ncount = len(things)\nthings.append(1)"},
        {"m": BOX + "\nme = Box(1)\nall = [me]\ndef f(): return me.kept < 3"},
    ],
)
def test_what_works_as_written_gets_no_warning(sources):
    assert warnings(**sources) == []
