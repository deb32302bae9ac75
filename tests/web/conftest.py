from urllib.parse import urlsplit

import pytest

from browser_fixtures import browser as browser
from gbsnake.web.page import CDN
from visiting import from_npm

PATIENCE_MS = 120_000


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
        page = context.new_page()
        page.on("pageerror", faults.append)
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
