"""A mistake that cannot run is a warning, and code that cannot run by mistake is pointed out."""

import pytest

from gbsnake.check.lone_file import findings_in
from support import FOR_EVER, IMPORTS

GAME = IMPORTS + "begin()\n"
RELATIVE = {"code.py": "import k.a", "k/__init__.py": ""}
CHAIN = {"code.py": "from a import *\nif id(0): go()", "a.py": "from b import *"}


def errors(source):
    return [finding.line for finding in findings_in(source) if finding.is_error]


def warnings(source):
    return [f"{line}: {message}" for line, is_error, message in findings_in(source) if not is_error]


@pytest.mark.parametrize(
    "source",
    [
        "def old():\n    oops",
        "def old():\n    import json",
        "def older():\n    oops()\ndef old():\n    older()\n    old()",
        "class Old:\n    def __init__(self): oops()",
        "class A:\n    def old(self): oops()\nA()",
        "import random\ndef seed(): oops()\nrandom.seed(1)",
        "def draw(): oops()\nclass A:\n    def draw(self): pass\nA().draw()",
        "DEBUG = False\nif DEBUG:\n    frames += 1",
        "DEBUG = 0\nif DEBUG: oops()",
        "DEBUG = const(0)\nDEBUG and oops()",
        "DEBUG = None\nwhile DEBUG: oops()",
        "DEBUG = False\ndef show(): oops()\nif DEBUG and show(): show()",
        "DEBUG = False\ndef show():\n    if not DEBUG: return\n    oops()\nshow()",
        "READY = True\nDEBUG = not READY\nprint(oops if DEBUG else 1)",
        "MODE = 'play'\nif MODE == 'play': pass\nelse: oops()",
        "DEBUG = True\nDEBUG = False\nif DEBUG: oops()",
        "LOG, SOUND = 0, 1\nif LOG: oops()",
        "N = 2 * 3\nif N - 7 > -1 or N in (1, 2): oops()",
        "LEVEL = 1\nif LEVEL >= 2: oops()",
        "class Settings:\n    DEBUG = False\nif Settings.DEBUG: oops()",
        "class A:\n    ON = 0\nclass B:\n    ON = 1\nif A.ON: oops()",
        "class A:\n    ON = 0\n    def go(self):\n        if self.ON: oops()\nA().go()",
        "class A:\n    def __init__(self): self.on = False\na = A()\nif a.on: oops()",
        "import micropython\nON = micropython.const(0)\nif ON: oops()",
        "import sys\nif sys.implementation.name != 'circuitpython': oops()",
        "import sys\nif sys.platform == 'linux': oops()",
        "import sys\nsys.exit()\noops()",
        "CONFIG = {'log': False}\nif CONFIG['log']: oops()",
        "MODE = 'easy'\nif MODE in ['hard', 'mad']: oops()",
        "LEVEL = 2\nif 0 < LEVEL < 2: oops()",
        "FOES = 0\nfor n in range(FOES): oops()",
        "CHEATS = []\nfor n in CHEATS: oops()",
        "def step(): oops()\ndef go(step): return step\ngo(1)",
        "def hit(): oops()\ndef hit(): pass\nhit()",
        "old = lambda: oops()",
        "if not __debug__: oops()",
        "try:\n    import pygame\n    PC = 1\nexcept ImportError:\n    PC = 0\nif PC: oops()",
        "ON = False\ndef cheat():\n    global ON\n    ON = True\nif ON: oops()",
        "NAME = ''\nif len(NAME) or bool(0): oops()",
        "def is_on(): return False\nif is_on(): oops()",
        "ON = False\nprint([oops for n in range(3) if ON])",
    ],
)
def test_a_mistake_that_cannot_run_is_a_warning(source):
    assert errors(source) == []
    assert [each for each in warnings(source) if "in code that never runs: " in each]


