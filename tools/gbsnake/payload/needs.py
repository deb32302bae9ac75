"""Guesses, in bytes, what one source file asks of the console's heap. This runs in a web page too.

The figures are fitted to firmware 0.0.5: see tools/scripts/room.py.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from host_shim.language import syntax
from host_shim.language.constants import folded
from host_shim.language.scopes import SCOPES, Scopes, name_in
from host_shim.specs import (
    BLOCK_BYTES,
    LONGEST_INTERNED_STRING,
    TABLE_SIZES,
    heap_for,
    heap_for_text,
)

# What a node becomes in the console's parse tree, in words of 4 bytes, without its children.
TREE_WORDS: dict[type, int] = {
    ast.Name: 1, ast.Constant: 1, ast.arg: 1, ast.Assign: 3, ast.BoolOp: 3, ast.Return: 3,
    ast.BinOp: 4, ast.Compare: 4, ast.Expr: 4, ast.UnaryOp: 4, ast.keyword: 4, ast.alias: 5,
    ast.While: 5, ast.Attribute: 7, ast.ClassDef: 7, ast.IfExp: 7, ast.Slice: 7, ast.Tuple: 7,
    ast.List: 8, ast.AugAssign: 10, ast.FunctionDef: 10, ast.Dict: 12,
}  # fmt: skip
OTHER_WORDS, SEQUENCE_WORDS, PAIR_WORDS = 6, 3, 3
NODE_BYTES = 1.5  # of bytecode
COPY_BYTES = 3.5  # for each node of the longest function, whose bytecode is copied in one piece
NAME_BYTES = 7  # besides its letters, and only once
SCOPE_BYTES, CLASS_BYTES = 130, 240
SLOT_BYTES = 20  # in the table of variables, with the smaller tables that it has outgrown
STAR_NAMES = 16  # what `import *` is taken to bring
WITH_GAPS = 4 / 3  # strings and objects leave gaps between them that nothing can use
ITEM_BYTES = {"b": 1, "B": 1, "h": 2, "H": 2}  # of an array; other kinds have 4


class Needs(NamedTuple):
    compiling: int  # at the most, while it is compiled
    code: int  # from then on
    objects: int  # once it has run: its variables, and the lists whose size the text gives away
    stranded: int  # how far up the heap compiling leaves something that cannot be moved, or 0


def needs_of(text: str, is_main: bool = True) -> Needs:
    """Weigh code.py, or else a file that it imports. Raises SyntaxError."""
    module = syntax.parse(text, "code.py")
    scopes = dict(_with_scopes(module))
    nodes = list(scopes)
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = {node: size for node in nodes if (size := _text_bytes(node))}
    tree = {node: _tree_bytes(node) for node in nodes}
    for node in docstrings & texts.keys():  # which go when the tree does
        tree[node] += texts.pop(node)
    code = int(
        NODE_BYTES * len(nodes)
        + sum(NAME_BYTES + len(name) for name in set(map(_name_in, nodes)) if name)
        + SCOPE_BYTES * sum(isinstance(node, SCOPES) for node in nodes)
        + WITH_GAPS * sum(texts.values())
    )
    longest = max(Counter(scopes.values()).values(), default=0)
    compiling = sum(tree.values()) + code + int(COPY_BYTES * longest)
    with syntax.room_to_recurse():
        numbers = _numbers_in(module)
        data = sum(_object_bytes(node, numbers) for node in nodes)
        objects = int(WITH_GAPS * data) + _variables_bytes(module)

    # The firmware moves what it has compiled to the top of the heap, but not what lies deep in it.
    deep = [node for node, around in scopes.items() if _is_deep(around, is_main)]
    has_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
    stranded = 0
    if any(isinstance(node, SCOPES) for node in deep) or (has_generator and not is_main):
        stranded = sum(tree.values()) + code  # code is made when the whole file has been read
    elif last_line := max((_line(node) for node in deep if node in texts), default=0):
        # A string is made as its line is read. The heap below it is left in small pieces, so the
        # program's objects must fit above it too.
        read = [node for node in nodes if _line(node) <= last_line]
        stranded = sum(tree[node] + texts.get(node, 0) for node in read) + data
    return Needs(compiling, code, objects, stranded)


def _with_scopes(module: ast.Module) -> Iterator[tuple[ast.AST, tuple[ast.AST, ...]]]:
    """Yield each node that has a line, with the functions, classes and the like around it."""
    waiting: list[tuple[ast.AST, tuple[ast.AST, ...]]] = [(module, ())]
    for node, around in waiting:
        if _line(node):
            yield node, around
        inside = (*around, node) if isinstance(node, SCOPES) else around
        waiting += [(child, inside) for child in ast.iter_child_nodes(node)]


def _is_deep(around: tuple[ast.AST, ...], is_main: bool) -> bool:
    """Whether a node lies in a scope within what is moved: code.py, or an imported function."""
    return bool(around) if is_main else sum(not isinstance(s, ast.ClassDef) for s in around) > 1


def _text_bytes(node: ast.AST) -> int:
    """Return the bytes of a string that is an object of its own, or 0 for any other node."""
    match node:
        case ast.Constant(str(text) | bytes(text)) if len(text) > LONGEST_INTERNED_STRING:
            return heap_for_text(len(text))
    return 0


def _name_in(node: ast.AST) -> str | bytes | None:
    match node:
        case ast.Constant(str(text) | bytes(text)) if not _text_bytes(node):
            return text
        case ast.Attribute(attr=name) | ast.keyword(arg=name):
            return name
    return name_in(node)


def _variables_bytes(module: ast.Module) -> int:
    """Guess the bytes of a module's table of variables, and of its classes."""
    names = Scopes(module).top.own | {"__name__", "__file__"}
    count = len(names) + STAR_NAMES * ("*" in names)
    slots = next((size for size in TABLE_SIZES if size >= count), count)
    classes = sum(isinstance(node, ast.ClassDef) for node in ast.walk(module))
    return SLOT_BYTES * slots + CLASS_BYTES * classes


