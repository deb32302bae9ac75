"""Computes at build time the tables that a program computes from its constants."""

import ast
import copy
from typing import Any

from gbsnake.builder.constants import evaluator
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.tree import Modules
from gbsnake.builder.ir.unparse import to_text
from host_shim.language.numbers import LARGEST

ALWAYS_WORTH_BYTES = 16
OF_INSTANCES = "of_instances"  # on an `is` of which one side is known to be no tuple or text


def is_literal(node: ast.expr) -> bool:
    """Whether it is written out, and nothing can change it."""
    if isinstance(node, ast.Tuple):
        return all(map(is_literal, node.elts))
    return isinstance(node, ast.Constant)


class Tables:
    def __init__(self, modules: Modules) -> None:
        self._minds_identity = any(map(_compares_objects, tree.walk(modules.values())))
        self._results: dict[str, ast.expr | None] = {}

    def compute(self, expression: ast.expr, statement: ast.Assign, facts: Facts) -> ast.expr | None:
        """Its value as a literal, if that is certain and takes no more room than the code does."""
        if isinstance(expression, ast.Name | ast.List | ast.ListComp | ast.Lambda):
            return None
        if (needed := _definitions(expression, facts)) is None:
            return None
        code = copy.deepcopy([*needed, tree.assign("result", expression)])
        long_names = sorted(
            {name for name in tree.names(tree.walk(code)) if not tree.is_builtin(name)}
        )
        tree.rename(code, {name: f"v{number}" for number, name in enumerate(long_names)})
        room = max(ALWAYS_WORTH_BYTES, sum(map(_size, code)))
        text = to_text(evaluator.guarded(code))
        if text not in self._results:
            table = _run(text, statement)
            is_worth_it = table and _size(table) <= room
            self._results[text] = table if is_worth_it else None
        table = self._results[text]
        if table and self._minds_identity and _objects(table) & _objects(needed):
            return None  # it would hold copies, and `is` could tell
        return copy.deepcopy(table)


def _compares_objects(node: ast.AST) -> bool:
    """Whether it is an `is`, other than with None, True, False or a builtin."""
    if not isinstance(node, ast.Compare) or not tree.has(node.ops, ast.Is | ast.IsNot):
        return False
    if OF_INSTANCES in vars(node):
        return False
    other = node.comparators[0]
    is_plain = isinstance(other, ast.Constant) or tree.is_builtin(tree.name_in(other) or "")
    return bool(node.ops[1:]) or not is_plain


def _objects(code: tree.Code) -> set[str]:
    """The tuples and long strings in it, written out."""
    nodes = tree.walk(code)
    return {ast.dump(n) for n in nodes if isinstance(n, ast.Tuple) or tree.is_on_heap(n)}


def _definitions(expression: ast.expr, facts: Facts) -> list[ast.stmt] | None:
    """All that it depends on; None if any of that might change, or have an effect."""
    needed: dict[str, ast.stmt] = {}
    pending: list[ast.AST] = [expression]
    for code in pending:
        nodes = list(tree.walk(code))
        if not all(map(evaluator.is_allowed, nodes)) or any(
            map(tree.is_global, tree.bound(nodes[1:]))
        ):
            return None
        for name in tree.read(nodes):
            if tree.is_local(name) or name in evaluator.BUILTINS or name in needed:
                continue
            if not facts.is_fixed(name):
                return None
            site, value = facts.bindings[name][0], facts.value(name)
            if isinstance(site, ast.FunctionDef) and all(map(is_literal, tree.heading(site))):
                needed[name] = site
                pending.append(site)
            elif value and is_literal(value):
                needed[name] = tree.assign(name, value)
                pending.append(value)
            else:
                return None
    return list(needed.values())


def _run(text: str, statement: ast.Assign) -> ast.expr | None:
    """A failed `assert` stops the build. Any other error is left for the console to raise."""
    try:
        return _literal(evaluator.result_of(text))
    except AssertionError as error:
        names = ", ".join(map(tree.spelling, tree.bound(tree.walk(statement.targets))))
        tree.refuse(statement, f"{names}: {str(error) or 'an assert fails'}")
    except Exception:
        return None


def _literal(value: Any) -> ast.expr:
    if type(value) is tuple:
        return ast.Tuple(list(map(_literal, value)), ast.Load())
    if value is None or type(value) in (bool, bytes) or (type(value) is str and value.isascii()):
        return ast.Constant(value)
    if type(value) is int and abs(value) <= LARGEST:
        return ast.Constant(value)
    raise TypeError("the program could change this value, so it has to make its own")


def _size(code: ast.AST) -> int:
    """Roughly how many bytes of .mpy it takes."""
    nodes = [node for node in tree.walk(code) if isinstance(node, ast.expr | ast.stmt)]
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return 2 * len(nodes) + sum(len(value) for value in values if isinstance(value, str | bytes))