@pytest.mark.parametrize(
    "source",
    [
        "def a(): oops()\ndef b(): a()\nb()",
        "def a(): oops()\nSCENES = [a]",
        "class A:\n    def __init__(self): oops()\nA()",
        "class A:\n    def go(self): oops()\nclass B(A): pass\nB().go()",
        "class A:\n    def go(self): oops()\ngetattr(A(), 'go')()",
        "def run(f): f()\n@run\ndef a(): oops()",
        "def a(b=oops): pass",
        "def a(): print(f'{1}')",
        "DEBUG = True\nif DEBUG: oops()",
        "on = False\ndef a():\n    global on\n    on = True\na()\nif on: oops()",
        "class S:\n    on = False\nS.on = True\nif S.on: oops()",
        "on = True\nif on: oops()\non = False",
        "on = True\ndef a():\n    if on: oops()\na()\non = False",
        "class S:\n    on = False\nsetattr(S, 'on', 1)\nif S.on: oops()",
        "class A:\n    def do_a(self): oops()\ngetattr(A(), 'do_' + 'a')()",
        "CONFIG = {'log': False}\nCONFIG['log'] = True\nif CONFIG['log']: oops()",
        "foes = []\nfoes.append(1)\nfor n in foes: oops()",
        "if id(0):\n    def a(): pass\nelse:\n    def a(): oops()\na()",
        "on = not on\nif on: pass",
        "go = lambda: oops()\ngo()",
        "class A:\n    go = lambda self: oops()\nA().go()",
        "try:\n    import gc\n    ON = True\nexcept ImportError:\n    ON = False\nif ON: oops()",
        "try:\n    import pygame\n    PC = 1\nexcept ImportError:\n    PC = 0\nif not PC: oops()",
        "import json\noops()",
    ],
)
def test_a_mistake_that_can_run_is_an_error(source):
    assert errors(source)


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"old.py": "score = 0\ndef hit():\n    score += 1"}, 0),
        ({"old.py": "if x\n"}, 0),
        ({"old.py": "import older", "older.py": "print(f'{1}')"}, 0),
        ({"code.py": "from rules import *\ngo()", "rules.py": "def go(): 1\ndef old(): oops()"}, 0),
        ({"code.py": "import on\nif on.LOG: import log", "on.py": "LOG = 0", "log.py": "oops"}, 0),
        ({"code.py": "from on import LOG\nif LOG: oops()", "on.py": "LOG = False"}, 0),
        ({"code.py": "import on\non.LOG = 1\nif on.LOG: oops()", "on.py": "LOG = 0"}, 1),
        ({"code.py": "from rules import go as g\ng()", "rules.py": "def go(): oops()"}, 1),
        ({"code.py": "from rules import *\ngo()", "rules.py": "def go(): oops()"}, 1),
        ({"code.py": "import kit.a\nkit.a.go()", "kit/a.py": "def go(): oops()"}, 1),
        ({"code.py": "__import__('level%d' % 1)", "level1.py": "oops"}, 1),
        ({"code.py": "import a, b\na.go()", "a.py": "def go(): 1", "b.py": "def go(): oops"}, 0),
        ({"code.py": "import b\n[].clear()", "b.py": "def clear(): oops"}, 0),
        ({"code.py": "import k.a\nif k.a.ON: oops", "k/__init__.py": "", "k/a.py": "ON = 0"}, 0),
        ({"code.py": "import b\nfor m in [b]: m.go()", "b.py": "def go(): oops"}, 1),
        ({"code.py": "b = 0\nif 1: import b\nb.go()", "b.py": "def go(): oops"}, 1),
        ({"code.py": "go = 0\nif 1: from b import go\ngo()", "b.py": "def go(): oops"}, 1),
        ({"code.py": "LOG = 0\nfrom on import *\nif LOG: oops", "on.py": "LOG = 1"}, 1),
        (RELATIVE | {"k/a.py": "from . import b\nb.go()", "k/b.py": "def go(): oops"}, 1),
        (RELATIVE | {"k/a.py": "from .b import ON\nif ON: oops", "k/b.py": "ON = 0"}, 0),
        (CHAIN | {"b.py": "def go(): oops"}, 1),
        ({"boot.py": "import rules", "rules.py": "oops"}, 1),
    ],
)
def test_across_files(gbsnake, write, fresh_build, files, status):
    for name, text in ({"code.py": "print(1)"} | files).items():
        game = write(text, name).parents[name.count("/")]
    found, printed, _ = gbsnake("build", game)
    assert found == status
    assert ("in code that never runs" in printed) == (status == 0)


@pytest.mark.parametrize(
    "setter",
    [
        "scene = title\nscene.ticks = 0",
        "for scene in [title]:\n    scene.ticks = 0",
        "def reset(scene):\n    scene.ticks = 0\nreset(title)",
        "SCENES = {'a': title}\nSCENES['a'].ticks = 0",
        "setattr(title, 'ticks', 0)",
        "def reset(self):\n    self.ticks = 0\nreset(title)",
    ],
)
def test_a_variable_may_be_set_through_another_name_of_its_module(gbsnake, write, setter):
    write("def update():\n    global ticks\n    ticks += 1", "title.py")
    assert gbsnake("check", write(f"import title\n{setter}\ntitle.update()"))[0] == 0
    assert gbsnake("check", write("import title\ntitle.update()"))[0] == 1


