"""A page in Chromium before its game runs: a runtime that comes or does not."""

import shutil

import pytest
from PIL import Image

from browser_kit import PYODIDE
from gbsnake.web.runtime import CDN, FILES
from support import FOR_EVER, IMPORTS
from visiting import ANY_ORIGIN, TOO_OLD, from_npm, last_words, printed, screen_of

pytestmark = pytest.mark.slow

GAME = IMPORTS + 'begin()\nprint("hello")\ndisplay.clear(0x001F)\n' + FOR_EVER


@pytest.fixture
def game(page_of, write):
    return page_of(write(GAME))


def all_but_the_wasm(answer):
    return lambda route: (answer if route.request.url.endswith(".wasm") else from_npm)(route)


@pytest.mark.parametrize(
    ("cdn", "reason"),
    [
        (lambda route: route.abort(), "Check your internet connection"),
        (all_but_the_wasm(lambda route: route.fulfill(status=404, headers=ANY_ORIGIN)), "404"),
        (
            all_but_the_wasm(lambda route: route.fulfill(body="Log in", headers=ANY_ORIGIN)),
            "has 6 bytes",
        ),
    ],
    ids=["offline", "one file is missing", "a page in its place"],
)
def test_a_runtime_that_does_not_arrive_is_told(visit, game, cdn, reason):
    words = last_words(visit(game, cdn=cdn))
    assert "could not load Python" in words
    assert CDN + "py" in words
    assert reason in words


def test_a_short_copy_that_the_browser_kept_is_fetched_afresh(visit, game):
    stale_cache = """{
      const get = fetch;
      fetch = async (url, how) => (how.cache === "reload" ? get(url, how) : new Response("short"));
    }"""
    assert printed(visit(game, before=stale_cache), "hello") == "hello\n"


def test_it_shows_the_title_and_its_progress_and_does_not_wait_for_ever(visit, page_of, write):
    (art := write(GAME).parent / "art").mkdir()
    Image.new("RGB", (80, 64), "red").save(art / "TITLESCREEN.png")
    unanswered = []
    page = visit(page_of(art.parent), cdn=all_but_the_wasm(unanswered.append), fake_clock=True)
    page.get_by_text("Loading… 29%").wait_for()  # all but the .wasm
    assert len(screen_of(page).find(0xF800)) == 80 * 64
    page.clock.run_for(61_000)
    assert "No answer came" in last_words(page)
    unanswered[0].abort()


def test_an_old_browser_is_told_under_the_games_first_screen_and_fetches_nothing(visit, game):
    requests = []
    page = visit(game, before=TOO_OLD, cdn=requests.append)
    for words in ("too old", "Chrome or Edge 137", "Firefox 153", "Safari 27", "iOS 27"):
        assert words in page.inner_text("#message")
    assert len(screen_of(page).find(0x001F)) == 80 * 64
    assert requests == []


def test_a_school_serves_pyodide_and_hears_which_file_to_mend(
    visit, page_of, write, site, tmp_path
):
    folder = shutil.copytree(PYODIDE, tmp_path / "pyodide")
    page_of(write(GAME), "--pyodide", "pyodide")
    page = visit(site + "page.html", cdn=lambda route: route.abort())
    assert printed(page, "hello") == "hello\n"
    faults = [(name, lambda data: data[:-1], "cut short") for name in FILES]
    faults += [
        ("python_stdlib.zip", None, "error 404"),
        ("pyodide.asm.wasm", lambda data: bytes(len(data)), "damaged"),
        ("pyodide.mjs", lambda data: data.replace(b"314.0.8", b"314.0.7"), "another version"),
    ]
    for name, spoil, reason in faults:
        whole = (file := folder / name).read_bytes()
        file.write_bytes(spoil(whole)) if spoil else file.unlink()
        page.reload()
        words = last_words(page)
        assert reason in words
        assert f"{site}pyodide/{name}" in words
        assert f"Whoever runs {site[7:-1]} can mend that: copy the whole of {name}" in words
        assert "internet" not in words
        file.write_bytes(whole)


def test_a_page_that_cannot_reach_the_schools_copy_says_why(visit, page_of, write, site, tmp_path):
    shutil.copytree(PYODIDE, tmp_path / "pyodide")
    words = last_words(visit(page_of(write(GAME), "--pyodide", site + "pyodide")))
    assert "Access-Control-Allow-Origin" in words
    assert site + "pyodide/" in words
    assert "opened from the disk" in last_words(visit(page_of(write(GAME), "--pyodide", "pyodide")))


def test_the_sizes_that_a_page_expects_are_those_of_npms_package(browser):
    for name, facts in FILES.items():
        assert facts["size"] == (PYODIDE / name).stat().st_size
