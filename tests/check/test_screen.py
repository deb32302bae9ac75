"""begin() and the first frame."""

import pytest

from gbsnake.check.lone_file import findings_in
from support import FOR_EVER, IMPORTS

NO_FRAME = "the game never shows a frame"


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("import random\n\nX = 1\n" + FOR_EVER, 4, "above this one: `from gamebuino_meta import"),
        ("getattr(color, 'RED')\n" + FOR_EVER, 2, "add two lines above this one"),
        ("def begin(): pass\nbegin()\n" + FOR_EVER, 2, "add two lines above this one"),
        ("def start(): begin()\n" + FOR_EVER, 2, "add two lines above this one"),
        ("while True:\n    begin()\n    waitForUpdate()", 3, "move begin() above the loop"),
        (FOR_EVER + "    begin()", 4, "move begin() above the loop"),
        ("def tick(): begin()\n" + FOR_EVER + "    tick()", 2, "move begin() above the loop"),
        ("update()\nbegin()\n" + FOR_EVER, 3, "a frame is shown before this begin()"),
        ("for n in range(3): update()\nbegin()", 3, "a frame is shown before this begin()"),
        ("class G:\n    def update(self): pass\nbegin()\nG().update()", 5, NO_FRAME),
        ("begin()\ndisplay.print('hi')", 3, NO_FRAME),
        ("begin()\ndef main():\n    while True: waitForUpdate()", 3, NO_FRAME),
        ("begin()\nwhile True:\n    display.clear()", 3, NO_FRAME),
    ],
)
def test_what_keeps_a_game_from_the_screen(source, line, words):
    (finding,) = findings_in(IMPORTS + source)
    assert (finding.line, finding.is_error) == (line, False)
    assert words in finding.message


@pytest.mark.parametrize(
    "source",
    [
        "",
        "print('not a game')",
        "import gamebuino_meta as gb\ngetattr(gb, 'begin')()\ngb.update()",
        "import gamebuino_meta as gb\ngb.begin()\ngb.gui.menu('a', ['b'])",
        "from gamebuino_meta import begin as b, waitForUpdate as w\nb()\nw()",
        IMPORTS + "display.clear()\nbegin()\n" + FOR_EVER,
        IMPORTS + "def tick(): update()\nSCENES = [tick]\nbegin()\nSCENES[0]()",
        IMPORTS + "class G:\n    def __init__(self): begin()\nG()\n" + FOR_EVER,
        IMPORTS + "def go():\n if getCpuLoad(): return\n begin()\nwhile 1:\n go()\n update()",
        IMPORTS + "for n in range(3):\n    begin()\n    break\n" + FOR_EVER,
        IMPORTS + "class G:\n def clear(self): update()\n[].clear()\nbegin()\nG().clear()",
        IMPORTS + "def intro():\n    yield update()\nsteps = intro()\nbegin()\nlist(steps)",
        IMPORTS + "def wait(n):\n    for _ in range(n): update()\nwait(0)\nbegin()\nwait(9)",
        IMPORTS + "try: int('1')\nexcept ValueError:\n    while 1: update()\nbegin()\nupdate()",
        IMPORTS + "getCpuLoad() and update()\nbegin()\nupdate()",
        IMPORTS + "class A:\n def __init__(s): begin()\nclass B(A): pass\nB()\nupdate()\nbegin()",
        IMPORTS + "show = print\nif 1: from gamebuino_meta import update as show\nbegin()\nshow()",
        IMPORTS + "for step in (begin, update): step()",
        IMPORTS + "for n in range(9):\n    if n: update()\n    else: begin()",
        IMPORTS + "n = 0\nwhile True:\n    if n == 0: begin()\n    n += 1\n    update()",
    ],
)
def test_what_starts_well_gets_no_warning(source):
    assert findings_in(source) == []


def test_a_syntax_error_is_the_only_finding():
    ((line, is_error, message),) = findings_in("oops()\nif x\n")
    assert (line, is_error) == (2, True)
    assert "a colon is missing" in message


@pytest.mark.parametrize(("code", "is_warned"), [("", False), (IMPORTS + FOR_EVER, True)])
def test_a_begin_in_boot_py_is_no_help(gbsnake, write, code, is_warned):
    write(IMPORTS + "begin()", "boot.py")
    status, printed, _ = gbsnake("check", write(code))
    assert status == 0
    assert ("add two lines above this one" in printed) == is_warned
