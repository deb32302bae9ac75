"""A page in a real window, under Xvfb. Elsewhere, Playwright only pretends about the focus."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from browser_fixtures import FLAGS
from browser_kit import CHROMIUM
from gbsnake.web.runtime import CDN
from support import ROOT
from visiting import PATIENCE_MS, from_npm, screen_of, started

pytestmark = pytest.mark.slow

PICTURE = "document.querySelector('canvas').toDataURL()"


class Desktop:
    def __init__(self, chromium, environment):
        self._chromium, self._environment = chromium, environment

    def open_window(self):
        page = self._chromium.new_page(no_viewport=True)
        page.set_default_timeout(PATIENCE_MS)
        return page

    def xdotool(self, *words):
        command, seconds = ["xdotool", *map(str, words)], PATIENCE_MS / 1000
        return subprocess.check_output(command, env=self._environment, timeout=seconds, text=True)

    def bring_forward(self, title):
        windows = self.xdotool("search", "--sync", "--onlyvisible", "--name", f"^{title}")
        self.xdotool("windowactivate", "--sync", windows.split()[0])


@pytest.fixture(scope="module")
def desktop(browser):
    if missing := [name for name in ("Xvfb", "openbox", "xdotool") if not shutil.which(name)]:
        pytest.skip(f"A real window needs {', '.join(missing)}.")
    with ExitStack() as at_end:

        def start(*command, **options):
            """Returns the first line that it prints, which it does when it is ready."""
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
            at_end.enter_context(process)
            at_end.callback(process.terminate)
            return process.stdout.readline().strip()

        display = start("Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24")
        environment = os.environ | {"DISPLAY": f":{display}"}
        start("openbox", "--startup", "echo ready", env=environment)
        chromium = browser.browser_type.launch(
            executable_path=CHROMIUM,
            args=[*FLAGS, "--ozone-platform=x11"],
            headless=False,
            env=environment,
        )
        at_end.callback(chromium.close)
        yield Desktop(chromium, environment)


def test_snake_stands_still_in_mid_round_when_another_window_takes_the_focus(desktop, page_of):
    def wait_until_it_moves():
        page.wait_for_function(f"(old) => {PICTURE} !== old", arg=page.evaluate(PICTURE))

    desktop.open_window().set_content("<title>Homework</title>")
    page = desktop.open_window()
    page.route(CDN + "*", from_npm)
    page.clock.install(time=0)
    page.goto(page_of(ROOT).as_uri())
    # Playwright makes each page believe that it has the focus, unless this is switched off.
    session = page.context.new_cdp_session(page)
    for is_on in (True, False):
        session.send("Emulation.setFocusEmulationEnabled", {"enabled": is_on})
    desktop.bring_forward("Homework")
    desktop.bring_forward("Snake")
    page.click("h1")  # a new window has the focus in its address bar
    page.wait_for_function("document.hasFocus()")
    started(page).clock.pause_at(3600)
    if page.is_visible("#pause"):  # it was ready before it had the focus
        page.keyboard.press("Escape")
    # B ends the demo, if that has begun. WRAP has no wall to end the round too soon.
    for key in ("x", "ArrowRight", "Space", "ArrowUp"):
        page.keyboard.press(key)
        page.clock.run_for(400)
    page.clock.resume()
    wait_until_it_moves()

    desktop.bring_forward("Homework")
    page.get_by_text("Paused").wait_for()
    mid_round = screen_of(page)
    page.clock.run_for(5000)
    desktop.bring_forward("Snake")
    page.wait_for_function("document.hasFocus()")
    page.clock.run_for(5000)
    assert screen_of(page) == mid_round
    desktop.xdotool("key", "space")
    wait_until_it_moves()
    assert page.is_hidden("#pause")
