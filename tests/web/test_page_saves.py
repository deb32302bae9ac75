"""A page's save in Chromium: what a game stores, and what the player can do with it."""

import base64
import json
from pathlib import Path

import pytest

from host_shim import Console
from support import FOR_EVER, IMPORTS, ROOT
from visiting import COUNTER, TOO_OLD, last_words, press, printed, screen_of, started, stored

pytestmark = pytest.mark.slow

# All of a browser's storage, after tests/data/tour.txt was played on the released page of 6902174.
FIRST_FORM = json.loads(Path(__file__).with_name("stored_by_the_first_page.json").read_text())


def load(page, data, name="best.sav"):
    if page.is_hidden("dialog"):
        page.click("#corner")
    with page.expect_file_chooser() as chooser:
        page.click("#load")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def downloaded(page):
    page.click("#corner")
    with page.expect_download() as download:
        page.click("#download")
    page.click("#close")
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_what_the_first_page_stored_is_found_whole_and_is_the_consoles_own_file(visit, page_of):
    save = base64.b64decode(FIRST_FORM["gbsnake/Snake/snake.sav"])
    before = (
        f"if (location.protocol === 'file:') Object.assign(localStorage, {json.dumps(FIRST_FORM)})"
    )
    page = started(visit(page_of(ROOT), before=before, fake_clock=True))
    page.clock.pause_at(3600)
    page.clock.run_for(200)
    page.clock.resume()
    with Console(ROOT, files={"snake.sav": save}) as console:
        console.advance(5)
    assert downloaded(page) == ("snake.sav", console.files["snake.sav"])
    assert console.files["snake.sav"][:512] == save[:512]
    assert screen_of(page) == console.screen


def test_a_save_outlasts_a_new_build_and_a_page_of_the_same_name_is_only_offered_it(
    visit, saving_game
):
    page = started(visit(saving_game()))
    press(page, "Space", "now 1")
    page.goto(saving_game(name="other.html").as_uri())
    assert printed(page, "from") == "from 0\n"
    assert "/page" in page.inner_text("#notice")
    page.click("#notice >> text=Use it")
    printed(page, "from 1")
    press(page, "Space", "now 2")
    page.goto(saving_game(COUNTER.replace("from", "again from")).as_uri())
    assert printed(page, "from") == "again from 1\n"


def test_the_player_downloads_loads_and_erases_and_can_undo_it(visit, saving_game):
    page = started(visit(saving_game()))
    press(page, "Space", "now 1")
    assert downloaded(page) == ("best.sav", b"1")  # though the game had not saved yet
    load(page, b"42", "best (1).sav")
    printed(page, "from 42")
    load(page, b"another game's")
    assert "invalid" in last_words(page)
    page.click("#message >> text=Save file")
    page.click("#erase")
    printed(page, "wrote 42\nfrom 0")
    page.reload()
    assert printed(page, "from") == "from 0\n"
    page.click("#corner")
    page.click("#others button >> nth=-1")
    printed(page, "from 1")
    page.click("text=Undo")
    printed(page, "from 1\nfrom 0")


def test_a_file_of_the_wrong_size_changes_nothing_unless_the_player_insists(visit, saving_game):
    page = visit(saving_game(settings="size = 4"), before=TOO_OLD)
    load(page, b"1234")
    page.get_by_text("best.sav is now the save").wait_for()
    for data, words in ((b"", "cannot be a save"), (bytes(10**6), "cannot"), (b"12", "cut short")):
        load(page, data)
        page.get_by_text(f"has {len(data)} bytes").wait_for()
        assert words in page.inner_text("#warning")
        assert stored(page) == [b"1234"]
    page.click("text=Load it anyway")
    assert stored(page) == [b"12", b"1234"]


def test_a_lone_file_keeps_what_it_wrote_before_an_error_but_no_empty_file(visit, saving_game):
    source = """import os
begin()
updateDisplay()
if "best.sav" in os.listdir("/"):
    print("found", open("best.sav").read())
    open("best.sav", "w").write(str([][0]))
open("best.sav", "w").write("7")
[][0]
"""
    page = visit(saving_game(source, main="pong.py"))
    page.get_by_text("Start again").click()
    printed(page, "found 7")
    assert "line 7" in last_words(page)
    assert stored(page) == [b"7"]


def test_a_save_that_the_game_deletes_stays_away_even_if_it_came_with_the_game(
    visit, saving_game, write
):
    write("5", "best.sav")
    source = """import os
print("best.sav" in os.listdir("/"))
open("best.sav", "a").write("0")
begin()
updateDisplay()
os.remove("best.sav")
"""
    page = visit(saving_game(source, main="pong.py"))
    last_words(page)
    assert stored(page) == [None, b"50"]
    page.get_by_text("Start again").click()
    assert printed(page, "True\nFalse") == "True\nFalse\n"


def test_a_game_that_writes_a_file_which_no_setting_names_is_told(visit, page_of, write):
    write('import storage\nstorage.remount("/", False)\n', "boot.py")
    page = visit(page_of(write(IMPORTS + 'begin()\nopen("top.txt", "w").write("1")\n' + FOR_EVER)))
    words = started(page).inner_text("#notice")
    assert "The game wrote top.txt, which is not kept" in words
    assert 'file = "top.txt"' in words


def test_an_untouched_tab_follows_the_save_and_one_with_less_play_gives_way(visit, saving_game):
    old = started(visit(saving_game()))
    new = old.context.new_page()
    new.goto(old.url)
    press(started(new), "Space", "now 1")
    press(new, "m", "wrote 1")
    printed(old, "from 1")
    press(started(old), "Space", "now 2")
    for count in (2, 3, 4):
        press(new, "Space", f"now {count}")
    press(new, "m", "wrote 4")
    old.get_by_text("Another tab has saved this game since").wait_for()
    press(old, "m", "wrote 2")
    assert stored(old) == [b"4", b"2"]
    old.click("text=Use this tab's")
    assert stored(old) == [b"2", b"4"]


@pytest.mark.parametrize(
    "trouble",
    [
        'Object.defineProperty(window, "localStorage", { get() { throw new DOMException(); } })',
        'Storage.prototype.getItem = () => "damaged!";'
        "Storage.prototype.setItem = () => { throw new DOMException(); }",
    ],
    ids=["blocked", "damaged and full"],
)
def test_without_storage_the_game_plays_on_says_so_and_can_be_downloaded(
    visit, saving_game, trouble
):
    page = started(visit(saving_game(), before=trouble))
    press(page, "m", "wrote 0")
    press(page, "Space", "now 1")
    assert "storage is blocked or full" in page.inner_text("#notice")
    assert downloaded(page) == ("best.sav", b"1")
