"""saves.js alone, with no Python: which key a page has, and which of two tabs' saves stays."""

import pytest

from gbsnake.web.handheld import static

pytestmark = pytest.mark.slow

# A tab is switched on, and `write` saves text after some presses. A save's last byte is its menu.
TABS = """
function tab(game = "flap") {
  const news = [];
  const file = { name: "best.sav", menuBytes: [2], first: null };
  const saves = new Saves(game, file, (what) => news.push(what));
  const found = saves.powerOn();
  function write(text, presses = 1, hasBegun = true) {
    saves.presses += presses;
    saves.store(btoa(text), hasBegun);
  }
  return { saves, news, write, found: found && atob(found) };
}
const texts = (versions) => versions.map(({ data }) => atob(data));
const all = () => [tab().found, ...texts(tab().saves.setAside())];
"""
PAGE = f"<script>{static('handheld/runtime.js', 'page/saves.js')}{TABS}</script>"


@pytest.fixture
def page(visit):
    page = visit("about:blank")
    page.route("http://127.0.0.1/**", lambda r: r.fulfill(body=PAGE, content_type="text/html"))
    page.goto("http://127.0.0.1/flap.html")
    return page


def run(page, script, at=None):
    if at:
        page.goto("about:blank")
        page.goto("http://127.0.0.1" + at)
    return page.evaluate(f"() => {{ {script} }}")


def test_each_page_has_one_save_however_its_address_is_spelt(page):
    pages = [
        ["/ada/", "/ada/index.html", "/ada/?from=mail", "/ada//index.html?v=2#top"],
        ["/bob/", "/bob/index.htm"],
        ["/ada.html", "/ada", "/ada?fbclid=1&utm_source=x"],
        ["/ada/myindex.html"],
        ["/view.php?id=1"],
        ["/view.php?id=2"],
    ]
    for first, *_ in pages:
        assert run(page, f"const t = tab(); t.write('{first}'); return t.found", at=first) is None
    for spellings in pages:
        for address in spellings:
            assert run(page, "return tab().found", at=address) == spellings[0]


def test_another_game_at_the_same_address_is_only_offered_the_save(page):
    run(page, "tab().write('10a')")
    assert run(page, "return tab('pong').found") is None
    assert run(page, "return texts(tab('pong').saves.ofOtherPages())") == ["10a"]


def test_the_old_key_goes_to_one_page_is_offered_to_others_and_stays_for_old_pages(page):
    run(page, "localStorage['gbsnake/flap/best.sav'] = btoa('10a')")
    assert run(page, "return tab().found") == "10a"
    assert run(page, "tab().saves.replace(null); return tab().found") is None
    assert run(page, "return tab().found", at="/other.html") is None
    assert run(page, "return texts(tab().saves.ofOtherPages())") == ["10a"]
    assert run(page, "return atob(localStorage['gbsnake/flap/best.sav'])") == "10a"


def test_the_stored_form_of_today_stays_readable(page):
    key = 'gbsnake:["127.0.0.1/flap","flap","best.sav"]'
    value = (
        '[{"data":"MjBh","presses":9,"time":1798700000000,"by":"k3"},'
        '{"data":"MTBh","presses":4,"time":1798600000000,"by":""}]'
    )
    page.evaluate("([key, value]) => void (localStorage[key] = value)", [key, value])
    assert run(page, "return all()") == ["20a", "10a"]


@pytest.mark.parametrize(
    ("play", "kept"),
    [
        ("b.write('10b', 99); a.write('20a', 5)", ["20a"]),
        ("a.write('20a', 5); b.write('10b', 99)", ["20a"]),
        ("b.write('10a, mended', 0, false); a.write('20a', 5)", ["20a"]),
        ("b.write('10a, mended', 0, false); a.write('20a', 0)", ["20a"]),
        ("b.write('11a', 2); a.write('20a', 5)", ["20a", "11a"]),
        ("a.write('20a', 5); b.write('11a'); b.write('12a')", ["20a", "12a"]),
        ("a.write('20a', 5); b.write('11a'); b.write('30a', 9)", ["30a", "20a"]),
        ("a.write('20a', 5); b.write('11a'); b.saves.preferMine(); b.write('12a')", ["12a", "20a"]),
        ("a.write('20a', 5); a.write('30a')", ["30a"]),
        ("a.write('')", ["", "10a"]),
    ],
    ids=[
        "a record after another tab's choice in the menu",
        "a record before it",
        "another tab has only started",
        "a record with no press",
        "the other tab has played less",
        "it has played less and saves last",
        "it goes on to play more",
        "the player prefers it",
        "one tab",
        "the game empties its save",
    ],
)
def test_of_two_tabs_the_save_with_more_play_stays_and_the_other_is_set_aside(page, play, kept):
    script = f"tab().write('10a'); const [a, b] = [tab(), tab()]; {play}; return all()"
    assert run(page, script) == kept
