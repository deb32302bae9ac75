"""What `check` says of one source file."""

import ast

import pytest

from gbsnake.check.findings.accents import garbled_text
from gbsnake.check.findings.gather import remarks_on
from gbsnake.check.findings.missing_names import missing_names
from gbsnake.check.findings.program import Gravity, Program
from host_shim.language import syntax
from support import IMPORTS, ROOT

OTHERS = {
    "art.py": "class Label: pass\nWIDTH = 8\nshown = 0",
    "kit/__init__.py": "",
    "kit/tools.py": "def hammer(): pass",
    "kit/draw/leds.py": "",
    "lib/easing.py": "",
}
TREES = {name: ast.parse(source) for name, source in OTHERS.items()}
FILES = ["code.py", "fast.mpy", *OTHERS]


def problems(source, name="code.py"):
    with syntax.room_to_recurse():
        program = Program(FILES, TREES | {name: syntax.parse(source, name)})
        remarks, _ = remarks_on(program, [name], every_function=True)
    return [f"{r.line}: {r.message}" for r in set(remarks) if r.gravity is Gravity.ERROR]


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("score = 0\nprint(scroe)", "2: scroe is not defined; did you mean score?"),
        ("x = true", "1: true is not defined; write True"),
        ("display.clear()", "write `from gamebuino_meta import display` at the top"),
        ("random.seed(1)", "write `import random` at the top"),
        ("board.A0", "write `import board` at the top"),
        ("lights.clear()", "write `from gamebuino_meta import lights` at the top"),
        ("sleep(1)", "write `from time import sleep` at the top"),
        ("fillRect(0, 0, 1, 1)", "did you mean display.fillRect?"),
        ("art.Label()", "write `import art` at the top"),
        ("fast.go()", "write `import fast` at the top"),
        ("easing.go()", "write `import easing` at the top"),
        ("kit.tools.hammer()", "write `import kit` at the top"),
        ("led = 1\nleds.flash()", "write `from kit.draw import leds` at the top"),
        ("hammer()", "write `from kit.tools import hammer` at the top"),
        ("print(WIDTH)", "write `from art import WIDTH` at the top"),
        ("print(shown)", "write art.shown, with `import art` at the top"),
        ("nowhere.go()", "import it at the top, or give it a value first"),
        (IMPORTS + "print(lives)", "2: lives is not defined; give it a value first"),
        ("def f():\n    a = 1\ndef g():\n    return a", "4: a is not defined"),
        ("def f():\n    global a\n    return a", "3: a is not defined"),
        ("class A:\n    size = 1\n    def f(self):\n        return size", "4: size is not defined"),
        ("[a for a in 'x']\nprint(a)", "2: a is not defined"),
        ("def f(a=nothing): pass", "1: nothing is not defined"),
        ("try:\n    nothing()\nexcept OSError:\n    pass", "2: nothing is not defined"),
        ("def f():\n    return _A\n_A = const(1)", "2: _A is used above its const()"),
        ("A = const(1)\nA += 1", "2: A is a const"),
        ("A = const(1 / 2)", "1: const() takes only whole numbers"),
        ("import ramdom", "no module ramdom; did you mean random?"),
        ("'a'.capitalize()", "no attribute 'capitalize' on the console; write text[:1].upper()"),
        ("n = 'a'\ndef f():\n    global n\n    n += 'b'\nn.title()", "5: 'str' object has no"),
        ("str(5).zfill(3)", '"%03d" % number'),
        ("('%d' % 5).strip().center(3)", "no attribute 'center'"),
        ("cells = bytearray(3)\ncells.pop()", "2: 'bytearray' object has no attribute 'pop'"),
        ("rows = [0] * 3\nrows.push(1)", "it has only append, clear"),
        ("'ab'[::-1]", "a slice of str takes no step"),
        ("a = [1, 2]\na[::2] = [0]", "2: a slice of list takes no step"),
        ("'a,b'.split(sep=',')", "leave out `sep=`"),
        ("'a'.startswith(('a', 'b'))", "takes no tuple"),
        ("bytearray(1).extend([1])", "extend() takes only bytes"),
        ("int('1', base=2)", "leave out `base=`"),
        ("next(iter([]), 0)", "next() takes at most one value"),
        ("0 in bytearray(1)", "`in` cannot look for a number"),
    ],
)
def test_a_fault_is_named_with_what_to_write(source, problem):
    (found,) = problems(source)
    assert problem in found


