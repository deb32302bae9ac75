"""A constant in one module switches code off in the others, and that code leaves the build."""
# ruff: noqa: E501

import pytest

from gbsnake.builder.pipeline import link
from judge import files_of, linked_outcome, outcome

RIVAL = """
--- rival.py
from array import array
ring = bytearray(77)
rows = [[0] * 77 for _ in range(3)]
wins = array("H", bytes(2 * 77))
turns = {"left": 77}
class Ghost:
    def show(self): print(ring)
def step():
    print("the rival moves", len(ring), len(rows), len(wins), len(turns), Ghost is None)
    return 1
--- features.py
DUEL = %s
"""
IMPORTS = "import features, rival\nfrom features import DUEL\n"
SWITCHES = {
    "if": IMPORTS + "if features.DUEL: rival.step()",
    "if not": IMPORTS + "if not DUEL: pass\nelse: rival.step()",
    "and": IMPORTS + "for x in 0, 1: print(features.DUEL and x and rival.step())",
    "and last": IMPORTS + "for x in 0, 1:\n if print(x) is None and DUEL: rival.step()",
    "or": IMPORTS + "for x in 0, 1: print(not DUEL or rival.step())",
    "a choice": IMPORTS + "for x in 0, 1: print(rival.step() if features.DUEL else x)",
    "while": IMPORTS + "while DUEL:\n rival.step()\n break",
    "a guard": IMPORTS + "def f():\n if not DUEL: return\n rival.step()\nf()\nf()",
    "a question": IMPORTS + "def is_on(x): return DUEL and x\nfor x in 0, 1:\n if is_on(x): rival.step()",
    "a flag that stays false": IMPORTS + "on = False\ndef pick(x):\n global on\n on = DUEL and x\nfor x in 0, 1:\n pick(x)\n if on: rival.step()",
    "a flag that only unused code sets": IMPORTS + "on = False\ndef pick():\n global on\n on = True\nif DUEL: pick()\nif on: rival.step()",
    "an import": "from features import DUEL\nif DUEL: import rival\ndef f():\n if DUEL: rival.step()\nf()",
    "an import in a function": "import features\ndef f():\n if features.DUEL:\n  import rival\n  rival.step()\nf()",
}  # fmt: skip


@pytest.mark.parametrize("code", SWITCHES.values(), ids=SWITCHES)
def test_a_feature_that_is_off_leaves_nothing(code):
    files = files_of(code + "\nprint('the end')" + RIVAL % False)
    program = link(files)
    assert "rival" not in program.text
    assert "77" not in program.text
    assert "array" not in program.text
    assert list(program.functions) == ["main"]
    assert linked_outcome(files) == outcome(files)


@pytest.mark.parametrize("code", SWITCHES.values(), ids=SWITCHES)
def test_a_feature_that_is_on_works_and_its_module_needs_no_object(code):
    files = files_of(code + RIVAL % True)
    assert "the rival moves" in outcome(files)
    assert linked_outcome(files) == outcome(files)
    assert "class module" not in link(files).text


def test_a_test_keeps_no_trace_of_a_constant():
    source = "OFF = 0\nfor x in 0, 1:\n if not (x or OFF): print(1 if x and not OFF else 2)"
    text = link(files_of(source)).text
    assert " or " not in text
    assert " and " not in text
    assert linked_outcome(files_of(source)) == "2\n"


def test_a_buffer_that_the_source_never_reads_is_still_made():
    assert "bytearray(77)" in link(files_of("reserve = bytearray(77)")).text


WORDS = {
    "a pair": "LANGUAGE = 1\nPLAY = ('play the game', 'jouer au jeu')[LANGUAGE]",
    "a function": "LANGUAGE = 'fr'\ndef word(en, fr): return fr if LANGUAGE == 'fr' else en\nPLAY = word('play the game', 'jouer au jeu')",
    "a branch": "LANGUAGE = 'fr'\nif LANGUAGE == 'en': PLAY = 'play the game'\nelse: PLAY = 'jouer au jeu'",
    "two tuples": "FRENCH = True\nEN = ('play the game', 1)\nFR = ('jouer au jeu', 1)\nPLAY, N = FR if FRENCH else EN",
}  # fmt: skip


@pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)
def test_only_the_words_of_the_chosen_language_are_built(words):
    files = files_of(f"import words\nprint(words.PLAY)\n--- words.py\n{words}")
    assert "play" not in link(files).text
    assert linked_outcome(files) == "jouer au jeu\n"
