"""A page in Chromium: its pixels, its clock, its save and its errors."""

import pytest

from host_shim import Console
from host_shim.presses import Presses
from support import DATA, FOR_EVER, IMPORTS, ROOT
from visiting import last_words, printed, screen_of, started, typed_screens, typist

pytestmark = pytest.mark.slow

WRITABLE = 'import storage\nstorage.remount("/", False)\n'
# It counts presses of A, and writes the count only when MENU is pressed.
COUNTER = """
begin()
try:
    count = int(open("best.sav").read())
except OSError:
    count = 0
print("from", count)
while True:
    waitForUpdate()
    if buttons.pressed(buttons.A):
        count += 1
        print("now", count)
    if buttons.pressed(buttons.MENU):
        with open("best.sav", "w") as file:
            file.write(str(count))
        print("wrote", count)
"""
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


@pytest.fixture
def counter(write, page_of):
    def build(name="Counter", source=COUNTER):
        write(WRITABLE, "boot.py")
        save = 'save = { file = "best.sav", button = "MENU" }'
        write(f'[tool.gbsnake]\nname = "{name}"\n{save}\n', "pyproject.toml")
        return page_of(write(IMPORTS + source).parent, name=f"{name}.html")

    return build


def press(page, key, until):
    page.keyboard.press(key)
    assert until in printed(page, until)


def test_snake_gives_the_laptops_pixels_and_has_its_record_after_a_reload(visit, page_of):
    presses, frames = (DATA / "tour.txt").read_text(), 700
    page = visit(page_of(ROOT), before=typist(presses, frames))
    with Console(ROOT) as first:
        expected = on_the_laptop(first, presses, frames)
        assert first_difference(typed_screens(page, frames), expected) is None
        first.press("MENU")  # as the page does when it closes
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


def test_it_keeps_the_games_rate_stands_still_while_hidden_and_does_not_rush(visit, page_of, write):
    source = IMPORTS + "begin()\nsetFrameRate(10)\n" + FOR_EVER + '    print(end=".")\n'
    page = started(visit(page_of(write(source)), fake_clock=True))
    page.clock.pause_at(3600)

    def frames_in(ms):
        before = len(page.text_content("#output"))
        page.clock.run_for(ms)
        return len(page.text_content("#output")) - before

    def set_hidden(is_hidden):
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    frames_in(50)
    assert frames_in(3000) == 30
    set_hidden(True)
    assert frames_in(3000) == 0
    set_hidden(False)
    assert frames_in(950) == 10


def test_a_save_is_for_one_game_and_outlasts_closing_and_a_new_build(visit, counter):
    page = started(visit(counter()))
    press(page, "Space", "now 1")
    page.goto(counter("Another").as_uri())
    assert printed(page, "from") == "from 0\n"
    page.goto(counter(source=COUNTER.replace("from", "again from")).as_uri())
    assert printed(page, "from") == "again from 1\n"


def test_a_tab_that_was_left_open_does_not_overwrite_a_newer_save(visit, counter):
    old = started(visit(counter()))
    new = old.context.new_page()
    new.goto(old.url)
    press(started(new), "Space", "now 1")
    press(new, "m", "wrote 1")
    old.get_by_text("another tab has saved this game").wait_for()
    kept = old.evaluate("({ ...localStorage })")
    press(old, "m", "wrote 0")
    assert old.evaluate("({ ...localStorage })") == kept


@pytest.mark.parametrize(
    "trouble",
    [
        'Object.defineProperty(window, "localStorage", { get() { throw new DOMException(); } })',
        'Storage.prototype.getItem = () => "damaged!";'
        "Storage.prototype.setItem = () => { throw new DOMException(); }",
    ],
    ids=["blocked", "damaged and full"],
)
def test_without_storage_the_game_plays_on_and_the_page_says_so(visit, counter, trouble):
    page = started(visit(counter(), before=trouble))
    press(page, "m", "wrote 0")
    press(page, "Space", "now 1")
    assert "storage is blocked or full" in page.inner_text("#notice")


def test_an_error_shows_its_traceback_and_all_of_a_game_stays_text(visit, page_of, write):
    text = "</script><!--<script><b id=out>$game &amp;"
    write(f'[tool.gbsnake]\nname = "{text}"\n', "pyproject.toml")
    write(text, "words.txt")
    source = f'print(open("words.txt").read())\nwaitForUpdate()\nraise ValueError("{text}")\n'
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
    page = visit(page_of(write(loop + "    except:\n        pass\n")), before=HEARTBEAT)
    assert "because it never waits for a frame" in last_words(page)
    assert 'File "code.py", line' in last_words(page)
    assert len(page.text_content("#output")) <= 10_000
    assert page.evaluate("beats") > 1


def test_a_loop_of_large_drawings_gives_the_tab_a_turn_after_a_few(visit, page_of, write):
    """Counted in loop turns alone, the first turn would come after 256 of them."""
    source = f"""{IMPORTS}begin()
picture = bytes([80, 64]) + bytes([255] * 640)
waitForUpdate()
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
