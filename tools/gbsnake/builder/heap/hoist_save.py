"""Finds the start of main() that only fills buffers from a file and works with their numbers.

That is how a game loads its save. It leaves no new object on the heap and has no outside effect,
so it may run in the prelude, ahead of begin() and of the quiet statements before it.
"""

import ast
import itertools
from collections.abc import Collection

from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.effects import ONLY_ALLOCATE, called_by

QUIET = {*ONLY_ALLOCATE, *costs.MAKE_NO_OBJECT, "object", "property", "str", "super"}
LEAST_BYTES = 40  # less code than this is not worth moving
LARGEST_BUFFER = 1024  # an array leaves a gap of its own size


def find_loading(
    program: ast.Module, first: Collection[ast.Assign], unsure: Collection[str]
) -> list[ast.stmt]:
    """List the statements that load the save, after the assignments that they need.

    `first` are the assignments that are the first mention of their names."""
    body = [each for each in tree.main_of(program).body if called_by(each) != naming.BEGIN]
    quiet = list(itertools.takewhile(_is_quiet, (tree.with_definitions(s, program) for s in body)))
    starts = [each for each in first if each in body[: len(quiet)]]
    mentions = [name for nodes in quiet for name in tree.names(nodes)]
    starts = [s for s in starts if all(mentions.count(n) == 1 for n in tree.names(s.targets))]
    checker = _Checker(starts, {*mentions, *unsure})
    loading = list(itertools.takewhile(checker.is_plain, body[len(quiet) :]))
    used = set(tree.names(tree.walk(loading)))
    needed = [each for each in starts if used.intersection(tree.names(each.targets))]
    return [*needed, *loading] if costs.code_bytes(loading) >= LEAST_BYTES else []


def _is_quiet(nodes: list[ast.AST]) -> bool:
    """Whether this code touches nothing but the variables that it names, and their objects."""
    outside = {n for n in tree.read(nodes) if naming.is_builtin(n) or naming.is_native(n)}
    return outside <= QUIET and not tree.has(nodes, (ast.Try, ast.With, ast.alias, ast.Raise))


class _Checker:
    """Accepts a statement only if each variable that it sets gets a number or a file."""

    def __init__(self, starts: list[ast.Assign], barred: set[str]) -> None:
        self._numbers: set[str] = set()
        self._buffers: set[str] = set()
        self._file: str | None = None
        for each in starts:
            constant = each.value.value if isinstance(each.value, ast.Constant) else None
            is_zeros = _buffer_bytes(each.value) or _is_empty_array(each.value)
            if isinstance(constant, int):
                self._numbers.update(tree.names(each.targets))
            elif isinstance(constant, bytes) or is_zeros:
                self._buffers.update(tree.names(each.targets))
        self._barred = barred - self._numbers

    def is_plain(self, node: ast.stmt) -> bool:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(None)):
                return name not in self._barred
            case ast.Assign(targets, value):
                return self._is_number(value) and all(map(self._can_set, targets))
            case ast.AugAssign(target, _, value):
                return self._is_number(target) and self._is_number(value)
            case ast.If(test, yes, no):
                return self._is_number(test) and self._are_plain(yes + no)
            case ast.For(target, ast.Call(ast.Name("range"), [end], []), body, []):
                return self._is_number(end) and self._can_set(target) and self._are_plain(body)
            case ast.Try(body, [ast.ExceptHandler(ast.Name("OSError"), None, handler)], [], []):
                return self._are_plain(body + handler)
            case ast.With([ast.withitem(opening, ast.Name(name))], body):
                self._file = name
                self._numbers.discard(name)
                return _opens(opening) and name not in self._barred and self._are_plain(body)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "readinto"), [buffer], [])):
                return name == self._file and tree.name_in(buffer) in self._buffers
            case ast.Expr(ast.Call(ast.Attribute(opening, "close"), [], [])):
                return _opens(opening)
        return False

    def _are_plain(self, body: list[ast.stmt]) -> bool:
        return all(map(self.is_plain, body))

    def _can_set(self, target: ast.expr) -> bool:
        if isinstance(target, ast.Name) and target.id not in self._barred:
            self._numbers.add(target.id)
        return self._is_number(target)

    def _is_number(self, node: ast.expr) -> bool:
        match node:
            case ast.Constant(value):
                return isinstance(value, int)
            case ast.Name(name):
                return name in self._numbers
            case ast.Subscript(ast.Name(name), index):
                return name in self._buffers and self._is_number(index)
            case ast.Call(ast.Name("sum" | "len"), [ast.Name(name)], []):
                return name in self._buffers
            case ast.Call(ast.Name("abs" | "max" | "min"), given, []):
                return all(map(self._is_number, given))
            case ast.BinOp() | ast.BoolOp() | ast.Compare() | ast.IfExp() | ast.UnaryOp():
                parts = (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
                return all(map(self._is_number, parts))
        return False


def _opens(node: ast.expr) -> bool:
    """Whether this is a call of open() that cannot create a file."""
    match node:
        case ast.Call(
            ast.Name("open"), [ast.Constant(str()) as name, ast.Constant("rb" | "r+b")], []
        ):
            return not tree.is_on_heap(name)
    return False


def _buffer_bytes(value: ast.expr) -> int:
    """Return the 300 of a call such as bytearray(300), and 0 for any other value."""
    match value:
        case ast.Call(ast.Name("bytearray" | "bytes"), [ast.Constant(int(size))], []):
            return size if 0 < size <= LARGEST_BUFFER else 0
    return 0


def _is_empty_array(value: ast.expr) -> bool:
    """Whether this is an array of zeros, such as array("H", bytes(224))."""
    match value:
        case ast.Call(maker, [ast.Constant("b" | "B" | "h" | "H" | "i" | "I"), zeros], []):
            size = _buffer_bytes(zeros)
            return ast.unparse(maker) == naming.native("array.array") and size > 0 and size % 4 == 0
    return False
