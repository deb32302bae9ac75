"""Estimates of what code costs the console. They steer passes, but never decide what is right."""

import ast
from collections.abc import Mapping

from gbsnake.builder.ir import tree

FUNCTION_BYTES, CALL_BYTES = 56, 5  # of heap
GLOBAL_BYTES, GLOBAL_USE_BYTES = 6, 1.5  # more than a local of main() takes
MAKE_NO_OBJECT = ("abs", "bool", "int", "len", "max", "min", "ord", "sum")
MAKE_NO_OBJECT_EITHER = ("~gamebuino_meta.", "~math.", "~random.")
OBJECTS = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.Slice, *tree.SCOPES)


def locals_of(function: ast.FunctionDef) -> list[str]:
    bound = tree.names(tree.parameters(function)) + tree.bound(tree.walk_scope(function.body))
    return list(dict.fromkeys(filter(tree.is_local, bound)))


def is_cheaper_copied(function: ast.FunctionDef, calls: int) -> bool:
    """Whether its body in place of every call is smaller than the function and the calls."""
    inside = tree.walk(function.body)
    if any(map(tree.is_on_heap, inside)):
        return False
    size = code_bytes(function.body)
    return calls * size < size + FUNCTION_BYTES + calls * CALL_BYTES


def code_bytes(code: tree.Code) -> int:
    return sum(map(_bytes_of, tree.walk(code)))


def _bytes_of(node: ast.AST) -> int:
    """Of bytecode, without its parts."""
    name = tree.name_in(node) or ""
    if isinstance(node, ast.Attribute | ast.If | ast.Call | ast.AugAssign) or name.startswith("~"):
        return 3
    if tree.is_global(name):
        return 2
    return 1 if isinstance(node, ast.expr) else 0


def holding_objects(body: list[ast.stmt], functions: Mapping[str, ast.FunctionDef]) -> list[str]:
    """The names that this code may leave holding something that it has made on the heap."""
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
    for node in tree.walk(code):
        if isinstance(node, ast.Call):
            name = tree.name_in(node.func) or ""
            if name in functions:
                inside = tree.walk(functions[name].body)
                results = (each for each in inside if isinstance(each, ast.Return | ast.Assign))
                others = {each: functions[each] for each in functions if each != name}
                if any(makes_object(result, others) for result in results):
                    return True
            elif name not in MAKE_NO_OBJECT and not name.startswith(MAKE_NO_OBJECT_EITHER):
                return True
        elif isinstance(node, OBJECTS) or (isinstance(node, ast.BinOp) and _has_text(node)):
            return True
    return False
