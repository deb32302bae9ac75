"""Tells which branches of the code can be taken, from the variables that never change."""

import ast
import itertools
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gbsnake.builder.ir import arithmetic
from gbsnake.builder.ir.tree import blocks_in, has, walk_scope
from gbsnake.check.findings.program import MAIN, Program
from gbsnake.payload.mentions import word_in
from host_shim.language.constants import FOLDED
from host_shim.language.flow import can_break
from host_shim.language.numbers import fit
from host_shim.language.scopes import heading, is_read

COMPARISONS: dict[type, Callable[[Any, Any], object]] = {
    **arithmetic.COMPARISONS, ast.Is: operator.eq, ast.IsNot: operator.ne,
    ast.In: lambda item, items: item in items, ast.NotIn: lambda item, items: item not in items,
}  # fmt: skip
FUNCTIONS: dict[str, Callable[..., object]] = {"bool": bool, "len": len, "range": range}
LEAVES = (ast.Return, ast.Yield, ast.YieldFrom)  # with which a function gets back to its caller
ENDS_THE_PROGRAM = ("sys.exit", "gamebuino_meta.loader")
UNKNOWN = object()


class Branches:
    """Says which parts of a statement can run, given the variables that never change."""

    def __init__(self, program: Program) -> None:
        self._program, self._never_changed = program, _never_changed(program)
        self._truths: dict[ast.AST, bool | None] = {}
        self._values: dict[ast.AST, object] = {}
        self._is_endless: dict[ast.AST, bool] = {}
        self._tried = {s for n in program.file_of if isinstance(n, ast.Try) for s in n.body}

    def parts(self, node: ast.AST) -> list[ast.AST]:
        """List the parts that can run when this node does. A function's body is not among them."""
        match node:
            case ast.FunctionDef():
                return [*heading(node)]
            case ast.If(test) | ast.IfExp(test) | ast.While(test) if self.truth(test) is not None:
                taken = node.body if self.truth(test) else node.orelse
                return [test, *(self.reached(taken) if isinstance(taken, list) else [taken])]
            case ast.For(_, items, _, orelse) if self.truth(items) is False:
                return [items, *self.reached(orelse)]
            case ast.BoolOp(sign, values):
                truths, deciding = [*map(self.truth, values)], type(sign) is ast.Or
                return [*values[: truths.index(deciding) + 1 if deciding in truths else None]]
            case ast.Assign([ast.Name() as target], ast.Lambda() as function):
                return [target, *heading(function)]
            case ast.ListComp(_, [loop]) if False in map(self.truth, [loop.iter, *loop.ifs]):
                return [loop]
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
                    self._is_endless[node] = bool(self.truth(test)) and not can_break(body)
                case ast.Try(handlers=[]) | ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()])):
                    is_certain = isinstance(node, ast.Try) or self.truth(node.test) is not None
                    inside = map(self.is_endless, self.parts(node))
                    self._is_endless[node] = is_certain and any(inside)
                case ast.Expr(ast.Call(function)):
                    match self._program.meaning(function):
                        case ast.FunctionDef(body=body) if not has(walk_scope(body), LEAVES):
                            self._is_endless[node] = any(map(self.is_endless, body))
        return self._is_endless[node]

    def _ends_its_block(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.If) and (truth := self.truth(statement.test)) is not None:
            return any(map(self._ends_its_block, statement.body if truth else statement.orelse))
        match statement:
            case ast.Import([ast.alias(module), *_]) | ast.ImportFrom(str(module), _, 0):
                return statement in self._tried and not self._program.can_import(module)
            case ast.Expr(ast.Call(called)) if self._program.meaning(called) in ENDS_THE_PROGRAM:
                return True
        return isinstance(statement, arithmetic.LEAVES_BLOCK) or self.is_endless(statement)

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
        if isinstance(node, ast.Name) and node.id == "__debug__":
            return True
        match self._program.meaning(node):
            case "sys.platform" | "sys.implementation.name" as dotted:
                return operator.attrgetter(dotted[4:])(self._program.known_modules["sys"])
            case ast.Constant(value):
                return value
            case ast.Call(function, [number]) if word_in(function) == "const":
                return self._value(number)
            case ast.Call(ast.Name(name), given, []) if name in FUNCTIONS:
                return FUNCTIONS[name](*map(self._value, given))
            case ast.Call(function, [], []):
                match self._program.meaning(function):
                    case ast.FunctionDef(body=[ast.Return(ast.expr() as result)]):
                        return self._value(result)
            case ast.List(items) as literal if literal in self._never_changed:
                return tuple(map(self._value, items))
            case ast.Subscript(table, key):
                return self._value(self._entries(table)[self._value(key)])
            case ast.Tuple(items):
                return tuple(map(self._value, items))
            case ast.UnaryOp(sign, operand):
                return FOLDED[type(sign)](self._value(operand))
            case ast.BinOp(left, sign, right):  # the + refuses a text, which could grow huge
                return fit(FOLDED[type(sign)](+self._value(left), +self._value(right)))
            case ast.Compare(first, signs, rest):
                sides = itertools.pairwise(map(self._value, [first, *rest]))
                pairs = zip(signs, sides, strict=True)
                return all(COMPARISONS[type(sign)](*pair) for sign, pair in pairs)
        raise LookupError

    def _entries(self, table: ast.expr) -> dict[object, ast.expr]:
        """Return the entries of a dict that never changes. Anything else has none."""
        match self._program.meaning(table):
            case ast.Dict(keys, values) as literal if literal in self._never_changed:
                return dict(zip(map(self._value, filter(None, keys)), values, strict=True))
        return {}


def _never_changed(program: Program) -> set[ast.AST]:
    """Find the values, such as lists and dicts, that are only indexed, searched or looped over."""
    looked_at, holders, handed_on = set(), {}, set()
    for node in program.file_of:
        match node:
            case ast.Subscript(part, _, ast.Load()) | ast.For(_, part) | ast.Compare(_, _, [part]):
                looked_at.add(part)
            case ast.Assign([ast.Name(name)], value):
                holders[value] = name
            case ast.alias(name, str()):
                handed_on.add(name)
    handed_on.update(map(word_in, filter(is_read, program.file_of.keys() - looked_at)))
    return {*looked_at, *(value for value, name in holders.items() if name not in handed_on)}
