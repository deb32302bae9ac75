"""Works out expressions of constants, and drops the code that a constant test switches off."""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gbsnake.builder.ir import tree
from host_shim.language.constants import FOLDED
from host_shim.language.numbers import LARGEST, power

OPERATORS: dict[type, Callable[..., Any]] = {**FOLDED, ast.Pow: power}
COMPARISONS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
WITH_BLOCKS = (ast.If, ast.For, ast.While, ast.FunctionDef)
LEAVES_BLOCK = (ast.Return, ast.Raise, ast.Break, ast.Continue)


class Arithmetic(tree.Rewriter):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, WITH_BLOCKS):
            for block in (node.body, getattr(node, "orelse", [])):
                last = next((n for n, s in enumerate(block) if isinstance(s, LEAVES_BLOCK)), None)
                if last is not None and _can_go(block[last + 1 :]):
                    del block[last + 1 :]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        left, right = _integer(node.left), _integer(node.right)
        if left is not None and right is not None and type(node.op) in OPERATORS:
            with suppress(ArithmeticError, ValueError):  # which the console is left to raise
                return _written_out(OPERATORS[type(node.op)](left, right)) or node
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not):
            operand = node.operand = _as_test(node.operand)
            return ast.Constant(not operand.value) if isinstance(operand, ast.Constant) else node
        value = _integer(node.operand)
        return node if value is None else _written_out(OPERATORS[type(node.op)](value)) or node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Compare(ast.Constant(left), [sign], [ast.Constant(right)]):
                kinds = {type(left), type(right)}
                if type(sign) in COMPARISONS and (kinds <= {int, bool} or kinds == {str}):
                    return ast.Constant(COMPARISONS[type(sign)](left, right))
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        if not _can_go(node):
            return node
        values = []
        for value in node.values:
            is_decisive = _truth(value) is isinstance(node.op, ast.Or)
            if is_decisive or value is node.values[-1] or not isinstance(value, ast.Constant):
                values.append(value)
            if is_decisive:
                break
        node.values = values
        return node if values[1:] else values[0]

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        node.test = _as_test(node.test)
        if isinstance(node.test, ast.Constant) and _can_go(node):
            return node.body if node.test.value else node.orelse
        return node

    def visit_If(self, node: ast.If) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        node.test = _as_test(node.test)
        truth = _truth(node.test)
        if truth is None or not _can_go(node.orelse if truth else node.body):
            return node
        effects = [] if isinstance(node.test, ast.Constant) else [ast.Expr(node.test)]
        return [*effects, *(node.body if truth else node.orelse)]

    def visit_While(self, node: ast.While) -> ast.stmt | list[ast.stmt]:
        self.generic_visit(node)
        is_off = isinstance(node.test, ast.Constant) and not node.test.value
        return node.orelse if is_off and _can_go(node.body) else node

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | None:
        self.generic_visit(node)
        return None if isinstance(node.value, ast.Constant) else node


def _can_go(code: tree.Code) -> bool:
    """Whether dead code may be dropped. `yield` and `nonlocal` count even where they never run."""
    return not tree.has(tree.walk(code), ast.Yield | ast.YieldFrom | ast.Nonlocal)


def _truth(test: ast.expr) -> bool | None:
    """Return the truth of a test, or None if unknown. `f() and False` is false, but has to run."""
    match test:
        case ast.Constant(value):
            return bool(value)
        case ast.BoolOp(sign, [*_, last]) if _truth(last) is isinstance(sign, ast.Or):
            return _truth(last)
    return None


def _as_test(test: ast.expr) -> ast.expr:
    """Simplify an expression of which only the truth counts: there `x and True` is x."""
    match test:
        case ast.BoolOp(sign, [*rest, last]) if _is_neutral(last, sign):
            return _as_test(ast.BoolOp(sign, rest) if rest[1:] else rest[0])
        case ast.BoolOp(_, values):
            values[:] = map(_as_test, values)
    return test


def _is_neutral(value: ast.expr, sign: ast.boolop) -> bool:
    return isinstance(value, ast.Constant) and bool(value.value) is isinstance(sign, ast.And)


def _integer(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _written_out(value: Any) -> ast.Constant | None:
    """Return a node for a whole number that the compiler can read, and None for anything else."""
    return ast.Constant(value) if type(value) is int and abs(value) <= LARGEST else None
