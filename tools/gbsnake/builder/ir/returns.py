"""Rewrites a function's body so that it needs no `return`, and can stand in its caller."""

import ast

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.facts import unsure_locals
from host_shim.language.flow import can_break


def without_returns(body: list[ast.stmt], targets: list[str]) -> list[ast.stmt] | None:
    """Rewrite a body to leave its result in `targets`. None if a `return` is nested too deep."""
    for index, statement in enumerate(body):
        if tree.has(tree.walk(statement), ast.Return):
            ending = _ending(statement, body[index + 1 :], targets)
            if ending is None:
                return None
            return body[:index] + [tree.placed(each, tree.place_of(statement)) for each in ending]
    return body + _store(None, targets)


def _ending(first: ast.stmt, rest: list[ast.stmt], targets: list[str]) -> list[ast.stmt] | None:
    """Rewrite `first`, which has a `return`. After a guard or a search, the rest is its `else`."""
    match first:
        case ast.Return(value):
            return _store(value, targets)
        case ast.If(test, yes, no) if not rest or always_returns(yes) or always_returns(no):
            body, orelse = (without_returns(branch + rest, targets) for branch in (yes, no))
            if body is None or orelse is None:
                return None
            if not body:
                return [ast.If(ast.UnaryOp(ast.Not(), test), orelse, [])]
            return [ast.If(test, body, orelse)]
        case ast.If():
            body = _with_breaks([first, *rest, ast.Return(None)], targets)
            return None if body is None else [ast.While(ast.Constant(True), body, [])]
        case ast.For() | ast.While() if not can_break(first.body):
            body = _with_breaks(first.body, targets)
            orelse = without_returns(first.orelse + rest, targets)
            if body is None or orelse is None:
                return None
            if isinstance(first, ast.For):
                return [ast.For(first.target, first.iter, body, orelse)]
            return [ast.While(first.test, body, orelse)]
    return None


def _with_breaks(body: list[ast.stmt], targets: list[str]) -> list[ast.stmt] | None:
    """Rewrite the inside of a loop, with a `break` for each `return`."""
    new: list[ast.stmt] = []
    for statement in body:
        place = tree.place_of(statement)
        if isinstance(statement, ast.Return):
            leaving = [*_store(statement.value, targets), ast.Break()]
            return new + [tree.placed(each, place) for each in leaving]
        if tree.has(tree.walk(statement), ast.Return):
            if not isinstance(statement, ast.If):
                return None
            yes, no = _with_breaks(statement.body, targets), _with_breaks(statement.orelse, targets)
            if yes is None or no is None:
                return None
            statement = tree.placed(ast.If(statement.test, yes, no), place)
        new.append(statement)
    return new


def _store(result: ast.expr | None, targets: list[str]) -> list[ast.stmt]:
    result = result or ast.Constant(None)
    if targets:
        return [ast.Assign([ast.Name(name, ast.Store()) for name in targets], result)]
    return [] if isinstance(result, ast.Constant) else [ast.Expr(result)]


def always_returns(body: list[ast.stmt]) -> bool:
    match body[-1:]:
        case [ast.If(body=first, orelse=second)]:
            return always_returns(first) and always_returns(second)
    return tree.has(body[-1:], ast.Return)


def is_plain(function: ast.FunctionDef) -> bool:
    """Whether a function's locals can be its caller's: no *args, no inner scope, none unset."""
    if len(tree.parameters(function)) > len(function.args.args):
        return False
    return not tree.has(tree.walk(function.body), tree.SCOPES) and not unsure_locals(function)