@pytest.mark.parametrize(
    "source",
    [
        "from art import *\nprint(anything)\nx = 'a'\nx.title()",
        "print(__debug__)",
        "from random import *\nprint(randrange(3))",
        "def f():\n    global a\n    a = 1\ndef g():\n    return a",
        "class A:\n    a = 1\n    b = a\n    c = [x for x in range(a)]\n    def f(s, d=a): pass",
        "a = 1\nclass A:\n    a = a",
        "try:\n    unicode\nexcept NameError:\n    pass",
        "try:\n    'a'.title(), nothing\nexcept Exception as error:\n    print(error)",
        "try:\n    import typing\nexcept ImportError:\n    pass\nelse:\n    frozenset()",
        "def f(a: Nowhere, *b: Nor, c=1, **d) -> Here:\n    return a, b, c, d, f",
        "class A:\n    _SIZE = const(3)\n    def f(self):\n        return _SIZE",
        "_DEBUG = const(0)\nif _DEBUG:\n    import pdb",
        "def f():\n    a = 'x'\n    def g():\n        nonlocal a\n        a = f\n    a.title()",
        "import kit.tools, art as a\nkit.tools.f(a, __name__, lambda b: b)",
        "with open('a') as (a, b):\n    for c, *d in a:\n        print(b, c, d)",
        "globals()['a'] = 1\nprint(a)",
        "import builtins\nbuiltins.a = 1\nprint(a)",
        "a = 'x'\ndef f(a):\n    return a.title()",
        "import art\na = 'x'\nb = a\na = art.Label(b)\na.title(), b.title()",
        "import art\na = ''\nfor i in 'ab':\n    b = a\n    a = b\n    a = art.A\nb.title()",
        "def str(a): pass\nstr(1).title()\ndef next(a, b): pass\nnext(1, b=2)",
        IMPORTS + "[color.red for color in []]",
        "a = ''\nif hasattr(a, 'title'):\n    a.title()",
        "[1, 2][::-1], range(4)[::2], 'ab'[::1], b'a' in bytearray(1), [].extend([1])",
        "[].sort(key=len), '{a}'.format(a=1), {}.update(a=1), max([], default=1)",
        pytest.param("a = 1\nb = " + " + ".join("a" * 600), id="a long sum"),
    ],
)
def test_what_may_well_run_passes(source):
    assert problems(source) == []


def test_a_global_may_be_set_from_another_file():
    code = ast.parse("import art\nart.speed = 1\nship.lives = 2")
    program = Program(FILES, {"code.py": code, "art.py": ast.parse("speed += 1\nprint(lives)")})
    assert [node.lineno for node, _ in missing_names(program, "art.py")] == [2]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("x = 1\nbreakpoint()", [2]),
        ("from art import *\ndef f():\n    if f:\n        breakpoint()", [4]),
        ("try:\n    breakpoint()\nexcept:\n    pass", [2]),
        ("import pdb\npdb.set_trace()", [1, 2]),
        ("import ipdb as d\nfrom pdb import set_trace\nd.set_trace()\nset_trace()", [1, 2]),
        ("# breakpoint()\nprint('breakpoint()')", []),
        ("def breakpoint(): pass\nbreakpoint()", []),
        ("import art\nart.set_trace(), art.breakpoint()", []),
        ("_DEBUG = const(0)\nif _DEBUG:\n    breakpoint()", []),
        ("try:\n    breakpoint()\nexcept NameError:\n    pass", []),
        ("import builtins\nif hasattr(builtins, 'breakpoint'):\n    breakpoint()", []),
    ],
)
def test_a_stop_for_the_debugger_is_found_unless_it_is_kept_from_the_console(source, lines):
    assert sorted(int(each.partition(":")[0]) for each in problems(source)) == lines


def test_a_package_sees_the_modules_that_were_imported_from_it():
    assert problems("from .tools import f\nprint(tools)", "kit/__init__.py") == []


def test_programs_that_ran_on_the_firmware_pass():
    for path in (ROOT / "tests/conformance").glob("*.py"):
        if path.stem not in ("numbers", "refusals"):  # these try what the firmware lacks
            assert problems(path.read_text(encoding="utf-8")) == [], path


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("score += ", "a value is missing at the end, as in score += 1"),
        ("a = 1 +  # more", "something is missing after +"),
        ("if a\n    pass", "a colon is missing"),
        ("if a = 1:\n    pass", "to compare, write =="),
        ("if a:\npass", "four spaces to the right"),
        ("a = 1\n  b = 2", "too far to the right"),
        ("if a:\n    pass\nelse if b:\n    pass", "write elif"),
        ("else:\n    pass", "this else has no if"),
        ("print('a)", "no closing quote"),
        ("print((1)\nb = 2", "the ( on this line is never closed"),
        ("print(“a”)", "“ is a curly quote"),
        ("lives--", "write lives -= 1"),
        ("a = b && c", "write and"),
        ("a = '&&' b", "Python cannot read this line"),
    ],
)
def test_a_typing_mistake_is_told_in_plain_words(source, words):
    with pytest.raises(SyntaxError) as caught:
        syntax.parse(source, "code.py")
    assert words in caught.value.msg


def test_newer_syntax_comes_with_what_to_write():
    ((line, reason),) = syntax.refusals(ast.parse("\nf'{1}'"))
    assert line == 2
    assert '"score %d" % score' in reason


def test_accents_are_a_warning_only_where_they_may_reach_the_screen():
    source = '"""Été."""\nprint("é" + "à")\ndisplay.print("Gagné")\nWORDS = ["a", "♥"]  # é'
    assert garbled_text(ast.parse(source)) == [
        (3, "the screen cannot show é, and draws other signs in its place; write e"),
        (4, "the screen cannot show ♥, and draws other signs in its place; "
            "use plain letters, or draw it as a bitmap"),
    ]  # fmt: skip
