"""A linked program does what its source does, or is refused."""

import textwrap

import pytest

from gbsnake.build.linker import link
from gbsnake.errors import Failure


def linked(main, other=""):
    sources = {"p/__init__.py": textwrap.dedent(main), "p/other.py": textwrap.dedent(other)}
    return link(sources, "p")


def result_of(text):
    namespace = {}
    exec(text, namespace)
    return namespace["main"]()


def test_modules_keep_their_own_globals_and_constants_are_folded():
    program = linked(
        """
        from p import other
        from p.other import STEP, bump
        count = 100
        def main():
            "Gone."
            bump()
            bump()
            other.count += 1
            return count, other.count, STEP**2, other.TABLE
        """,
        """
        BASE = 4
        STEP = 1 - BASE
        TABLE = bytes((BASE, BASE + 1))
        count = 0
        def bump() -> None:
            global count
            count += STEP
        """,
    )
    assert result_of(program.text) == (100, -5, 9, b"\4\5")
    assert not any(word in program.text for word in ("Gone", "STEP", "count", "bump", "None"))


SAME_AFTER_INLINING = {
    "a guard": "def f(x):\n if x: return 1\n x = 5\n return x\ndef main():\n x = 0\n y = f(x)\n return x, y",
    "no result": "def f(x):\n if x: return\n x = 2\ndef main():\n y = 3\n y = f(0)\n return y",
    "an unused result": "L = []\ndef f():\n return L.append(1)\ndef main():\n f()\n return L",
    "a global argument": "g = 1\ndef f(x):\n global g\n g = 2\n return x\ndef main():\n y = f(g)\n return y, g",
    "swapped arguments": "def f(a, b):\n a -= b\n return a\ndef main():\n a, b = 1, 5\n b = f(b, a)\n return a, b",
    "the result's variable": "def f(x):\n t = x + 1\n return x * t\ndef main():\n x = 3\n x = f(x)\n return x",
    "three deep": "def h(x):\n t = x * 2\n return t\ndef f(x):\n t = x + 1\n u = h(t)\n return t + u\ndef main():\n t = 1\n u = f(t)\n return t, u",
    "one after another": "def f():\n t = 1\n return t\ndef h(x):\n t = 2\n return t + x\ndef main():\n a = f()\n b = h(a)\n return a, b",
    "a return in a loop": "def f():\n for i in range(5):\n  if i == 2: return i\ndef main():\n y = f()\n return y",
    "a return under else": "def f(x):\n if x: x = 1\n else: return 7\n return x\ndef main():\n y = f(0)\n return y",
    "recursion": "def f(n):\n if n: f(n - 1)\ndef main():\n return 1",
    "a generator": "def f():\n yield 1\ndef main():\n y = f()\n return list(y)",
    "a default": "def f(x=4):\n return x\ndef main():\n y = f()\n return y",
    "a local like a builtin": "def f():\n return len('ab')\ndef main():\n len = 5\n y = f()\n return len, y",
    "an empty body": "def f():\n 'Nothing.'\ndef main():\n if 1:\n  f()\n return 1",
    "a handler": "def f():\n try: 1 / 0\n except Exception as e: t = str(e)\n return t\ndef main():\n e = 1\n y = f()\n return e, y",
    "a class": "def h(x):\n return x + 1\nclass C:\n def __init__(self, v):\n  t = h(v)\n  self.v = t\n def h(self):\n  return self.v\ndef main():\n return C(1).h()",
    "a local import": "def f():\n from math import floor\n return floor(1.5)\ndef main():\n floor = 7\n y = f()\n return floor, y",
}  # fmt: skip


@pytest.mark.parametrize("source", SAME_AFTER_INLINING.values(), ids=SAME_AFTER_INLINING)
def test_the_result_is_the_same(source):
    assert result_of(linked(source).text) == result_of(source)


def test_a_function_with_one_caller_goes_and_its_lines_are_remembered():
    program = linked("def f(x):\n y = x\n return 1 // y\ndef main():\n z = f(0)\n return z")
    assert [place.function for place in program.functions["main"]] == ["main", "f"]
    line = next(n for n, text in enumerate(program.text.splitlines(), 1) if "//" in text)
    assert (program.lines[line].line, program.lines[line].function) == (3, "f")


def test_there_are_names_for_any_number_of_globals():
    source = "".join(f"v{n} = {n}\n" for n in range(400))
    source += f"def main():\n return [{', '.join(f'v{n}' for n in range(400))}]"
    assert result_of(linked(source).text) == list(range(400))


@pytest.mark.parametrize(
    ("main", "reason"),
    [
        ("from p.other import count", "count can change"),
        ("from p.other import nothing", "p.other has no nothing"),
        ("from p import other\nx = other", "is a module"),
        ("from p import other\ndef f():\n other.LIMIT = 2", "is a constant"),
        ("from p.other import *", "import each name"),
        ("import p.other", "write `from"),
        ("if 1:\n import os", "import at the top"),
        ("A = 1\nA = 2", "set twice"),
        ("def f():\n global late\n late = 1", "first value"),
        ("def f():\n def g(): pass", "nested"),
        ("def f(x): pass\nf(x=1)", "by position"),
        ("f = lambda: 1", "Lambda is not supported"),
        ("x = globals()", "renamed"),
        ("T = ((1, 2), (3, 4))", "nested table"),
        ("class C:\n x = 1", "only methods"),
        ("def (", "invalid syntax"),
    ],
)
def test_what_would_change_is_refused_with_its_place(main, reason):
    with pytest.raises(Failure, match=rf"p/__init__.py:\d: .*{reason}"):
        linked(main, "count = 0\nLIMIT = 1")


def test_modules_that_import_each_other_are_refused():
    with pytest.raises(Failure, match="import each other"):
        linked("from p import other\ndef main(): pass", "from p import main")
