"""Tells which branches of the code can be taken, from the variables that never change."""

import ast
import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from gbsnake.check.findings.program import MAIN, Program
from host_shim.language.constants import FOLDED
from host_shim.language.numbers import fit
from host_shim.language.scopes import heading

COMPARISONS: dict[type, Callable[[Any, Any], object]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Is: operator.eq, ast.IsNot: operator.ne,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items, ast.NotIn: lambda item, items: item not in items,
}  # fmt: skip
JUMPS = (ast.Break, ast.Continue, ast.Raise, ast.Return)
LEAVES = (ast.Return, ast.Yield, ast.YieldFrom)  # with which a function gets back to its caller
UNKNOWN = object()


class Branches:
    """Says which parts of a statement can run, given the variables that never change."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._truths: dict[ast.AST, bool | None] = {}
        self._values: dict[ast.AST, object] = {}
        self._is_endless: dict[ast.AST, bool] = {}

    def parts(self, node: ast.AST) -> list[ast.AST]:
        """List the parts that can run when this node does. A function's body is not among them."""
        match node:
            case ast.FunctionDef():
                return [*heading(node)]
            case ast.If(test) | ast.IfExp(test) | ast.While(test) if self.truth(test) is not None:
                taken = node.body if self.truth(test) else node.orelse
                return [test, *(self.reached(taken) if isinstance(taken, list) else [taken])]
            case ast.BoolOp(sign, values):
                truths, deciding = [*map(self.truth, values)], type(sign) is ast.Or
                return [*values[: truths.index(deciding) + 1 if deciding in truths else None]]
            case ast.Name() | ast.Constant():
                return []
            case ast.expr():
                return list(ast.iter_child_nodes(node))
        skipped = {each for block in blocks_in(node) for each in block[len(self.reached(block)) :]}
        return [part for part in ast.iter_child_nodes(node) if part not in skipped]

    def reached(self, block: list[ast.stmt]) -> list[ast.stmt]:
        """Return a block's statements, up to the first that the code never gets past."""
        ends = (number for number, each in enumerate(block[:-1]) if self._ends_its_block(each))
        return block[: next(ends, len(block)) + 1]

    def truth(self, test: ast.AST) -> bool | None:
        """Return what a condition always is, or None if it can change."""
        if test not in self._truths:
            self._truths[test] = None  # for a variable that is set from itself
            self._truths[test] = self._truth(test)
        return self._truths[test]

    def _truth(self, test: ast.AST) -> bool | None:
        match self._program.meaning(test):
            case ast.UnaryOp(ast.Not(), operand):
                return None if (known := self.truth(operand)) is None else not known
            case ast.BoolOp(sign, values):
                truths, deciding = [*map(self.truth, values)], type(sign) is ast.Or
                if deciding in truths:
                    return deciding
                return None if None in truths else not deciding
        with suppress(LookupError):
            return bool(self._value(test))
        return None

    def is_endless(self, node: ast.AST) -> bool:
        """Whether this is a loop that no `break` leaves, or code that is bound to enter one."""
        if node not in self._is_endless:
            self._is_endless[node] = False  # for a function that calls itself
            match node:
                case ast.While(test, body):
                    self._is_endless[node] = bool(self.truth(test)) and not _has(body, ast.Break)
                case ast.Try(handlers=[]) | ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()])):
                    is_certain = isinstance(node, ast.Try) or self.truth(node.test) is not None
                    inside = map(self.is_endless, self.parts(node))
                    self._is_endless[node] = is_certain and any(inside)
                case ast.Expr(ast.Call(function)):
                    match self._program.meaning(function):
                        case ast.FunctionDef(body=body) if not _has(body, *LEAVES):
                            self._is_endless[node] = any(map(self.is_endless, body))
        return self._is_endless[node]

    def _ends_its_block(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.If) and (truth := self.truth(statement.test)) is not None:
            return any(map(self._ends_its_block, statement.body if truth else statement.orelse))
        return isinstance(statement, JUMPS) or self.is_endless(statement)

    def _value(self, node: ast.AST) -> Any:
        """Work out an expression that is made of constants. Raise LookupError for any other."""
        if node not in self._values:
            self._values[node] = UNKNOWN  # also for a variable that is set from itself
            with suppress(LookupError, TypeError, ValueError, ArithmeticError):
                self._values[node] = self._work_out(node)
        if self._values[node] is UNKNOWN:
            raise LookupError
        return self._values[node]

    def _work_out(self, node: ast.AST) -> object:
        if isinstance(node, ast.Name) and node.id == "__name__":
            return "__main__" if self._program.file_of[node] == MAIN else "imported"
        match self._program.meaning(node):
            case ast.Constant(value):
                return value
            case ast.Call(ast.Name("const"), [number]):
                return self._value(number)
            case ast.Tuple(items):
                return tuple(map(self._value, items))
            case ast.UnaryOp(sign, operand):
                return FOLDED[type(sign)](self._value(operand))
            case ast.BinOp(left, sign, right):  # the + refuses a text, which could grow huge
                return fit(FOLDED[type(sign)](+self._value(left), +self._value(right)))
            case ast.Compare(left, [how], [right]):
                return COMPARISONS[type(how)](self._value(left), self._value(right))
        raise LookupError


def blocks_in(node: ast.AST) -> list[list[ast.stmt]]:
    """List the blocks of statements that stand directly in a node, less the empty ones."""
    fields = (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
    return [block for block in fields if block and isinstance(block, list)]


def _has(block: Iterable[ast.AST], *kinds: type) -> bool:
    """Whether a block has such a node of its own: not an inner function's, or inner loop's."""
    pending = list(block)
    for node in pending:
        if isinstance(node, ast.While | ast.For) and ast.Break in kinds:
            pending += node.orelse
        elif not isinstance(node, ast.FunctionDef | ast.Lambda):
            pending += ast.iter_child_nodes(node)
    return any(isinstance(node, kinds) for node in pending)
