"""Makes a variable of each entry of a table that is only ever looked up by constants.

    WORDS = {"en": a, "fr": b}   becomes   WORDS[0] = a; WORDS[1] = b

So the entries that nothing looks up, such as the words of another language, can be dropped.
"""

import ast
from collections import Counter
from collections.abc import Collection

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.tree import Modules


def entries(table: ast.expr | None) -> dict[int | str | None, ast.expr]:
    """By key. Empty unless it is written out, with whole numbers or texts for its keys."""
    match table:
        case ast.Tuple(items) | ast.List(items):
            return dict(enumerate(items))
        case ast.Dict(keys, values):
            found = dict(zip(map(_key, keys), values, strict=True))
            return found if None not in found and len(found) == len(keys) else {}
    return {}


def entry(table: ast.expr | None, key: ast.expr) -> ast.expr | None:
    return entries(table).get(_key(key))


def split_tables(modules: Modules, facts: Facts, kept: Collection[str]) -> bool:
    """Says whether it found any."""
    nodes = tree.walk(modules.values())
    look_ups: dict[str, list[ast.Subscript]] = {}
    for node in nodes:
        match node:
            case ast.Subscript(ast.Name(name), key, ast.Load()) if entry(facts.value(name), key):
                look_ups.setdefault(name, []).append(node)
    reads = Counter([*tree.read(nodes), *kept])
    new: dict[ast.AST, ast.expr | list[ast.Assign]] = {}
    for name, found in look_ups.items():
        statement = facts.assignments[name][0]
        if len(found) == reads[name] and facts.is_fixed(name) and not statement.targets[1:]:
            table = entries(statement.value)
            names = {key: f"{name}[{position}]" for position, key in enumerate(table)}
            new[statement] = [tree.assign(names[key], value) for key, value in table.items()]
            new |= {look_up: tree.load(names[_key(look_up.slice)]) for look_up in found}
    tree.Replacer(new).rewrite(modules)
    return bool(new)


def _key(node: ast.expr | None) -> int | str | None:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, int | str) else None
