import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from browser_fixtures import browser as browser
from gbsnake.web.runtime import CDN
from support import IMPORTS
from visiting import COUNTER, PATIENCE_MS, from_npm

WRITABLE = 'import storage\nstorage.remount("/", False)\n'


@pytest.fixture
def visit(browser):
    yield from _visits(browser)


@pytest.fixture(scope="module")
def long_visit(browser):
    """For tests that share a page, since Pyodide takes seconds to start."""
    yield from _visits(browser)


def _visits(browser):
    """Opens a page as a double click would. It may ask for nothing but Pyodide, and never throw."""
    contexts, faults = [], []

    def open_page(address, before="", cdn=from_npm, fake_clock=False, **device):
        def answer(route):
            if route.request.url.startswith(CDN):
                cdn(route)
            else:
                faults.append(route.request.url)
                route.abort()

        contexts.append(context := browser.new_context(**device))
        context.set_default_timeout(PATIENCE_MS)
        context.route(_is_elsewhere, answer)
        context.add_init_script(before)
        if fake_clock:
            context.clock.install(time=0)
        context.on("weberror", lambda event: faults.append(event.error))
        page = context.new_page()
        page.goto(address if isinstance(address, str) else address.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def _is_elsewhere(url):
    parts = urlsplit(url)
    return parts.scheme not in ("file", "blob") and parts.hostname != "127.0.0.1"


@pytest.fixture
def page_of(gbsnake, tmp_path):
    """Builds a program's page, and returns its path."""

    def build(program, *options, name="page.html"):
        status, *said = gbsnake("build", program, "--web", tmp_path / name, *options)
        assert status == 0, said
        return tmp_path / name

    return build


@pytest.fixture
def saving_game(write, page_of):
    """Builds the page of a game that keeps best.sav, and that saves when MENU is pressed."""

    def build(source=COUNTER, name="page.html", main="code.py", settings=""):
        write(WRITABLE, "boot.py")
        save = f'[tool.gbsnake.save]\nfile = "best.sav"\nbutton = "MENU"\n{settings}'
        write(f'[tool.gbsnake]\nname = "flap"\n{save}', "pyproject.toml")
        return page_of(write(IMPORTS + source, main), name=name)

    return build


class PlainHost(SimpleHTTPRequestHandler):
    """It sends no special header, and knows no type but that of a page."""

    def guess_type(self, path):
        return "text/html" if path.endswith((".html", ".php")) else "application/octet-stream"

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    """The address of a server that has the files of tmp_path."""
    handler = functools.partial(PlainHost, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
