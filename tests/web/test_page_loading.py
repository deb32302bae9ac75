"""A page in Chromium before its game runs: its layout, and a runtime that comes or does not."""

import functools
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from browser_kit import PYODIDE
from gbsnake.web.page import CDN
from support import FOR_EVER, IMPORTS
from visiting import ANY_ORIGIN, from_npm, last_words, printed, screen_of

pytestmark = pytest.mark.slow

GAME = IMPORTS + 'begin()\nprint("hello")\ndisplay.clear(0x001F)\n' + FOR_EVER
TOO_OLD = "delete WebAssembly.Suspending"


@pytest.fixture
def game(page_of, write):
    return page_of(write(GAME))


def all_but_the_wasm(answer):
    return lambda route: (answer if route.request.url.endswith(".wasm") else from_npm)(route)


@pytest.mark.parametrize(
    ("cdn", "reason"),
    [
        (lambda route: route.abort(), CDN),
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
    assert "Python could not be loaded" in words
    assert reason in words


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
    assert "This browser is too old" in page.inner_text("#message")
    assert len(screen_of(page).find(0x001F)) == 80 * 64
    assert requests == []


class PlainHost(SimpleHTTPRequestHandler):
    """It sends no special header, and knows no type but that of a page."""

    def guess_type(self, path):
        return "text/html" if path.endswith(".html") else "application/octet-stream"

    def log_message(self, *_):
        pass


def test_a_school_serves_the_page_and_pyodide_from_any_static_host(visit, page_of, write, tmp_path):
    shutil.copytree(PYODIDE, tmp_path / "pyodide")
    page_of(write(GAME), "--pyodide", "pyodide")
    handler = functools.partial(PlainHost, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            address = f"http://127.0.0.1:{server.server_port}/page.html"
            page = visit(address, cdn=lambda route: route.abort())
            assert printed(page, "hello") == "hello\n"
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("width", "height", "dots", "least_scale"),
    [(390, 664, 3, 4), (412, 839, 2.625, 4), (320, 568, 2, 3), (844, 340, 3, 4), (1366, 680, 1, 7)],
)
def test_it_fits_at_a_whole_scale_and_again_on_its_side(
    visit, page_of, write, width, height, dots, least_scale
):
    write(f'[tool.gbsnake]\nname = "{"A very long name " * 9}"\n', "pyproject.toml")
    page = visit(
        page_of(write(GAME)),
        before=TOO_OLD,
        viewport={"width": width, "height": height},
        device_scale_factor=dots,
        has_touch=dots > 1,
        is_mobile=dots > 1,
    )
    assert page.locator("canvas").first.bounding_box()["width"] >= 80 * least_scale
    assert page.is_visible("#legend") == (dots == 1)
    for wide, high in ((width, height), (height, width)):
        page.set_viewport_size({"width": wide, "height": high})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        scale = page.locator("canvas").bounding_box()["width"] * dots / 80
        assert scale == pytest.approx(round(scale), abs=0.01)
        for part in page.locator("canvas, h1, #lights i, button[data-buttons]").all():
            box = part.bounding_box()
            assert 0 <= box["x"] <= wide - box["width"]
            assert 0 <= box["y"] <= high - box["height"]
