import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from browser_fixtures import SKIPPED
from browser_fixtures import browser as browser
from gbsnake.workshop.libraries import CDN
from gbsnake.workshop.page import make_page
from library_kit import has_libraries
from pupil import Pupil, from_the_cdn

PATIENCE_MS = 120_000
LAPTOP = {"width": 1366, "height": 650}  # what a browser's bars leave of 768


@pytest.fixture(scope="session")
def workshop_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("workshop") / "workshop.html"
    path.write_text(make_page(), "utf-8")
    return path


@pytest.fixture
def attend(browser, workshop_page):
    yield from _attendance(browser, workshop_page)


@pytest.fixture(scope="module")
def attend_long(browser, workshop_page):
    """For tests that share a page, since Pyodide takes seconds to start."""
    yield from _attendance(browser, workshop_page)


def _attendance(browser, workshop_page):
    """Opens the page for a pupil. It may ask for nothing but its libraries, and never throw."""
    if not has_libraries():
        pytest.skip(SKIPPED.format("CodeMirror"))
    contexts, faults = [], []

    def open_page(address=None, python=True, before="", locale="en-GB", beside=None):
        """Without `python`, Pyodide never comes. `beside` is a Pupil whose browser is used."""

        def answer(route):
            if not route.request.url.startswith(CDN):
                faults.append(route.request.url)
                route.abort()
            elif python or "/pyodide@" not in route.request.url:
                from_the_cdn(route)
            else:
                route.abort()

        if not beside:
            contexts.append(context := browser.new_context(viewport=LAPTOP, locale=locale))
            context.set_default_timeout(PATIENCE_MS)
            context.route(_is_elsewhere, answer)
            context.add_init_script(before)
        page = (beside.page.context if beside else context).new_page()
        page.on("pageerror", faults.append)
        page.goto(address or workshop_page.as_uri())
        return Pupil(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def _is_elsewhere(url):
    parts = urlsplit(url)
    return parts.scheme not in ("file", "blob") and parts.hostname != "127.0.0.1"


@pytest.fixture
def school(tmp_path):
    """A plain server of tmp_path on this computer, with its `address` and the paths `asked` for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            server.asked.append(self.path)

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path))
    server.address, server.asked = f"http://127.0.0.1:{server.server_port}/", []
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()
