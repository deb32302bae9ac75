"""A page in Chromium while the player looks away, and when they come back."""

import pytest

from support import FOR_EVER, IMPORTS, ROOT
from visiting import (
    COUNTER,
    in_a_frame,
    printed,
    screen_of,
    set_hidden,
    started,
    stored,
)

pytestmark = pytest.mark.slow

# It prints a dot for each frame, and the number of each button that is pressed.
TICKER = f"""{IMPORTS}begin()
setFrameRate(10)
{FOR_EVER}    print(end=".")
    for button in range(8):
        if buttons.pressed(button):
            print(end=str(button))
"""
LOOKING_AWAY = {
    "another window": lambda page: page.evaluate("dispatchEvent(new Event('blur'))"),
    "another tab": lambda page: (set_hidden(page, True), set_hidden(page, False)),
    "the key for a pause": lambda page: page.keyboard.press("Escape"),
}


def test_it_keeps_its_rate_stands_still_until_asked_and_gives_time_to_get_ready(
    visit, page_of, write
):
    page = started(visit(page_of(write(TICKER)), fake_clock=True))
    page.clock.pause_at(3600)

    def output_in(ms):
        before = len(page.text_content("#output"))
        page.clock.run_for(ms)
        return page.text_content("#output")[before:]

    output_in(50)
    assert output_in(3000) == "." * 30
    for way, look_away in LOOKING_AWAY.items():
        look_away(page)
        page.evaluate("dispatchEvent(new Event('focus'))")
        assert output_in(5000) == "", way
        assert "Paused" in page.inner_text("#pause:visible")
        page.keyboard.press("Space")
        assert output_in(1790) == "", way
        assert page.inner_text("#count:visible") == "Get ready… 1"
        assert output_in(960) == "." * 10, way  # with no rush, and the game never saw that Space

    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    LOOKING_AWAY["another window"](page)
    assert output_in(5000) == ""  # the count does not go on without the player
    page.keyboard.press("Space")
    for key in ("ArrowLeft", "Space", "ArrowUp"):
        page.keyboard.press(key)
    assert output_in(3000).replace(".", "") == "3"  # the last turn, and no other tap


def test_in_a_frame_it_asks_for_a_click_and_stands_still_when_it_is_left(
    visit, page_of, write, site, tmp_path
):
    page_of(write(TICKER))
    page, frame = in_a_frame(visit, tmp_path, site + "page.html")
    assert started(frame).inner_text("#pause:visible").strip() == "Click here to play"
    frame.click("#pause")
    page.keyboard.press("ArrowUp")
    printed(frame, "3")
    for leave in (lambda: page.click("input"), lambda: page.evaluate("scrollTo(0, 1500)")):
        leave()
        frame.get_by_text("Paused").wait_for()
        page.evaluate("scrollTo(0, 0)")
        frame.click("#pause")
        frame.wait_for_selector("#count", state="hidden")


@pytest.mark.parametrize("when", ["pressed", "released"])
def test_hiding_the_tab_saves_with_the_last_taps_and_only_once(visit, saving_game, when):
    source = COUNTER.replace("pressed(buttons.MENU)", f"{when}(buttons.MENU)")
    page = started(visit(saving_game(source), fake_clock=True))
    page.clock.pause_at(3600)
    for _ in range(3):
        page.keyboard.press("Space")
    for is_hidden in (True, False, True):
        set_hidden(page, is_hidden)
    assert stored(page) == [b"3"]
    assert page.text_content("#output").count("wrote") == 1


def test_hiding_the_tab_leaves_snakes_choice_on_the_title_alone(visit, page_of):
    page = started(visit(page_of(ROOT), fake_clock=True))
    page.clock.pause_at(3600)
    page.clock.run_for(200)
    title = screen_of(page)
    set_hidden(page, True)
    assert screen_of(page) == title
