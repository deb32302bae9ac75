"""What the tests in a browser do with a page."""

import base64
import io
import json

from browser_kit import PYODIDE
from host_shim import Screen
from host_shim.presses import Presses

ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
KEY_OF = {
    "UP": "ArrowUp",
    "DOWN": "ArrowDown",
    "LEFT": "ArrowLeft",
    "RIGHT": "ArrowRight",
    "A": "Enter",
    "B": "Backspace",
    "MENU": "m",
    "HOME": "h",
}
# Types a replay between one frame and the next, as fast as it goes, and keeps each picture.
# The first picture is the title. After the last frame the game is never woken again.
TYPIST = """
const frames = FRAMES;
window.pictures = [];
const putImageData = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...given) {
  putImageData.apply(this, given);
  const next = pictures.push(this.canvas.toDataURL()) - 1;
  const [before, now] = [frames[next - 1] ?? [], frames[next] ?? []];
  const send = (type, key) => dispatchEvent(new KeyboardEvent(type, { key, code: key }));
  queueMicrotask(() => {
    before.filter((key) => !now.includes(key)).forEach((key) => send("keyup", key));
    now.filter((key) => !before.includes(key)).forEach((key) => send("keydown", key));
  });
};
const later = setTimeout;
window.setTimeout = (action, ms) =>
  pictures.length > frames.length ? 0 : later(action, pictures.length > 1 ? 0 : ms);
"""


def from_npm(route):
    name = route.request.url.rpartition("/")[2]
    route.fulfill(path=PYODIDE / name, headers=ANY_ORIGIN)


def typist(presses, frames):
    """A script for `before`. The replay presses nothing in frame 0."""
    script = Presses.parse(presses)
    keys = [sorted(KEY_OF[button] for button in script.at(frame)) for frame in range(frames)]
    return TYPIST.replace("FRAMES", json.dumps(keys))


def typed_screens(page, frames):
    _wait(page, f"pictures.length > {frames}")
    assert page.is_hidden("#message"), page.inner_text("#message")
    return [_screen(url) for url in page.evaluate("pictures.slice(1)")]


def screen_of(page):
    return _screen(page.evaluate("document.querySelector('canvas').toDataURL()"))


def started(page):
    _wait(page, "document.querySelector('#message').hidden")
    assert page.is_hidden("#message"), page.inner_text("#message")
    return page


def last_words(page):
    """What the page says once the game has stopped, or could not start."""
    page.get_by_text("Start again").wait_for()
    return page.inner_text("#message")


def printed(page, until):
    """All of the game's output, once it has this text in it."""
    _wait(page, f"document.querySelector('#output').textContent.includes({json.dumps(until)})")
    return page.text_content("#output")


def _wait(page, condition):
    has_stopped = "!document.querySelector('#message button').hidden"
    page.wait_for_function(f"{condition} || {has_stopped}")


def _screen(data_url):
    return Screen.load(io.BytesIO(base64.b64decode(data_url.partition(",")[2])))
