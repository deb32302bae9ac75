"""The browser for the tests of the game's page and of the workshop."""

import pytest

import browser_kit

SKIPPED = "Skipped the tests in a browser, for want of {}. `make test-web` runs them."
# Chromium calls nobody by itself, and could not find them if it did.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Not for the session: each folder that imports this gets a copy, and Playwright cannot start twice.
@pytest.fixture(scope="module")
def browser():
    if missing := browser_kit.missing():
        pytest.skip(SKIPPED.format(", ".join(missing)))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_kit.CHROMIUM, args=FLAGS)
