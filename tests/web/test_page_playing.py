"""A page in Chromium: its pixels, its clock, its save and its errors."""

import pytest

from host_shim import Console
from host_shim.presses import Presses
from support import DATA, FOR_EVER, IMPORTS, ROOT
from visiting import in_a_frame, last_words, resize_frame, screen_of, started, typed_screens, typist

pytestmark = pytest.mark.slow

# `build` refuses a game that fails before its first frame.
ONE_FRAME = IMPORTS + "begin()\nupdateDisplay()\n"
# Whether the middle of the first letter of this text is what the eye would meet at its place.
IS_IN_SIGHT = """(text) => {
  const nodes = document.createTreeWalker(document.querySelector("#message"), NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && !nodes.currentNode.data.includes(text));
  const [node, letter] = [nodes.currentNode, new Range()];
  letter.setStart(node, node.data.indexOf(text));
  letter.setEnd(node, node.data.indexOf(text) + 1);
  const { x, y, width, height } = letter.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2) === node.parentElement;
}"""
# Counts the turns that the browser gets between the game's first output and its end.
HEARTBEAT = """
window.beats = 0;
setInterval(() => {
  const isShown = (selector) => document.querySelector(selector)?.hidden === false;
  if (isShown("#output") && !isShown("#message button")) beats++;
});
"""


def on_the_laptop(console, presses, frames):
    script, screens = Presses.parse(presses), []
    for frame in range(frames):
        console.hold(*script.at(frame))
        console.advance()
        screens.append(console.screen)
    return screens


def first_difference(screens, expected):
    pairs = enumerate(zip(screens, expected, strict=True))
    return next((frame for frame, (one, other) in pairs if one != other), None)


def test_snake_gives_the_laptops_pixels_and_has_its_record_after_a_reload(visit, page_of):
    presses, frames = (DATA / "tour.txt").read_text(), 700
    page = visit(page_of(ROOT), before=typist(presses, frames))
    with Console(ROOT) as first:
        expected = on_the_laptop(first, presses, frames)
        assert first_difference(typed_screens(page, frames), expected) is None
        first.press("HOME")  # as the page does when it closes
        first.advance(4)
    page.reload()
    with Console(ROOT, files=first.files) as second:
        with_record = on_the_laptop(second, presses, frames)
    assert with_record[0] != expected[0]
    assert first_difference(typed_screens(page, frames), with_record) is None


def test_breakout_gives_the_laptops_pixels(visit, page_of):
    game, frames = ROOT / "examples/breakout", 300
    presses = "10:A, 20-35:LEFT, 60-95:RIGHT, 150:A, 160-170:LEFT"
    page = visit(page_of(game), before=typist(presses, frames))
    with Console(game) as console:
        expected = on_the_laptop(console, presses, frames)
    assert first_difference(typed_screens(page, frames), expected) is None


def test_every_colour_and_each_led_is_the_laptops(visit, page_of, write):
    program = write(
        IMPORTS + "begin()\nfor n in range(64):\n"
        "    display.drawPixel(n, 0, (n % 32) * 2049 + n * 32)\n"
        "lights.drawPixel(1, 2, 0xF800)\n" + FOR_EVER
    )
    page = started(visit(page_of(program)))
    with Console(program) as console:
        console.advance(2)
    assert screen_of(page) == console.screen
    lights = page.eval_on_selector_all("#lights i", "all => all.map((led) => led.style.color)")
    assert lights == ["", "", "", "", "", "rgb(255, 0, 0)", "", ""]


def test_each_visit_and_each_start_has_its_own_luck(visit, page_of, write):
    page = visit(page_of(write("import random\nprint(random.getrandbits(30))\n")))
    last_words(page)
    first_visit = page.text_content("#output").split()
    page.reload()
    page.get_by_text("Start again").click()
    page.wait_for_function("document.querySelector('#output').textContent.split('\\n').length > 2")
    assert len({*first_visit, *page.text_content("#output").split()}) == 3


def test_an_error_names_the_authors_file_and_all_is_in_sight_in_a_small_frame(
    visit, page_of, write, tmp_path
):
    calls = "".join(f"def f{n}():\n    f{n + 1}()\n" for n in range(5))
    page_of(write(ONE_FRAME + calls + "def f5():\n    [][0]\nf0()\n", "pong.py"))
    page, frame = in_a_frame(visit, tmp_path, "page.html")
    started(frame).click("#pause")
    assert "code.py" not in last_words(frame)
    for size in ((300, 150), (400, 300), (640, 360)):
        resize_frame(page, frame, *size)
        for text in ('File "pong.py", line 15', "IndexError", "Start again"):
            assert frame.evaluate(IS_IN_SIGHT, text), (size, text)


def test_an_error_shows_its_traceback_and_all_of_a_game_stays_text(visit, page_of, write):
    text = "</script><!--<script><b id=out>$game &amp;"
    write(f'[tool.gbsnake]\nname = "{text}"\n', "pyproject.toml")
    write(text, "words.txt")
    source = f'print(open("words.txt").read())\nupdateDisplay()\nraise ValueError("{text}")\n'
    page = visit(page_of(write(IMPORTS + "begin()\n" + source).parent))
    assert 'File "code.py", line 5' in last_words(page)
    assert f"ValueError: {text}" in last_words(page)
    assert (page.title(), page.text_content("h1")) == (text, text)
    assert page.locator("#out").count() == 0
    page.get_by_text("Start again").press("Enter")
    page.wait_for_function("document.querySelector('#output').textContent.split('\\n').length > 2")
    assert page.text_content("#output") == f"{text}\n{text}\n"


def test_a_loop_that_never_waits_is_stopped_and_the_tab_answers_meanwhile(visit, page_of, write):
    loop = "while True:\n    try:\n        while True:\n            print('busy')\n"
    page = visit(page_of(write(ONE_FRAME + loop + "    except:\n        pass\n")), before=HEARTBEAT)
    assert "because it never waits for a frame" in last_words(page)
    assert 'File "code.py", line' in last_words(page)
    assert len(page.text_content("#output")) <= 10_000
    assert page.evaluate("beats") > 1


def test_a_loop_of_large_drawings_gives_the_tab_a_turn_after_a_few(visit, page_of, write):
    """Counted in loop turns alone, the first turn would come after 256 of them."""
    source = f"""{IMPORTS}begin()
picture = bytes([80, 64]) + bytes([255] * 640)
updateDisplay()
while True:
    display.drawBitmap(0, 0, picture)
    print(end="x")
"""
    note_first_output = """setInterval(() => {
      window.firstOutput ||= document.querySelector("#output")?.textContent;
    });"""
    page = visit(page_of(write(source)), before=note_first_output)
    assert "because it never waits for a frame" in last_words(page)
    assert 0 < len(page.evaluate("firstOutput")) < 100


def test_a_missing_file_has_the_consoles_error_number_and_the_end_is_told(visit, page_of, write):
    source = 'try:\n    open("missing")\nexcept OSError as error:\n    print(error.args[0])\n'
    page = visit(page_of(write(source)))
    assert "The game has ended" in last_words(page)
    assert page.text_content("#output") == "2\n"


def test_a_line_that_is_too_deep_for_the_browser_is_told(visit, page_of, write):
    page = visit(page_of(write("x = 1\nprint(" + "+".join("x" * 1500) + ")\n")))
    assert "Python has failed in this browser" in last_words(page)
