"""A build needs no more heap at once than its source does."""

import re

import pytest

from gbsnake.builder.pipeline import link
from judge import files_of, outcome
from scenes import SCENES, SIZE, game, levels, scenes

START = "from gamebuino_meta import begin, waitForUpdate\nbegin()\nseen = bytearray(200)\n"
END = "waitForUpdate()\nprint(len(seen), 'done')\n"


def most_at_once(text):
    """Run a program in this Python, which frees a buffer as soon as nothing holds it."""
    sizes = [0]

    class Buffer(bytearray):
        def __init__(self, size):
            super().__init__(size)
            sizes.append(sizes[-1] + size)

        def __del__(self):
            sizes.append(sizes[-1] - len(self))

    exec(text, {"bytearray": Buffer, "print": lambda *_: None})
    return max(sizes)


def test_no_variable_keeps_what_a_made_up_game_has_dropped(monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: None)  # which is slow here, and needless
    for seed in range(6 * len(SCENES)):
        linked = link(files_of(scenes(seed))).text
        assert most_at_once(linked + "main()") == most_at_once(scenes(seed)) == SIZE, seed


@pytest.mark.parametrize("seed", [0, 1, 4, 7, 11, 12])
@pytest.mark.slow
def test_a_made_up_game_that_fits_as_source_fits_built(built, firmware, seed):
    files = files_of(game(seed))
    expected = outcome(files, firmware=firmware)
    assert expected.endswith("done\n")
    assert outcome(built(files), firmware=firmware) == expected


@pytest.mark.parametrize(
    ("made", "is_flat"), [("Tag()", True), ("[Tag() for _ in range(330)][5]", False)]
)
def test_many_empty_instances_do_not_become_lists_of_twice_the_size(made, is_flat):
    linked = link(files_of(f"class Tag:\n kind = 1\nprint({made}.kind)"))
    assert bool(linked.slots) == is_flat


def is_made_before_begin(before, after=""):
    text = link(files_of(START + before + levels(1) + after + END)).text
    return bool(re.search(r"[\[(]{3}\d", text.partition("def main")[0]))


@pytest.mark.parametrize(
    "before",
    [
        "title = bytearray(7000)\nprint(title[0])\ntitle = None\n",
        "title = [0] * 1500\nprint(title[0])\ndel title\n",
        "print(len(bytearray(seen[0] + 7000)))\n",
        "def show():\n for n in range(9): print(n, bytearray(7000)[n], 1)\nfor f in [show]: f()\n",
        "pictures = [bytearray(7000)]\nsame = pictures[:]\nsame[0] = pictures[0] = 0\n",
        "rows = []\nfor n in range(900): rows.append(n)\nrows.clear()\n",
        "text = ''\nfor n in range(900): text += 'word'\ntext = ''\n",
    ],
)
def test_a_literal_waits_for_what_is_dropped_before_it(before):
    assert not is_made_before_begin(before)


@pytest.mark.parametrize("after", ["LEVELS = None\n", "LEVELS.pop()\n", "del LEVELS[0]\n"])
def test_a_literal_that_is_dropped_leaves_no_hole_below_the_screen(after):
    assert not is_made_before_begin("", after)


@pytest.mark.parametrize(
    "before",
    [
        "",
        "walls = bytearray()\nprint(walls)\nwalls = list()\nprint(walls)\n",
        "grid = bytearray(4000)\nprint(grid[0])\n",
        "for n in 1, 2:\n waitForUpdate()\n print(n)\n",
    ],
)
def test_a_literal_comes_first_where_that_costs_nothing(before):
    assert is_made_before_begin(before)


@pytest.mark.slow
def test_a_picture_that_is_written_out_in_a_module_can_be_dropped(built, firmware):
    code = "import title\nprint(len(title.PICTURE))\ntitle.PICTURE = None\n"
    code += "print(len([bytearray(100) for _ in range(65)]))\n"
    files = files_of(f"{START}{code}{END}--- title.py\nPICTURE = b'{'#' * 3000}'")
    assert outcome(built(files), firmware=firmware) == "3000\n65\n200 done\n"