@pytest.mark.parametrize("name", ["gamebuino_meta.py", "lib/gamebuino_meta/__init__.py"])
def test_an_editors_stub_stays_on_the_laptop(gbsnake, write, name):
    write("import time, typing\nx: int = 1\n" + "def begin(): pass\n" * 900, name)
    status, printed, _ = gbsnake("check", write(GAME + "import time\ntime\n" + FOR_EVER).parent)
    assert status == 0
    assert printed.endswith("no problem found.\n")


@pytest.mark.parametrize(
    ("source", "start"),
    [
        (FOR_EVER + "print(1)", "5: this line is never reached, because the loop at line 3"),
        ("on = True\nwhile on:\n    waitForUpdate()\nprint(1)", "6: this line is never reached"),
        (FOR_EVER + "    for n in 'ab':\n        break\nprint(1)", "7: this line is never reached"),
        ("def a():\n while 1:\n  update()\n print(1)\na()", "6: this line is never reached"),
        ("def a():\n while 1:\n  update()\na()\nprint(1)", "7: this line is never reached"),
        ("if __name__ == '__main__':\n while 1: update()\nprint(1)", "5: this line is never"),
        ("try:\n while 1: update()\nfinally: pass\nprint(1)", "6: this line is never reached"),
        ("class A:\n def go(self):\n  while 1: update()\nA().go()\nprint(1)", "7: this line is"),
        (
            "on = True\ndef stop(): on = False\nwhile on: update(); stop()\nprint(1)",
            "6: this line is never reached, because nothing changes on, and so the loop at line 5",
        ),
        (FOR_EVER + "    continue\n    print(1)", "6: this line is never reached, because line 5"),
    ],
)
def test_a_line_that_is_never_reached(source, start):
    (warning,) = warnings(GAME + source)
    assert warning.startswith(start)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("if out: pass", "out is always true without brackets; to call it, write out()"),
        ("if not out: pass", "write out()"),
        ("while x and (x > 3 or out): break", "write out()"),
        ("x = 1 if out else 2", "write out()"),
        ("if out == True: pass", "write out()"),
        ("if x < out: pass", "write out()"),
        ("x = x > 3 or out", "write out()"),
        ("y = 2\nif out == y: pass", "write out()"),
        ("x += out", "out is a function, not a number"),
        ("if buttons.A: pass", "only a button's number; to test that button, write buttons.pres"),
        ("if buttons.pressed(buttons.UP) or buttons.B: pass", "write buttons.pressed(buttons.B)"),
        ("x = display.width // 2", "display.width is a function, not a number"),
        ("def update(): pass\nif update: pass", "write update()"),
        ("out", "out does nothing without brackets"),
        ("display.clear", "write display.clear()"),
        ("if buttons.pressed: pass", "write buttons.pressed()"),
        ("class A:\n    def is_dead(self): pass\nif A().is_dead: pass", "write A().is_dead()"),
        ("class A:\n    def clear(self): self.clear\nA().clear()", "write self.clear()"),
    ],
)
def test_a_function_without_its_brackets(source, words):
    (warning,) = warnings(GAME + "x = getCpuLoad()\ndef out(): pass\n" + source + "\n" + FOR_EVER)
    assert words in warning


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    if update(): break\nprint(1)",
        "try:\n    while True: update()\nexcept OSError:\n    pass\nprint(1)",
        "def a():\n    while True:\n        if update(): return\na()\nprint(1)",
        "def a():\n    while True: yield\na()\nupdate()",
        "SOUND = False\ndef a():\n    if not SOUND: return\n    print(1)\na()\nupdate()",
        "def a(): pass\ndef b(then=a):\n    if then: then()\nb()\nupdate()",
        "def a(): pass\nif update(): a = None\nif a: a()",
        "way = buttons.UP\nif way or buttons.UP < 4: update()",
        "try:\n    import pygame\n    print(1)\nexcept ImportError:\n    update()",
        "def a(): pass\nscene = update() or a\nif scene == a or a is not None: scene()",
        "class A:\n    @property\n    def on(self): pass\nif A().on: update()",
        "class A:\n    def on(self): pass\nb = A()\nb.on = 0\nif b.on: update()",
        "def a():\n    while True:\n        if update(): return 1\n    return 0\na()",
        "busy = 1\ndef a():\n    while busy: update()\n    print(1)\nbusy = 0\na()\nbusy = 1",
        "class A:\n def __getattr__(s, n): return 2\nclass B:\n def v(s): pass\nupdate() + A().v",
        "try:\n    getCpuLoad\nexcept NameError:\n    pass\nupdate()",
    ],
)
def test_no_false_alarm(source):
    assert findings_in(GAME + source) == []


def test_a_very_long_sum_is_no_trouble():
    assert findings_in(GAME + "a = update()\nb = " + " + ".join("a" * 1500)) == []
