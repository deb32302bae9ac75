"""`NAME = const(1)`, and the other arithmetic that the console does while it compiles a file.

From that line to the end of the file, the name is replaced by its number, whatever the scope.
If the name starts with an underscore, no variable is made at all.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from typing import Any

from host_shim.language.numbers import fit, shift
from host_shim.language.walking import walk
from host_shim.translation import _

FOLDED: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
    ast.LShift: shift, ast.RShift: operator.rshift,
    ast.BitOr: operator.or_, ast.BitXor: operator.xor, ast.BitAnd: operator.and_,
    ast.UAdd: operator.pos, ast.USub: operator.neg, ast.Invert: operator.invert,
}  # fmt: skip


class Constants(ast.NodeTransformer):
    """A file's consts: where each is defined and used, and each misuse as (line, message)."""

    def __init__(self, tree: ast.AST) -> None:
        self.definitions: dict[ast.Assign, int] = {}
        self.uses: dict[ast.Name, int] = {}
        self.faults: list[tuple[int, str]] = []
        self._values: dict[str, int] = {}
        kinds = ast.Assign | ast.Name | ast.keyword
        nodes = [node for node in walk(tree) if isinstance(node, kinds)]
        target = None
        has_any = any(getattr(node, "id", "") == "const" for node in nodes)
        for node in sorted(nodes if has_any else [], key=lambda n: (n.lineno, n.col_offset)):
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value], [])):
                    if name not in self._values:
                        target = node.targets[0]
                        self._define(node, name, value)
                case ast.Name(name, ast.Load()) if name in self._values:
                    self.uses[node] = self._values[name]
                case ast.Name(name) | ast.keyword(str(name)) if name in self._values:
                    if node is not target:
                        words = _("{name} is a const; use another name here, or take const() away")
                        self.faults.append((node.lineno, words.format(name=name)))

    def substitute(self, tree: ast.AST) -> None:
        """Replace each use of a const in the tree by its number."""
        if self.definitions:
            self.visit(tree)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.copy_location(ast.Constant(self.uses[node]), node) if node in self.uses else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if node not in self.definitions:
            return self.generic_visit(node)
        if ast.unparse(node.targets[0]).startswith("_"):
            return ast.copy_location(ast.Pass(), node)
        node.value = ast.copy_location(ast.Constant(self.definitions[node]), node)
        return node

    def _define(self, node: ast.Assign, name: str, value: ast.expr) -> None:
        if (number := folded(value, self._values)) is not None:
            self.definitions[node] = self._values[name] = number
        else:
            words = _(
                "const() takes only whole numbers, consts from above it, and sums of those; "
                "write {name} = ... without const()"
            )
            self.faults.append((node.lineno, words.format(name=name)))


def folded(node: ast.expr, consts: Mapping[str, int] = {}) -> int | None:
    """Return the integer that the console's parser computes for an expression, or None."""
    try:
        return _fold(node, consts)
    except (ArithmeticError, ValueError):
        return None


def counter_of(loop: ast.AST) -> tuple[ast.expr, ast.expr, int] | None:
    """Return the start, stop and step of `for name in range(...)`, if it compiles to a counter.

    Such a loop never calls range(): it takes floats too, and ignores a variable named `range`."""
    match loop:
        case ast.For(ast.Name(), ast.Call(ast.Name("range"), [_, *_] as given, [])):
            start, stop = given[:2] if len(given) > 1 else (ast.Constant(0), given[0])
            step = folded(given[2]) if len(given) > 2 else 1
            if step and len(given) <= 3 and not any(isinstance(arg, ast.Starred) for arg in given):
                return start, stop, step
    return None


def _fold(node: ast.expr, consts: Mapping[str, int]) -> int:
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            return number
        case ast.Name(name) if name in consts:
            return consts[name]
        case ast.UnaryOp(sign, operand) if type(sign) in FOLDED:
            return int(fit(FOLDED[type(sign)](_fold(operand, consts))))
        case ast.BinOp(left, sign, right) if type(sign) in FOLDED:
            return int(fit(FOLDED[type(sign)](_fold(left, consts), _fold(right, consts))))
        case ast.BoolOp(sign, [*first, last]):
            numbers = (_fold(each, consts) for each in first)
            deciding = next((n for n in numbers if bool(n) == (type(sign) is ast.Or)), None)
            return _fold(last, consts) if deciding is None else deciding
    raise ValueError
