"""A pupil never loses work."""

import pytest

from pupil import STEPS
from support import ROOT

FIRST, SECOND = STEPS["en"][:2]
MINE, OTHER = "# my own café\nx = 1\n", "# another\ny = 2\n"
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
FILL_THE_STORAGE = """() => {
  for (let size = 1 << 22; size >= 1; size >>= 1) {
    try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
  }
}"""


@pytest.fixture
def pupil(attend):
    pupil = attend(python=False)
    pupil.write(MINE)
    return pupil


def test_each_step_keeps_its_own_program_over_a_reload(pupil):
    pupil.go_to_step(2)
    assert pupil.program == FIRST["solution"]
    pupil.page.press(".cm-content", "ControlOrMeta+z")
    assert pupil.program == FIRST["solution"]
    pupil.write(OTHER)
    pupil.page.reload()
    assert pupil.program == OTHER
    pupil.go_to_step(1)
    assert pupil.program == MINE


def test_the_solution_can_be_taken_back_by_undo_and_after_a_reload(pupil):
    pupil.take_the_solution()
    assert pupil.program == FIRST["solution"]
    pupil.page.keyboard.press("ControlOrMeta+z")
    assert pupil.program == MINE
    pupil.page.click("#solution button")
    pupil.page.reload()
    pupil.write(OTHER)
    pupil.click("Earlier versions")
    pupil.page.locator("p:has(+ pre:has-text('my own')) button").click()
    assert pupil.program == MINE
    assert OTHER in pupil.earlier_versions()


def test_every_other_start_keeps_what_it_replaces(pupil):
    pupil.go_to_step(2)
    for name, text in {
        "An empty game": FIRST["start"],
        "A whole Snake": (ROOT / "one-file/code.py").read_text("utf-8"),
        "The start of this step": SECOND["start"],
        "My program from the step before": MINE,
    }.items():
        pupil.write(f"# before {name}")
        pupil.click("Start from")
        pupil.click(name)
        assert pupil.program == text
        assert pupil.earlier_versions()[0] == f"# before {name}"


def test_a_program_that_was_deleted_by_a_slip_is_kept(pupil):
    pupil.write(MINE * 20)
    pupil.write("z")
    pupil.page.reload()
    assert MINE * 20 in pupil.earlier_versions()


def test_a_switch_of_language_leaves_the_pupils_text_alone(pupil):
    pupil.page.select_option("#language", "fr")
    assert pupil.program == MINE
    pupil.go_to_step(2)
    assert pupil.program == STEPS["fr"][1]["start"]


def test_a_file_opens_as_notepad_or_mu_saved_it(pupil):
    for encoding, ending in ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"):
        pupil.write(f"# before {encoding}")
        pupil.open_file(MINE.replace("\n", ending).encode(encoding))
        pupil.sees(".cm-line", "café")
        assert pupil.download() == MINE.encode()
        pupil.click("Close")
        assert pupil.earlier_versions()[0] == f"# before {encoding}"


def test_a_file_that_cannot_be_opened_is_told_why_and_changes_nothing(pupil):
    for data, cause in {
        "# été".encode("cp1252"): "not ANSI",
        b"\x89PNG\r\n\x1a\n\0\0": "not a text",
        b"#" * 200_000: "too large",
    }.items():
        pupil.open_file(data, "<b>x.py")
        assert "<b>x.py was not opened" in pupil.sees("dialog[open]", cause)
        pupil.click("Close")
        assert pupil.program == MINE


def test_a_second_tab_is_followed_and_what_it_replaces_is_kept(attend, pupil):
    second = attend(beside=pupil)
    assert second.program == MINE
    second.write(OTHER)
    pupil.sees("#replaced", "Another tab")
    assert pupil.program == OTHER
    pupil.write("# third")
    second.sees(".cm-line", "third")
    pupil.page.reload()
    assert set(pupil.earlier_versions()) >= {MINE, OTHER}


