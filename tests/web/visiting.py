"""What the tests in a browser do with a page."""

import base64
import io
import json

from browser_kit import PYODIDE
from host_shim import Screen
from host_shim.presses import Presses

PATIENCE_MS = 120_000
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
TOO_OLD = "delete WebAssembly.Suspending"  # so that a page does not take seconds to load Python
TWO_PAINTS = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# It counts presses of A, and writes the count only when MENU is pressed.
COUNTER = """
begin()
try:
    count = int(open("best.sav").read())
except OSError:
    count = 0
print("from", count)
while True:
    waitForUpdate()
    if buttons.pressed(buttons.A):
        count += 1
        print("now", count)
    if buttons.pressed(buttons.MENU):
        with open("best.sav", "w") as file:
            file.write(str(count))
        print("wrote", count)
"""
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
    output = page.text_content("#output")
    assert until in output, page.inner_text("#message")
    return output


def press(page, key, until):
    page.keyboard.press(key)
    printed(page, until)


def set_hidden(page, is_hidden):
    """Playwright's tabs are never hidden, so this only tells the page so."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def stored(page):
    """The versions of the one save in this browser, as bytes. The first is the save itself."""
    storage = page.evaluate("({ ...localStorage })")
    [versions] = [json.loads(storage[key]) for key in storage if key.startswith("gbsnake:")]
    return [each["data"] and base64.b64decode(each["data"]) for each in versions]


def in_a_frame(visit, folder, address, **options):
    """Opens another page, which has the one at this address in a frame. Returns both."""
    (outer := folder / "outer.html").write_text(
        f'<input><iframe src="{address}" width=640 height=360></iframe><p style="height: 300vh">'
    )
    page = visit(outer, viewport={"width": 1400, "height": 1000}, **options)
    return page, page.frames[1]


def resize_frame(page, frame, width, height):
    size = {"width": width, "height": height}
    page.eval_on_selector("iframe", "(frame, size) => void Object.assign(frame, size)", size)
    frame.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")
    frame.evaluate(TWO_PAINTS)


def _wait(page, condition):
    has_stopped = "!document.querySelector('#message button').hidden"
    page.wait_for_function(f"{condition} || {has_stopped}")


def _screen(data_url):
    return Screen.load(io.BytesIO(base64.b64decode(data_url.partition(",")[2])))
