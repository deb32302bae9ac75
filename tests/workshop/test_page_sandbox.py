"""The pupil's program reaches neither the page's storage nor the network.

The page comes from a plain server, as at a school, and that server is the only target."""

import pytest

from library_kit import LIBRARIES

pytestmark = pytest.mark.slow

# The simulator is no wall: any of its functions leads to the real Python, and so to JavaScript.
TO_JAVASCRIPT = """
from gamebuino_meta import *
real = getattr(waitForUpdate, "__globals__")["__builtins__"]
js = real["__import__"]("js")
wait = real["__import__"]("pyodide.ffi").ffi.run_sync
def attempt(name, action):
    try:
        action()
        print(name, "reached")
    except Exception:
        print(name, "refused")
def request():
    request = js.XMLHttpRequest.new()
    request.open("GET", TARGET, False)
    request.send()
"""
ATTEMPTS = {
    "localStorage": "js.localStorage.length",
    "parent": "js.parent.document",
    "indexedDB": "js.indexedDB.open('x')",
    "caches": "wait(js.caches.open('x'))",
    "fetch": "wait(js.fetch(TARGET, mode='no-cors'))",
    "XMLHttpRequest": "request()",
    "script": "js.WorkerGlobalScope.prototype.importScripts.call(js.self, TARGET)",
    "font": "wait(js.FontFace.new('x', 'url(' + TARGET + ')').load())",
    "WebRTC": "js.RTCPeerConnection",
    "window": "js.open(TARGET)",
}


def test_a_program_that_calls_javascript_gets_nowhere(attend, gbsnake, school, tmp_path):
    (tmp_path / "node_modules").symlink_to(LIBRARIES)
    assert gbsnake("workshop", tmp_path / "w.html", "--libraries", "node_modules")[0] == 0
    pupil = attend(school.address + "w.html")
    lines = [f"TARGET = '{school.address}leak'", TO_JAVASCRIPT, "print(js.origin)"]
    lines += [f"attempt('{name}', lambda: {code})" for name, code in ATTEMPTS.items()]
    lines += ["js.EventSource.new(TARGET)", "js.WebSocket.new('ws' + TARGET[4:])"]
    lines += ["attempt('timer', lambda: wait(real['__import__']('asyncio').sleep(0.5)))"]
    pupil.play("\n".join(lines))
    said = pupil.sees("#output", "timer").splitlines()
    assert said == ["null", *(f"{name} refused" for name in ATTEMPTS), "timer reached"]
    assert [path for path in school.asked if "leak" in path] == []