def test_a_tab_that_slept_through_anothers_edit_does_not_write_over_it(attend):
    sleeper = attend(python=False, before="onstorage = (event) => event.stopImmediatePropagation()")
    sleeper.write(MINE)
    attend(beside=sleeper).write(OTHER)
    sleeper.write("# awake")
    assert OTHER in sleeper.earlier_versions()


def test_the_next_pupil_starts_afresh_and_the_last_can_come_back(attend, pupil):
    pupil.take_the_solution()
    pupil.go_to_step(2)
    pupil.write(OTHER)
    second = attend(beside=pupil)
    pupil.click("New pupil")
    pupil.click("Start afresh")
    second.sees("[aria-current]", FIRST["title"])
    pupil.page.reload()
    assert pupil.program == second.program == FIRST["start"]
    assert pupil.earlier_versions() == []
    pupil.click("New pupil")
    pupil.click("Bring back")
    assert pupil.program == OTHER


def test_work_that_was_put_aside_can_be_erased(pupil):
    pupil.click("New pupil")
    pupil.click("Start afresh")
    pupil.write(OTHER)
    for name in ("New pupil", "Erase the work", "Erase it for good"):
        pupil.click(name)
    stored = pupil.page.evaluate("Object.values(localStorage)")
    assert OTHER in stored
    assert MINE not in stored


def test_with_storage_blocked_the_page_says_so_and_keeps_work_until_it_closes(attend):
    pupil = attend(python=False, before=BLOCKED)
    assert pupil.page.is_visible("#unkept")
    pupil.write(MINE)
    pupil.take_the_solution()
    pupil.go_to_step(2)
    pupil.go_to_step(1)
    assert pupil.earlier_versions()[0] == MINE
    with pupil.page.expect_event("dialog") as warning:
        pupil.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.accept()


def test_a_full_storage_takes_no_replacement_before_it_has_room_for_the_version(pupil):
    pupil.write(MINE * 100)
    assert pupil.page.is_hidden("#unkept")
    pupil.page.evaluate(FILL_THE_STORAGE)
    pupil.take_the_solution()
    assert pupil.page.is_visible("#unkept")
    assert MINE * 100 in pupil.page.evaluate("Object.values(localStorage)")
    pupil.page.evaluate("delete localStorage.filler")
    pupil.page.keyboard.type("#")
    assert pupil.page.is_hidden("#unkept")
    pupil.page.reload()
    assert MINE * 100 in pupil.earlier_versions()


def test_a_program_that_was_pasted_over_is_kept(pupil):
    pupil.write(MINE * 20)
    pupil.write(OTHER * 40)
    pupil.page.reload()
    assert MINE * 20 in pupil.earlier_versions()


def test_the_stored_form_of_today_stays_readable(attend):
    """Later releases must open this. Add to it, and never change it."""
    steps = ["1-screen", "2-move", "3-steer", "4-ring", "5-crash", "6-apples", "7-ideas"]
    stored = {
        "language": "fr",
        "pupil": "1798700000000",
        "0/program/1-screen": OTHER,
        "0/left": "1798700000000",
        "1798700000000/step": "2-move",
        "1798700000000/passed/1-screen": "yes",
        "1798700000000/version/2-move/1798700001000/solution": MINE,
        **{f"1798700000000/program/{step}": f"# {step}" for step in steps},
    }
    pupil = attend(python=False)
    keys = {f"gbsnake-workshop/{name}": value for name, value in stored.items()}
    pupil.page.evaluate("(keys) => void Object.assign(localStorage, keys)", keys)
    pupil.page.reload()
    assert pupil.program == "# 2-move"
    assert pupil.page.locator("#steps .passed").all_inner_texts() == ["1 ✓"]
    pupil.click("Versions précédentes")
    pupil.sees("dialog[open]", "avant la solution")
    assert pupil.page.locator("dialog pre").all_text_contents() == [MINE]
    pupil.click("Fermer")
    for number, step in enumerate(steps, 1):
        pupil.go_to_step(number)
        assert pupil.program == f"# {step}"
    pupil.click("Nouvel élève")
    pupil.click("Reprendre")
    assert pupil.program == OTHER
