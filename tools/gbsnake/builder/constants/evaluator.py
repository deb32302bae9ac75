"""Runs code at build time, in a part of Python where the simulator and the console cannot differ.

That is whole numbers, ASCII text and sequences, with no outside effect, and not for long.
"""

import ast
import itertools
import operator
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gbsnake.builder.ir import tree
from gbsnake.console_names import modules
from host_shim.language.numbers import fit
from host_shim.simulator.drive import Drive
from host_shim.simulator.python.interpreter import Interpreter

BUILTINS = {
    "AssertionError", "ValueError", "abs", "all", "any", "bool", "bytearray", "bytes", "chr",
    "divmod", "enumerate", "int", "len", "list", "max", "min", "ord", "range", "str", "sum",
    "tuple", "zip",
}  # fmt: skip
METHODS = {
    "append", "count", "endswith", "extend", "find", "index", "insert", "join", "lower", "lstrip",
    "pop", "replace", "rfind", "rstrip", "split", "startswith", "strip", "upper",
}  # fmt: skip
UNSURE = (
    ast.Div, ast.Dict, ast.Set, ast.DictComp, ast.SetComp, ast.Is, ast.IsNot, ast.Try, ast.With,
    ast.Import, ast.ImportFrom, ast.ClassDef, ast.Nonlocal, ast.keyword,
)  # fmt: skip
MOST_TURNS = 50_000  # of all its loops and calls together: several seconds on the console
MOST_SECONDS = 2  # for what is slow within a turn; otherwise the turns run out long before


class Unsure(Exception):
    """The console has to work this out itself."""


def is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value=value):
            return not isinstance(value, float) and (not isinstance(value, str) or value.isascii())
        case ast.Attribute(attr=name):
            return name in METHODS
        case ast.Slice(step=ast.expr() as step):
            return isinstance(step, ast.Constant) and type(step.value) is int
        case ast.BinOp(op=ast.Pow(), right=right) | ast.AugAssign(op=ast.Pow(), value=right):
            return isinstance(right, ast.Constant) and type(right.value) is int and right.value >= 0
    return not tree.has([node, getattr(node, "op", node), *getattr(node, "ops", ())], UNSURE)


def guarded(code: list[ast.stmt]) -> ast.Module:
    """Make a module of this code that gives up on comparisons that the console does differently."""
    for node in tree.walk(code):
        if isinstance(node, ast.Compare):
            node.left = tree.call("comparable", node.left)
            if not tree.has(node.ops, ast.In | ast.NotIn):
                node.comparators = [tree.call("comparable", each) for each in node.comparators]
    return ast.Module(code, [])


def result_of(*texts: str) -> Any:
    """Run the texts, and return their variable `result`. Raises Unsure, or their own error."""
    turns, deadline = itertools.count(), time.thread_time() + MOST_SECONDS

    def loop_turn() -> bool:
        if next(turns) > MOST_TURNS or time.thread_time() > deadline:
            raise Unsure
        return True

    interpreter = Interpreter(Drive(Path(), {}), modules(), loop_turn, {})
    vars(interpreter.builtins).update(
        abs=lambda number: fit(abs(number)),
        comparable=_comparable,
        max=lambda *given: max(_candidates(given)),
        min=lambda *given: min(_candidates(given)),
        range=_range,
        str=_only_for((int, bool, str), str),
        __Mod__=_only_for((int, bool), operator.mod),
        __iMod__=_only_for((int, bool), operator.mod),
    )
    for text in texts:
        interpreter.run(text.encode(), "table")
    return vars(interpreter.main)["result"]


def _comparable(value: Any) -> Any:
    if isinstance(value, range | bytearray):
        raise Unsure
    for item in value if isinstance(value, tuple | list) else ():
        _comparable(item)
    return value


def _candidates(given: tuple[Any, ...]) -> list[Any]:
    return list(map(_comparable, given if given[1:] else given[0]))


def _range(*bounds: int) -> range:
    if len(numbers := range(*bounds)) > MOST_TURNS:
        raise Unsure
    return numbers


def _only_for(kinds: tuple[type, ...], function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that it gives up unless its first argument is of one of these kinds."""

    def call(first: Any, *others: Any) -> Any:
        if type(first) not in kinds:
            raise Unsure
        return function(first, *others)

    return call
