"""Variables that are read before they are set."""

import ast
import itertools
from contextlib import suppress
from functools import partial
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gbsnake.check.findings.missing_names import missing_names
from gbsnake.check.findings.program import Program
from gbsnake.check.findings.unset_variables import unset_reads
from host_shim.language.scopes import Scopes


def problems(source):
    found = missing_names(Program(["code.py", "art.py"], {"code.py": ast.parse(source)}), "code.py")
    return [f"{node.lineno}: {reason}" for node, reason in found]


def function(body):
    return "n = 0\ndef f(a):\n" + indent(body, "    ")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("n += 10", 3),
        ("n = n + 10", 3),
        ("if n > 3:\n    n = 0", 3),
        ("while True:\n    if a:\n        n += 10", 5),
        ("for _ in a:\n    print(n)\n    n = 1", 4),
        ("if a:\n    n = 1\n    return\nprint(n)", 6),
        ("if a:\n    n = 1\nelse:\n    n -= 1", 6),
        ("print([n for _ in a])\nn = 1", 3),
        ("n, a = a, n", 3),
        ("try:\n    n += 1\nexcept OSError:\n    pass", 4),
        ("n = 1\ndel n\nprint(n)", 5),
    ],
)
def test_a_function_that_needs_global(body, line):
    (found,) = problems(function(body))
    assert found.startswith(f"{line}: n is used before it has a value")
    assert "write `global n`" in found


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def f():\n    n += 1", "set it first, as in n = 0"),
        ("def f():\n    n = 0\n    def g():\n        n += 1", "write `nonlocal n`"),
        ("def f():\n    global n\n    n = 0\ndef g():\n    n += 1", "write `global n`"),
        ("def f(a):\n    max = max(a)", "another name"),
        ("from gamebuino_meta import *\ndef f():\n    color = color.RED", "another name"),
        ("import time\ndef f():\n    time = time.monotonic()", "another name"),
        ("def f():\n    global n\n    n += 1", "near the top of the file"),
        ("def f():\n    global n\n    n = n + 1", "near the top of the file"),
        ("while True:\n    n += 1", "near the top of the file"),
        ("main()\ndef main(): pass", "1: main is used before it has a value; move"),
    ],
)
def test_the_advice_fits_the_cause(source, advice):
    (found,) = problems(source)
    assert advice in found


@pytest.mark.parametrize(
    "source",
    [
        function("global n\nn += 1"),
        function("a += 1"),
        function("if a:\n    n = 1\nif a:\n    n += 1"),
        function("for i in a:\n    if i:\n        print(n)\n    n = i"),
        function("for i in a:\n    print(i and n, n if i else 0, 0 < i < n)\n    n = i"),
        function("for i in a:\n    print([n for _ in i])\n    n = i"),
        function("g = lambda: n\nh = (n for _ in a)\nn = 1"),
        function("def g():\n    nonlocal n\n    n = 1\ng()\nn += 1"),
        function("try:\n    n += 1\nexcept NameError:\n    n = 0"),
        function("try:\n    n = 1\n    a()\nexcept OSError:\n    print(n)"),
        function("while True:\n    try:\n        break\n    finally:\n        n = 1\nprint(n)"),
        function("return\nn += 1"),
        function("if False:\n    n += 1"),
        "def f():\n    global n\n    n = 0\nf()\nn += 1",
        "from art import *\nn += 1",
        "from gamebuino_meta import *\ncolor = color.RED",
        "max = max(1, 2)",
        "n = 0\nclass A:\n    n += 1",
    ],
)
def test_what_may_run_passes(source):
    assert problems(source) == []


def compound(inner):
    block = st.lists(inner, min_size=1, max_size=3).map(lambda s: indent("\n".join(s), " "))
    shapes = st.sampled_from([
        "if coin():\n{0}\nelse:\n{1}",
        "while coin():\n{0}\nelse:\n{1}",
        "for a in range(coin() * 2):\n{0}",
        "try:\n{0}\nexcept OSError:\n{1}",
        "try:\n{0}\nfinally:\n{1}",
    ])  # fmt: skip
    return st.builds(str.format, shapes, block, block)


SIMPLE = """a = 1, b = 1, a += 1, b = a, a = b, coin() and a, b if coin() else 0, del a, break, \
continue, return, if coin(): raise OSError"""
STATEMENTS = st.recursive(st.sampled_from(SIMPLE.split(", ")), compound, max_leaves=8)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@settings(max_examples=150)
@given(st.lists(STATEMENTS, min_size=1, max_size=4))
def test_no_read_that_is_reported_ever_succeeds(statements):
    body = indent("\n".join(statements), "  ")
    source = f"def f(coin, seen):\n for _ in range(2):\n{body}\n a = b = 0"
    tree = ast.parse(source)
    reported = unset_reads(tree, Scopes(tree))

    class Watch(ast.NodeTransformer):
        def visit_Name(self, node):
            if node in reported and isinstance(node.ctx, ast.Load):
                return ast.Call(ast.Name("seen", ast.Load()), [node], [])
            return node

        def visit_AugAssign(self, node):
            is_reported = node.target in reported
            return [node, *ast.parse("seen(0)").body] if is_reported else node

    space, succeeded = {}, []
    exec(compile(ast.fix_missing_locations(Watch().visit(tree)), "", "exec"), space)
    for throws in itertools.product((0, 1), repeat=6):
        with suppress(NameError, OSError):
            space["f"](partial(next, iter(throws), 0), succeeded.append)
    assert not succeeded, source