def _tree_bytes(node: ast.AST) -> int:
    words = TREE_WORDS.get(type(node), OTHER_WORDS)
    for field in ("args", "body", "orelse", "names"):
        if isinstance(parts := getattr(node, field, None), list) and len(parts) > 1:
            words += SEQUENCE_WORDS
    match node:
        case ast.Dict(keys):
            words += PAIR_WORDS * len(keys)
        case ast.arg(annotation=ast.expr()):
            words += PAIR_WORDS
        case ast.Global(names):
            words += len(names)
    return 4 * words


def _numbers_in(module: ast.Module) -> dict[str, int]:
    """Work out the settings that are whole numbers, such as `COLS = 80 // CELL`."""
    numbers: dict[str, int] = {}
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pass
            case ast.Assign(targets, ast.Call(ast.Name("const"), [value]) | value):
                values = [value] * len(targets)
            case _:
                continue
        for target, value in zip(targets, values, strict=False):
            if isinstance(target, ast.Name) and (number := folded(value, numbers)) is not None:
                numbers[target.id] = number
    return numbers


def _object_bytes(node: ast.AST, numbers: Mapping[str, int]) -> int:
    """Guess the bytes of the object that this node makes, not counting what its children make."""
    match node:
        case ast.Call(ast.Name("bytearray" | "bytes"), [items]):
            return BLOCK_BYTES + heap_for(_length(items, numbers))
        case ast.Call(ast.Name("array") | ast.Attribute(attr="array"), [ast.Constant(kind), items]):
            return BLOCK_BYTES + heap_for(ITEM_BYTES.get(str(kind), 4) * _length(items, numbers))
        case ast.Call(ast.Name("list"), [_]):
            return BLOCK_BYTES + heap_for(4 * _length(node, numbers))
        case ast.List() | ast.BinOp() if _is_repeated_list(node):
            return BLOCK_BYTES + heap_for(4 * _length(node, numbers))
        case ast.ListComp(item):  # its list grows by doubling
            return _length(node, numbers) * (8 + _object_bytes(item, numbers))
        case ast.Tuple(items, ast.Load()):
            return heap_for(8 + 4 * len(items))
        case ast.Dict(keys):
            return BLOCK_BYTES + heap_for(8 * len(keys))
    return 0


def _is_repeated_list(node: ast.expr) -> bool:
    """Whether this is a list, or a product with a list in it, such as `[0] * COLS * ROWS`."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return _is_repeated_list(node.left) or _is_repeated_list(node.right)
    return isinstance(node, ast.List)


def _length(node: ast.expr, numbers: Mapping[str, int]) -> int:
    """Return a sequence's length, or a number's value. It is 0 where the text does not tell."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return len(items)
        case ast.Call(ast.Name("range" | "list"), [inner]):
            return _length(inner, numbers)
        case ast.ListComp(_, [loop]):
            return _length(loop.iter, numbers)
        case ast.BinOp(left, ast.Mult(), right):
            return _length(left, numbers) * _length(right, numbers)
    return max(0, folded(node, numbers) or 0)


def _line(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)
