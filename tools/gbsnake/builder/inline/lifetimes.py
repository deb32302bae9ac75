"""Keeps inlined code from holding on to a large object that the source lets go of.

A function's locals and its stack end with its call. Once it is inlined they live on in its caller,
and the console frees nothing that either still points to. So both have to be cleared.
"""

import ast
from collections import Counter
from collections.abc import Iterator

from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.effects import ONLY_ALLOCATE, dotted, holder, is_item, letting_go
from host_shim.language.frames import working_words

DEEPEST = 4  # lists within lists
WIPES = "wipes"  # a mark on the statement that clears the stack


def find_passing(program: ast.Module) -> set[str]:
    """Return all that may hold such an object. A function or class stands for what it returns."""
    nodes = tree.walk(program)
    lost = letting_go(nodes)
    # What is stored anywhere else is lost when a call ends, or when that line runs again.
    top_level = (each for each in tree.main_of(program).body if isinstance(each, ast.Assign))
    kept = {each.value for each in top_level if lost.isdisjoint(map(holder, each.targets))}
    functions = {each.name: each for each in program.body if isinstance(each, ast.FunctionDef)}
    moves = [move for node in nodes for move in _moves(node, functions)]
    depths, known = Counter[str](), None
    while depths != known:
        known = depths.copy()
        for place, value in moves:
            if depth := _depth(value, depths, value not in kept):
                _store(place, depth, depths)
    return set(+depths) - {""}


def _moves(node: ast.AST, functions: costs.Functions) -> Iterator[tuple[ast.AST, ast.expr]]:
    """Yield each place that this node gives a value, with that value."""
    match node:
        case ast.Assign(targets, value):
            yield from ((target, value) for target in targets)
        case ast.For(target, value):
            yield ast.Tuple([target]), value
        case ast.Call(ast.Name(name), given) if name in functions:
            yield from zip(functions[name].args.args, given, strict=False)
        case ast.Call(ast.Attribute(container, "append"), [value]):
            yield ast.Subscript(container, value), value
        case ast.FunctionDef(body=body):
            returns = (each for each in tree.walk_scope(body) if isinstance(each, ast.Return))
            yield from ((node, each.value) for each in returns if each.value)
        case ast.ClassDef():
            dots = (each for each in tree.walk(node) if isinstance(each, ast.Attribute))
            yield from ((node, each) for each in dots if not tree.is_read(each))


def _store(place: ast.AST, depth: int, depths: Counter[str]) -> None:
    if isinstance(place, ast.Tuple | ast.List):
        for part in place.elts:
            _store(part, depth - 1, depths)
    elif isinstance(place, ast.Subscript) and is_item(place):
        _store(place.value, depth + 1, depths)
    else:
        depths[holder(place)] = max(depths[holder(place)], min(depth, DEEPEST))
        if isinstance(place, ast.Attribute | ast.Subscript):
            _store(place.value, 1, depths)


def _depth(value: ast.expr, depths: Counter[str], may_be_lost: bool) -> int:
    """Return 1 if a value may be such an object, 2 if its items may be, and so on. Otherwise 0."""
    parts: list[ast.expr] = []
    step = 0
    match value:
        case ast.Subscript(whole, index) if is_item(value):
            parts, step = [whole], 0 if isinstance(index, ast.Slice) else -1
        case ast.Name() | ast.Attribute() | ast.Subscript():
            return depths[holder(value)]
        case ast.Call(ast.Attribute(whole, "pop" | "get")):
            parts, step = [whole], -1
        case ast.Call(function):
            parts = [function]
        case ast.Tuple(parts) | ast.List(parts) | ast.Dict(values=parts):
            step = 1
        case ast.ListComp(item):
            parts, step = [item], 1
        case ast.IfExp(_, yes, no):
            parts = [yes, no]
        case ast.BoolOp(_, parts):
            pass
    inner = max([_depth(part, depths, may_be_lost) for part in parts], default=0)
    return max(inner and inner + step, may_be_lost and _is_large(value))


def _is_large(value: ast.expr) -> bool:
    """Whether this expression itself makes an object that is large, or of unknown size."""
    match value:
        case ast.Call(function):
            callee = dotted(function)
            is_new = callee in ONLY_ALLOCATE or callee.endswith(".read")
        case ast.Subscript(whole, ast.Slice()):
            is_new = dotted(getattr(whole, "func", whole)) != "memoryview"
        case ast.BinOp(left, ast.Add() | ast.Mult(), right):
            is_new = costs.text_bytes([left, right]) > 0 or tree.has(tree.walk(value), ast.List)
        case _:
            is_new = isinstance(value, costs.OBJECTS)
    return is_new and costs.object_bytes(value, {}) >= costs.LARGE_BYTES


def wipe_stacks(program: ast.Module, passing: set[str]) -> None:
    """Fill a host's stack with zeros, as max(0, 0, 0) does, after it has let go of an object."""
    for host in tree.walk(program) if passing else ():
        if not isinstance(host, ast.FunctionDef) or "inlined" not in vars(host):
            continue
        if "max" in map(naming.spelling, tree.names(tree.parameters(host))):
            continue
        using = [s for s in host.body if not passing.isdisjoint(map(holder, tree.walk(s)))]
        zeros = [ast.Constant(0)] * max(2, working_words(using) - 1)
        for block in tree.blocks_of(host):
            for index, statement in reversed([*enumerate(block)]):
                if _lets_go(statement, passing) and not _wipes_soon(block[index + 1 :]):
                    wipe = tree.placed(ast.Expr(tree.call("max", *zeros)), tree.place_of(statement))
                    vars(wipe)[WIPES] = True
                    block.insert(index + 1, wipe)


def _wipes_soon(statements: list[ast.stmt]) -> bool:
    """Whether these statements wipe the stack before they do more than to store constants."""
    others = (s for s in statements if not isinstance(getattr(s, "value", None), ast.Constant))
    return WIPES in vars(next(others, ast.Pass()))


def _lets_go(statement: ast.stmt, passing: set[str]) -> bool:
    match statement:
        case ast.Delete(places) | ast.Assign(places, ast.Constant(None)):
            return not passing.isdisjoint(map(holder, places))
        case ast.Assign([place]) if not (naming.is_local(holder(place)) or is_item(place)):
            return holder(place) in passing
        case ast.Expr(ast.Call(ast.Attribute(container, "pop" | "clear" | "remove"))):
            return holder(container) in passing
    return False
