"""Drops what is never used."""

import ast
from collections.abc import Collection

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import ENTRY, Modules

ONLY_ALLOCATE = {"bytearray", "bytes", "dict", "list", "range", "set", "tuple", "~array.array"}


class Pruner:
    """A call stays, as it may have an effect: running out of heap is one.

    The exception is a buffer that the source does read, but only in code that has been dropped.
    """

    def __init__(self, modules: Modules, kept: Collection[str]) -> None:
        self._modules, self._kept = modules, kept
        self._read_in_source = set(tree.read(tree.walk(modules.values())))

    def drop_unread(self, unsure: Collection[str]) -> bool:
        """Says whether any variable, function or class went."""
        has_dropped = False
        while unread := self._unread(unsure):
            has_dropped = True
            for module in self._modules.values():
                module.body = tree.without(module.body, unread)
        return has_dropped

    def _unread(self, unsure: Collection[str]) -> list[ast.stmt]:
        """Of `a = b = 0` it takes out a name that is unread while the other is not."""
        nodes = tree.walk(self._modules.values())
        needed = {*tree.read(nodes), *self._kept}
        needed.update(name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names)
        assignments = []
        for node in nodes:
            if isinstance(node, ast.Assign):
                if is_harmless(node.value, unsure) or self._is_spare_buffer(node):
                    assignments.append(node)
                else:  # `level = None` is read by nobody, but it frees what a call has made
                    needed.update(tree.names(node.targets))

        def is_needed(target: ast.AST) -> bool:
            name = tree.name_in(target)
            return not name or name in needed or tree.is_member(name)

        for each in assignments:
            each.targets = list(filter(is_needed, each.targets))
        top_level = (each for module in self._modules.values() for each in module.body)
        return [
            *(each for each in assignments if not each.targets),
            *(each for each in top_level if not is_needed(each) and is_harmless(each, unsure)),
        ]

    def _is_spare_buffer(self, node: ast.Assign) -> bool:
        if not self._read_in_source.issuperset(tree.names(node.targets)):
            return False
        inside = tree.walk(node.value)
        is_closed = set(tree.read(inside)) <= ONLY_ALLOCATE.union(tree.bound(inside))
        return is_closed and not tree.has(inside, ast.Yield | ast.YieldFrom)


def is_harmless(node: ast.AST | None, unsure: Collection[str]) -> bool:
    """Whether working out this value, or making this definition, can have no effect."""
    parts: list[ast.expr] | list[ast.stmt]
    match node:
        case ast.Name(name):
            return name not in unsure and not tree.is_builtin(name)
        case ast.Tuple(parts) | ast.List(parts):
            pass
        case ast.Dict(keys, parts) if all(isinstance(key, ast.Constant) for key in keys):
            pass
        case ast.FunctionDef(decorator_list=[]):
            parts = tree.defaults(node)
        case ast.ClassDef(bases=[], keywords=[], body=parts, decorator_list=[]):
            pass
        case _:
            return isinstance(node, ast.Constant)
    return all(is_harmless(part, unsure) for part in parts)


def drop_unused_definitions(program: ast.Module) -> None:
    definitions = {tree.name_in(each): each for each in program.body}
    used: list[str | None] = [ENTRY]
    for name in used:
        mentioned = set(tree.read(tree.walk(definitions[name]))) & set(definitions)
        used += sorted(mentioned.difference(used))
    program.body = [each for name, each in definitions.items() if name in used]
