"""Rewrites a program so that CPython stops where the console would.

The calls that are added here are answered by HOOKS, and by LOOP_HOOK in the interpreter.
"""

import array
import ast
import copy
import operator
from collections.abc import Callable
from typing import Any

from host_shim.simulator.python.numbers import fit

LOOP_HOOK = "__loop_turn__"
STRING_METHODS = """
    count endswith find format index isalpha isdigit islower isspace isupper join lower lstrip
    replace rfind rindex rsplit rstrip split startswith strip upper
"""
METHODS: dict[type, list[str]] = {
    str: STRING_METHODS.split(),
    bytes: STRING_METHODS.split(),
    bytearray: ["append", "extend"],
    array.array: ["append", "extend"],
    int: ["from_bytes", "to_bytes"],
}
MISSING_METHODS = {
    name for kind, has in METHODS.items() for name in dir(kind) if name not in has
} - set(dir(object))


def _having(value: Any, name: str) -> Any:
    if name not in METHODS.get(type(value), [name]):
        raise AttributeError(f"'{type(value).__name__}' object has no attribute '{name}'")
    return value


def _stepped(value: Any) -> Any:
    if isinstance(value, str | bytes | bytearray | tuple | array.array):
        raise NotImplementedError("only slices with step=1 (aka None) are supported")
    return value


def _fitted(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: fit(operation(left, right))


# The operators whose result can outgrow the console's numbers.
IN_PLACE = {
    ast.Add: operator.iadd,
    ast.Sub: operator.isub,
    ast.Mult: operator.imul,
    ast.Div: operator.itruediv,
    ast.FloorDiv: operator.ifloordiv,
    ast.Mod: operator.imod,
    ast.Pow: operator.ipow,
    ast.LShift: operator.ilshift,
}
HOOKS = {
    "__fit__": fit,
    "__having__": _having,
    "__stepped__": _stepped,
    **{f"__i{kind.__name__}__": _fitted(operation) for kind, operation in IN_PLACE.items()},
}


def instrument(tree: ast.Module) -> ast.Module:
    rewritten: ast.Module = _Instrumenter().visit(tree)
    return ast.fix_missing_locations(rewritten)


def _call(hook: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), list(arguments), []), at)


class _Instrumenter(ast.NodeTransformer):
    # A loop or a function hands control back now and then, so that a stuck program can be stopped.

    def visit_While(self, node: ast.While | ast.For | ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call(LOOP_HOOK, node)), node))
        return node

    visit_For = visit_While

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, _call(LOOP_HOOK, node.iter))
        return node

    # Numbers have the console's size.

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return _call("__fit__", node, node) if type(node.op) in IN_PLACE else node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return _call("__fit__", node, node) if isinstance(node.value, float) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        can_repeat = not any(isinstance(part, ast.Call) for part in ast.walk(node.target))
        self.generic_visit(node)
        if not can_repeat or type(node.op) not in IN_PLACE:
            return node
        target, result = copy.deepcopy(node.target), copy.deepcopy(node.target)
        result.ctx = ast.Load()
        # `x += y` becomes `x = fit(iadd(x, y))`, which reads and stores x once, as before.
        in_place = _call(f"__i{type(node.op).__name__}__", node, result, node.value)
        return ast.copy_location(ast.Assign([target], in_place), node)

    # Built-in types can do less.

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in MISSING_METHODS:
            node.value = _call("__having__", node, node.value, ast.Constant(node.attr))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        step = node.slice.step if isinstance(node.slice, ast.Slice) else None
        if step and ast.unparse(step) not in ("1", "None"):
            node.value = _call("__stepped__", node, node.value)
        return node

    # Annotations are never evaluated.

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.visit_While(node)
