"""Estimates of what code costs the console. They steer passes, but never decide what is right."""

import ast
from collections.abc import Mapping

from gbsnake.builder.ir import naming, tree
from host_shim.specs import BLOCK_BYTES

FUNCTION_BYTES, CALL_BYTES = 56, 5  # of heap
GLOBAL_BYTES, GLOBAL_USE_BYTES = 6, 1.5  # what a global takes beyond a local of main()
MAKE_NO_OBJECT = ("abs", "bool", "int", "len", "max", "min", "ord", "sum")
MODULES_THAT_MAKE_NONE = tuple(map(naming.native, ["gamebuino_meta.", "math.", "random."]))
OBJECTS = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.Slice, *tree.SCOPES)


def locals_of(function: ast.FunctionDef) -> list[str]:
    bound = tree.names(tree.parameters(function)) + tree.bound(tree.walk_scope(function.body))
    return list(dict.fromkeys(filter(naming.is_local, bound)))


def is_cheaper_copied(function: ast.FunctionDef, calls: int) -> bool:
    """Whether a copy of a function's body at each call is smaller than the function and calls."""
    inside = tree.walk(function.body)
    if any(map(tree.is_on_heap, inside)):
        return False
    size = code_bytes(function.body)
    return calls * size < size + FUNCTION_BYTES + calls * CALL_BYTES


def code_bytes(code: tree.Code) -> int:
    """Guess the bytes of bytecode that this compiles to."""
    return sum(map(_bytes_of, tree.walk(code)))


def text_bytes(code: tree.Code) -> int:
    """Add up the lengths of the texts and bytes that are written in this code."""
    values = (node.value for node in tree.walk(code) if isinstance(node, ast.Constant))
    return sum(len(value) for value in values if isinstance(value, str | bytes))


def object_bytes(value: ast.expr) -> int:
    """Guess the bytes that this value allocates. Any number in it may be a size."""
    numbers = (getattr(node, "value", None) for node in tree.walk(value))
    size = sum(abs(number) for number in numbers if isinstance(number, int))
    return 2 * BLOCK_BYTES + size if makes_object(value, {}) else 0


def _bytes_of(node: ast.AST) -> int:
    name = tree.name_in(node) or ""
    if isinstance(node, ast.Attribute | ast.If | ast.Call | ast.AugAssign) or naming.is_native(
        name
    ):
        return 3
    if naming.is_global(name):
        return 2
    return 1 if isinstance(node, ast.expr) else 0


def holding_objects(body: list[ast.stmt], functions: Mapping[str, ast.FunctionDef]) -> list[str]:
    """List the names that this code may leave holding something that it has made on the heap."""
    found = []
    for node in tree.walk(body):
        if isinstance(node, ast.withitem) or (
            isinstance(node, ast.Assign | ast.AugAssign)
            and (makes_object(node.value, functions) or _joins_text(node))
        ):
            found += tree.bound(tree.walk(node))
    return list(dict.fromkeys(found))


def _joins_text(node: ast.AST) -> bool:
    return isinstance(node, ast.AugAssign) and _has_text(node)


def _has_text(node: ast.AST) -> bool:
    return any(isinstance(getattr(part, "value", None), str | bytes) for part in tree.walk(node))


def makes_object(code: tree.Code, functions: Mapping[str, ast.FunctionDef]) -> bool:
    """Whether this code may make an object on the heap. Calls of `functions` are followed."""
    for node in tree.walk(code):
        if isinstance(node, ast.Call):
            name = tree.name_in(node.func) or ""
            if name in functions:
                inside = tree.walk(functions[name].body)
                results = (each for each in inside if isinstance(each, ast.Return | ast.Assign))
                others = {each: functions[each] for each in functions if each != name}
                if any(makes_object(result, others) for result in results):
                    return True
            elif name not in MAKE_NO_OBJECT and not name.startswith(MODULES_THAT_MAKE_NONE):
                return True
        elif isinstance(node, OBJECTS) or (isinstance(node, ast.BinOp) and _has_text(node)):
            return True
    return False
