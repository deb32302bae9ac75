"""Drops what is never used."""

import ast
from collections.abc import Collection

from gbsnake.build.linker import tree
from gbsnake.build.linker.tree import ENTRY, Modules


def drop_unread_values(modules: Modules, unsure: Collection[str], kept: Collection[str]) -> bool:
    """Says whether any went. A call stays, as it may have an effect: running out of heap is one."""

    def is_harmless(value: ast.AST) -> bool:
        if isinstance(value, ast.Name):
            return value.id not in unsure and not tree.is_builtin(value.id)
        if isinstance(value, ast.Tuple | ast.List):
            return all(map(is_harmless, value.elts))
        return isinstance(value, ast.Constant)

    has_dropped = False
    while True:
        nodes = list(tree.walk(modules.values()))
        needed = {*tree.read(nodes), *kept}
        needed.update(name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names)
        unread = [
            node
            for node in nodes
            if isinstance(node, ast.Assign)
            and is_harmless(node.value)
            and all(
                isinstance(t, ast.Name) and t.id not in needed and t.id[0] != "."
                for t in node.targets
            )
        ]
        if not unread:
            return has_dropped
        has_dropped = True
        for module in modules.values():
            module.body = tree.without(module.body, unread)


def drop_unused_definitions(program: ast.Module) -> None:
    definitions = {tree.name_in(each): each for each in program.body}
    used: list[str | None] = [ENTRY]
    for name in used:
        mentioned = set(tree.read(tree.walk(definitions[name]))) & set(definitions)
        used += mentioned.difference(used)
    program.body = [each for name, each in definitions.items() if name in used]
