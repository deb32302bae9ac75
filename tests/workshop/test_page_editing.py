"""The editor beside the running game: findings, errors, completion, keys and endless loops."""

import re

import pytest

from beginners_mistakes import IN_PLAY, IN_TYPING, PREAMBLE, program_with
from pupil import STEPS
from support import FOR_EVER

pytestmark = pytest.mark.slow

BUTTONS = f"""{PREAMBLE}print("on")
while True:
    waitForUpdate()
    if buttons.pressed(buttons.LEFT):
        print("left")
    if buttons.pressed(buttons.A):
        print("A")
"""
# By the real Python's own built-ins, which the simulator cannot interrupt.
LOOP_IN_C = """real = getattr(begin, "__globals__")["__builtins__"]
real["any"](real["iter"](int, 1))
"""
MARKUP = "<img src=x onerror=alert(1)></script>"


@pytest.fixture(scope="module")
def pupil(attend_long):
    return attend_long(locale="fr-CA")


def printing(words):
    return f"{PREAMBLE}print({words!r})\n{FOR_EVER}"


@pytest.mark.parametrize(("mistake", "advice"), (IN_TYPING | IN_PLAY).items())
def test_a_beginners_mistake_is_marked_on_its_line_in_french(pupil, mistake, advice):
    source, line = program_with(mistake)
    pupil.play(source)
    pupil.sees("#state", "arrêté")
    said = pupil.page.locator("#findings .error").all_text_contents()
    assert any(re.match(rf"Ligne {line}\s:", words) and advice in words for words in said), said
    assert line in pupil.marked_lines()


def test_an_edit_restarts_the_game_and_a_half_typed_line_does_not_stop_it(pupil):
    pupil.write(BUTTONS)
    pupil.sees("#output", "on")
    pupil.page.keyboard.type("    disp")
    pupil.sees("#state", "ton jeu d'avant")
    pupil.page.click("#glass")
    pupil.page.keyboard.press("ArrowLeft")
    pupil.sees("#output", "left")


def test_keys_go_to_the_editor_or_to_the_game_and_the_page_says_which(pupil):
    pupil.write(BUTTONS.replace('"on"', '"keys"'))
    pupil.sees("#output", "keys")
    assert "Pour jouer" in pupil.page.inner_text("#keys")
    pupil.page.keyboard.press("ArrowLeft")
    pupil.page.click("#glass")
    assert "Le clavier commande le jeu" in pupil.page.inner_text("#keys")
    pupil.page.keyboard.press("Space")
    assert pupil.sees("#output", re.compile("A")) == "keys\nA\n"
    assert pupil.program == BUTTONS.replace('"on"', '"keys"')


def test_the_keyboard_alone_reaches_every_part_and_is_never_trapped(pupil):
    pupil.write("x = 1")
    keyboard = pupil.page.keyboard
    keyboard.press("Tab")
    assert pupil.program == "    x = 1"
    keyboard.press("ControlOrMeta+Enter")
    assert pupil.has_focus_in("#console")
    keyboard.press("Escape")
    assert pupil.has_focus_in("#editor")
    wanted = "#steps #language #afresh article #hint #solution #judge #next #open #start-from"
    unreached = {*wanted.split(), "#versions", "#download", "#console", "#play"}
    for _press in range(45):
        if pupil.has_focus_in("#editor"):
            keyboard.press("Escape")
        keyboard.press("Tab")
        unreached = {part for part in unreached if not pupil.has_focus_in(part)}
    assert unreached == set()


def test_completion_knows_the_consoles_functions_and_their_docs(pupil):
    pupil.write("import gamebuino_meta as gb\n")
    pupil.page.keyboard.type("gb.waitF")
    pupil.sees(".cm-completionInfo", "attend l'image suivante")
    pupil.write("")
    pupil.page.keyboard.type("display.fillRec")
    pupil.sees(".cm-completionInfo", "Remplit un rectangle dont")
    pupil.page.get_by_role("option", name="fillRect(x, y, w, h)").click()
    assert pupil.program == "display.fillRect"


def test_a_finding_hides_neither_the_line_being_typed_nor_its_completions(pupil):
    pupil.write(PREAMBLE + "\n" * 60)
    pupil.page.keyboard.type("display.fi")
    pupil.sees("#findings", "pas de fi")
    pupil.page.wait_for_function(
        """() => [".cm-activeLine", ".cm-tooltip-autocomplete"].every((part) => {
          const { left, top } = document.querySelector(part).getBoundingClientRect();
          return document.elementFromPoint(left + 9, top + 9)?.closest(part);
        })"""
    )


def test_enter_after_a_whole_word_starts_a_new_line(pupil):
    pupil.write("if x:  # why")
    pupil.page.keyboard.type("\npass")
    pupil.sees("[aria-selected]", "pass")
    pupil.page.keyboard.type("\nx", delay=100)
    assert pupil.program.startswith("if x:  # why\n    pass\n")


def test_completion_leaves_ordinary_typing_alone(pupil):
    pupil.write("")
    text = "from gamebuino_meta import *\nimport gc\nimport random as r\n"
    pupil.page.keyboard.type(text, delay=250)  # slowly, or the list would not open
    assert pupil.program == text


def test_the_gauge_fills_as_the_program_grows(pupil):
    pupil.play(STEPS["fr"][0]["start"])
    pupil.sees("#state", "tourne")
    assert 0 < pupil.page.evaluate("document.querySelector('meter').value") < 0.5
    pupil.play(PREAMBLE + "".join(f"value_{n} = {n} + random.randrange(9)\n" for n in range(300)))
    pupil.sees("#room", "Raccourcis")
    pupil.download()
    pupil.sees("dialog .alarm", "Raccourcis")
    pupil.click("Fermer")


def test_a_programs_text_output_and_errors_stay_text(pupil):
    pupil.play(f"print({MARKUP!r})\nraise Exception({MARKUP!r})")
    pupil.sees("#output", MARKUP)
    pupil.sees("#findings", MARKUP)
    pupil.take_the_solution()
    assert MARKUP in pupil.earlier_versions()[0]
    assert pupil.page.locator("img[src=x]").count() == 0


def test_the_three_parts_lie_side_by_side_on_a_laptop(pupil):
    for language in STEPS:
        pupil.page.select_option("#language", language)
        parts = ("#judge", "#editor", "#glass", "#room")
        boxes = [pupil.page.locator(part).bounding_box() for part in parts]
        assert boxes[0]["x"] < boxes[1]["x"] < boxes[2]["x"]
        assert max(box["x"] + box["width"] for box in boxes) <= 1366
        assert max(box["y"] + box["height"] for box in boxes) <= 650
    pupil.page.select_option("#language", "fr")


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    try:\n        print('looping')\n    except:\n        pass",
        "print('looping')\nimport time\ntime.sleep(1)\n" + LOOP_IN_C,
    ],
    ids=["in Python", "in C"],
)
def test_an_endless_loop_never_stops_the_typing_and_an_edit_ends_it(pupil, loop):
    pupil.play(PREAMBLE + loop)
    pupil.sees("#output", "looping")
    pupil.write("")
    pupil.page.keyboard.type("# still typing", delay=100)
    assert pupil.program == "# still typing"
    pupil.write(printing("recovered"))
    pupil.sees("#output", "recovered")


def test_a_program_that_cannot_be_interrupted_is_stopped_and_told_so(pupil):
    pupil.play(PREAMBLE + LOOP_IN_C)
    pupil.sees("#findings", "calcul énorme")
