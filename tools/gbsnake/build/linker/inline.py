"""Moves each function that has one caller into that caller.

A function costs the console some 50 bytes of heap and 84 µs a call. With this pass, the source
can have as many small, named functions as reads best.
"""

import ast
import copy
from collections import Counter
from typing import Any

from gbsnake.build.linker.merge import LOCAL, bound_names
from gbsnake.build.linker.shorten import rename

Inlined = dict[ast.FunctionDef, list[ast.FunctionDef]]


def inline_single_calls(tree: ast.Module, kept: set[str]) -> Inlined:
    """Returns, for each function, itself and those that are now part of it."""
    nodes = list(ast.walk(tree))
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    definitions = Counter(node.name for node in functions)
    candidates = {
        node.name: node
        for node in functions
        if node in tree.body
        and uses[node.name] == definitions[node.name] == 1
        and node.name not in kept
        and not node.args.defaults
        and _returns_only_at_its_ends(node.body)
    }
    inlined: Inlined = {}
    for function in functions:
        _Inliner(function, candidates, inlined).run()
    gone = {part for parts in inlined.values() for part in parts[1:]}
    tree.body = [node for node in tree.body if node not in gone]
    return inlined


class _Inliner(ast.NodeTransformer):
    """Numbers one function's locals, then inlines the calls in it."""

    def __init__(
        self, function: ast.FunctionDef, candidates: dict[str, ast.FunctionDef], inlined: Inlined
    ) -> None:
        self.function, self.candidates, self.inlined = function, candidates, inlined
        self.own_locals = len(_locals(function))

    def run(self) -> None:
        if self.function not in self.inlined:
            self.inlined[self.function] = [self.function]
            rename(self.function, _numbered(_locals(self.function), 0))
            self.generic_visit(self.function)

    def visit_Expr(self, node: ast.Expr | ast.Assign) -> ast.AST | list[ast.stmt]:
        call = node.value
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            return node
        callee = self.candidates.get(call.func.id)
        targets = node.targets if isinstance(node, ast.Assign) else []
        if (
            callee is None
            or _reaches(callee, self.function, self.candidates)
            or len(call.args) != len(callee.args.args)
            or any(isinstance(argument, ast.Starred) for argument in call.args)
            or not all(isinstance(target, ast.Name) for target in targets)
        ):
            return node
        _Inliner(callee, self.candidates, self.inlined).run()
        self.inlined[self.function] += self.inlined[callee]
        return self.expand(callee, call.args, targets) or [ast.Pass()]

    visit_Assign = visit_Expr

    def expand(
        self, callee: ast.FunctionDef, arguments: list[ast.expr], targets: list[ast.expr]
    ) -> list[ast.stmt]:
        changed = bound_names(callee.body)
        given = {p.arg: value for p, value in zip(callee.args.args, arguments, strict=True)}
        # A local of the caller cannot change during the call, so it needs no copy.
        shared = {
            name: value.id
            for name, value in given.items()
            if isinstance(value, ast.Name) and value.id.startswith(LOCAL) and name not in changed
        }
        # Calls follow one another, so all of them use the same slots, after the caller's own.
        slots = _numbered([n for n in _locals(callee) if n not in shared], self.own_locals)
        rename(callee, slots | shared)
        copies: list[ast.stmt] = [
            ast.Assign([ast.Name(slots[name], ast.Store())], value)
            for name, value in given.items()
            if name not in shared
        ]
        return copies + _without_returns(callee.body, targets)


def _reaches(
    start: ast.FunctionDef, goal: ast.FunctionDef, candidates: dict[str, ast.FunctionDef]
) -> bool:
    """Whether inlining `start` would bring `goal` along: that is recursion."""
    pending = [start]
    for function in pending:
        called = (candidates.get(n.id) for n in ast.walk(function) if isinstance(n, ast.Name))
        pending += [callee for callee in called if callee and callee not in pending]
    return goal in pending


def _locals(function: ast.FunctionDef) -> list[str]:
    names = [parameter.arg for parameter in function.args.args] + bound_names(function.body)
    return [name for name in dict.fromkeys(names) if name.startswith(LOCAL)]


def _numbered(names: list[str], first: int) -> dict[str, str]:
    return {name: f"{LOCAL}{number}" for number, name in enumerate(names, first)}


def _has(statement: ast.stmt, kind: Any) -> bool:
    return any(isinstance(node, kind) for node in ast.walk(statement))


def _returns_only_at_its_ends(body: list[ast.stmt]) -> bool:
    """True if each `return` ends the body, or ends an `if` without an `else` in it."""
    for statement in body:
        if _has(statement, ast.Yield | ast.YieldFrom):
            return False
        if _has(statement, ast.Return) and not isinstance(statement, ast.Return):
            match statement:
                case ast.If(body=[*_, ast.Return()], orelse=[]):
                    if not _returns_only_at_its_ends(statement.body):
                        return False
                case _:
                    return False
    return True


def _without_returns(body: list[ast.stmt], targets: list[ast.expr]) -> list[ast.stmt]:
    """The same body, leaving its result in `targets`; what follows a guard becomes its `else`."""
    result: ast.expr = ast.Constant(None)
    for index, statement in enumerate(body):
        if isinstance(statement, ast.Return):
            body, result = body[:index], statement.value or result
            break
        if isinstance(statement, ast.If) and _has(statement, ast.Return):
            statement.body = _without_returns(statement.body, targets) or [ast.Pass()]
            statement.orelse = _without_returns(body[index + 1 :], targets)
            return body[: index + 1]
    if targets:
        return [*body, ast.Assign(copy.deepcopy(targets), result)]
    return body if isinstance(result, ast.Constant) else [*body, ast.Expr(result)]
