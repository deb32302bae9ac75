"""The `gamebuino` fixture, as someone with a game of their own meets it."""

import re

from PIL import Image

from support import IMPORTS, ROOT


def test_the_example_in_the_docs_passes(pytester):
    page = (ROOT / "docs/reference/testing.md").read_text(encoding="utf-8")
    game, test = re.findall(r"(?s)```python\n(.*?)```", page)[:2]
    pytester.mkdir("game").joinpath("code.py").write_text(game)
    pytester.makepyfile(test_game=test)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_a_failed_comparison_leaves_a_picture_of_the_difference(pytester):
    pytester.makepyfile(
        dot=IMPORTS + "updateDisplay()\ndisplay.drawPixel(3, 4)\nupdateDisplay()",
        test_dot="""
            def test_dot(gamebuino):
                console = gamebuino("dot.py")
                console.advance()
                before = console.screen
                console.advance()
                assert console.screen == before
        """,
    )
    report = pytester.runpytest_subprocess().stdout.str()
    assert "the first is (3, 4): 0xffff on the left, 0x0000 on the right" in report
    with Image.open(re.search(r"difference: (.*png)", report)[1]) as picture:
        assert picture.getpixel(((2 * 81 + 3) * 5, 4 * 5)) == (255, 0, 255)


def test_press_releases_the_button_first_and_hold_keeps_it_down(run):
    console = run("while True:\n waitForUpdate()\n print(buttons.timeHeld(buttons.A), end='')")
    console.press("a")
    console.press("A")
    console.hold("A")
    console.advance(2)
    console.hold()
    console.advance()
    assert console.printed == "0101230"
