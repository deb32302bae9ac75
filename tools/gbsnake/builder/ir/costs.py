"""Estimates of what code costs the console. They steer passes, but never decide what is right."""

import ast
import math
from collections.abc import Mapping

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.effects import ONLY_ALLOCATE, dotted
from host_shim.language.scopes import COMPREHENSIONS
from host_shim.specs import BLOCK_BYTES, heap_for

FUNCTION_BYTES, CALL_BYTES = 56, 5  # of heap
GLOBAL_BYTES, GLOBAL_USE_BYTES = 6, 1.5  # what a global takes beyond a local of main()
MAKE_NO_OBJECT = ("abs", "bool", "int", "len", "max", "min", "ord", "sum")
MODULES_THAT_MAKE_NONE = tuple(map(naming.native, ["gamebuino_meta.", "math.", "random."]))
WORD_BYTES = 4
LARGE_BYTES = 256  # from here on, it is worth some code to free an object in time
Functions = Mapping[str, ast.FunctionDef]
THREE_BYTES = (ast.Attribute, ast.If, ast.Call, ast.AugAssign)
OPERATIONS = (ast.BinOp, ast.AugAssign)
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


def object_bytes(code: tree.Code, functions: Functions, unknown: float = math.inf) -> float:
    """Guess the bytes that this code allocates, with the `functions` that it calls.

    `unknown` stands for each size that is not written out."""
    nodes, waiting, total = tree.walk(code), dict(functions), 0.0
    for node in nodes:
        if isinstance(node, ast.Call) and (name := dotted(node.func)) in functions:
            nodes += tree.walk(waiting.pop(name).body) if name in waiting else []
        else:
            total += _allocated_by(node, unknown)
    return total


def _allocated_by(node: ast.AST, unknown: float) -> float:
    match node:
        case ast.Tuple(items, ast.Load()) | ast.List(items, ast.Load()) | ast.Set(items):
            return BLOCK_BYTES + heap_for(WORD_BYTES * len(items))
        case ast.Dict(values=items):
            return BLOCK_BYTES + heap_for(2 * WORD_BYTES * len(items))
        case ast.Call(ast.Name("bytearray" | "bytes"), [ast.Constant(int(size))]):
            return BLOCK_BYTES + heap_for(size)
        case ast.Call(function, [_, start]) if dotted(function) == naming.native("array.array"):
            return BLOCK_BYTES if _allocated_by(start, unknown) else unknown  # `start` is its size
        case ast.Call(ast.Name(name), [], []) if name in ONLY_ALLOCATE:
            return 2 * BLOCK_BYTES
        case ast.AugAssign() if makes_object(node, {}):  # it may grow at each turn of a loop
            return unknown
        case ast.Call(function):
            callee = dotted(function)
            return 0 if makes_nothing(callee) or callee in ("print", "range") else unknown
        case ast.BinOp(left, ast.Mult(), right):
            sequence, times = (right, left) if isinstance(right, ast.List) else (left, right)
            each = WORD_BYTES * len(getattr(sequence, "elts", ())) + text_bytes([left, right])
            count = getattr(times, "value", None)
            return each and (each * count if isinstance(count, int) else unknown)
    return unknown if isinstance(node, (ast.Slice, *COMPREHENSIONS)) else 0


def _bytes_of(node: ast.AST) -> int:
    name = tree.name_in(node) or ""
    if isinstance(node, THREE_BYTES) or naming.is_native(name):
        return 3
    if naming.is_global(name):
        return 2
    return 1 if isinstance(node, ast.expr) else 0


def makes_nothing(callee: str) -> bool:
    """Whether this builtin, or function of the console's, returns no new object."""
    return callee in MAKE_NO_OBJECT or callee.startswith(MODULES_THAT_MAKE_NONE)


def makes_object(code: tree.Code, functions: Functions) -> bool:
    """Whether this code may make an object on the heap. Calls of `functions` are followed."""
    nodes, followed = tree.walk(code), set()
    for node in nodes:
        if isinstance(node, ast.Call):
            name = tree.name_in(node.func) or ""
            if name not in functions and not makes_nothing(name):
                return True
            if name in functions and name not in followed:
                followed.add(name)
                inside = tree.walk(functions[name].body)
                nodes += tree.walk(n for n in inside if isinstance(n, ast.Return | ast.Assign))
        elif isinstance(node, OBJECTS) or (isinstance(node, OPERATIONS) and text_bytes(node)):
            return True
    return False
