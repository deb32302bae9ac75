"""Computes at build time the tables that a program computes from its constants."""

import ast
from typing import Any

from gbsnake.builder.constants import evaluator
from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.effects import OF_INSTANCES, is_literal
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.modules import in_import_order
from gbsnake.builder.ir.tree import Modules
from gbsnake.builder.ir.unparse import to_text
from host_shim.language.numbers import LARGEST

ALWAYS_WORTH_BYTES = 16  # a table of this size replaces even the shortest code


class Tables:
    def __init__(self, modules: Modules, facts: Facts) -> None:
        self._modules = [modules[name] for name in in_import_order(modules)]
        self._minds_identity = any(map(_compares_objects, facts.nodes))
        self._results: dict[tuple[str, str], ast.expr | None] = {}

    def compute(self, facts: Facts) -> bool:
        """Write out the value of each top-level assignment that allows it. Says whether any did."""
        has_changed = False
        for node in (each for module in self._modules for each in module.body):
            if isinstance(node, ast.Assign) and not is_literal(node.value):
                is_unpacked = isinstance(node.targets[0], ast.Tuple) and not node.targets[1:]
                value = tree.call("tuple", node.value) if is_unpacked else node.value
                if table := self._table(value, node, facts):
                    node.value, has_changed = table, True
        return has_changed

    def _table(self, expression: ast.expr, statement: ast.Assign, facts: Facts) -> ast.expr | None:
        """Return a value as a literal, if it is certain and takes no more room than its code."""
        if isinstance(expression, ast.Name | ast.List | ast.ListComp | ast.Lambda):
            return None
        if (needed := _definitions(expression, facts)) is None:
            return None
        code = [*map(tree.copy_of, [*needed, tree.assign("result", expression)])]
        names = dict.fromkeys(name for each in code for name in tree.names(tree.walk(each)))
        long_names = (name for name in names if not naming.is_builtin(name))
        tree.rename(code, {name: f"v{number}" for number, name in enumerate(long_names)})
        room = max(ALWAYS_WORTH_BYTES, costs.code_bytes(code) + costs.text_bytes(code))
        # Many tables share their definitions, which are then compiled only once.
        texts = to_text(evaluator.guarded(code[:-1])), to_text(evaluator.guarded(code[-1:]))
        if texts not in self._results:
            table = _run(texts, statement)
            is_worth_it = table and costs.code_bytes(table) + costs.text_bytes(table) <= room
            self._results[texts] = table if is_worth_it else None
        table = self._results[texts]
        if table and self._minds_identity and _objects(table) & _objects(needed):
            return None  # it would hold copies, and `is` could tell
        return table and tree.copy_of(table)


def _compares_objects(node: ast.AST) -> bool:
    """Whether a node is an `is`, other than with None, True, False or a builtin."""
    if not isinstance(node, ast.Compare) or not tree.has(node.ops, ast.Is | ast.IsNot):
        return False
    if OF_INSTANCES in vars(node):
        return False
    other = node.comparators[0]
    is_plain = isinstance(other, ast.Constant) or naming.is_builtin(tree.name_in(other) or "")
    return bool(node.ops[1:]) or not is_plain


def _objects(code: tree.Code) -> set[str]:
    """Return a dump of each tuple and each long text in this code."""
    nodes = tree.walk(code)
    return {ast.dump(n) for n in nodes if isinstance(n, ast.Tuple) or tree.is_on_heap(n)}


def _definitions(expression: ast.expr, facts: Facts) -> list[ast.stmt] | None:
    """List all that an expression depends on, or return None if any of it may change or act."""
    needed: dict[str, ast.stmt] = {}
    pending: list[ast.AST] = [expression]
    for code in pending:
        nodes = tree.walk(code)
        sets_a_global = any(map(naming.is_global, tree.bound(nodes[1:])))
        if sets_a_global or not all(map(evaluator.is_allowed, nodes)):
            return None
        for name in tree.read(nodes):
            if naming.is_local(name) or name in evaluator.BUILTINS or name in needed:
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


def _run(texts: tuple[str, str], statement: ast.Assign) -> ast.expr | None:
    """Run a table's code. A failed `assert` stops the build; the console raises any other error."""
    try:
        return _literal(evaluator.result_of(*texts))
    except AssertionError as error:
        names = ", ".join(map(naming.spelling, tree.bound(tree.walk(statement.targets))))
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
