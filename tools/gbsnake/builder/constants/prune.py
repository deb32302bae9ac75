"""Drops the variables, functions and classes that nothing uses."""

import ast
from collections import Counter
from collections.abc import Collection

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.effects import ONLY_ALLOCATE, is_harmless
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.tree import Modules


class Pruner:
    """Drops unread names. A call stays, as it may have an effect: running out of heap is one.

    The exception is a buffer that the source does read, but only in code that has been dropped.
    """

    def __init__(self, modules: Modules, facts: Facts, kept: Collection[str]) -> None:
        self._modules, self._kept = modules, kept
        self._read_in_source = set(facts.reads)

    def drop_unread(self, unsure: Collection[str]) -> bool:
        """Drop all that is never read. Says whether there was any."""
        nodes = tree.walk(self._modules.values())
        reads = Counter([*tree.read(nodes), *self._kept])
        reads.update(name for node in nodes if type(node) is ast.Nonlocal for name in node.names)
        assignments = [node for node in nodes if type(node) is ast.Assign]
        for each in assignments:  # `level = None` is read by nobody, but it frees what a call made
            if not (is_harmless(each.value, unsure) or self._is_spare_buffer(each)):
                reads.update(tree.names(each.targets))
        has_dropped = False
        while unread := self._unread(assignments, reads, unsure):
            has_dropped = True
            gone = set(tree.walk(unread))
            reads -= Counter(tree.read(gone))
            assignments = [each for each in assignments if each not in gone]
            for module in self._modules.values():
                tree.remove(module.body, unread)
        return has_dropped

    def _unread(
        self, assignments: list[ast.Assign], needed: Collection[str], unsure: Collection[str]
    ) -> set[ast.stmt]:
        """Return the statements that can go. An unread `a` is taken out of `a = b = 0` at once."""

        def is_needed(target: ast.AST) -> bool:
            name = tree.name_in(target)
            return not name or name in needed or naming.is_member(name)

        for each in assignments:
            each.targets = list(filter(is_needed, each.targets))
        top_level = (each for module in self._modules.values() for each in module.body)
        unread = {each for each in top_level if not is_needed(each) and is_harmless(each, unsure)}
        return unread.union(each for each in assignments if not each.targets)

    def _is_spare_buffer(self, node: ast.Assign) -> bool:
        if not self._read_in_source.issuperset(tree.names(node.targets)):
            return False
        inside = tree.walk(node.value)
        is_closed = set(tree.read(inside)) <= ONLY_ALLOCATE.union(tree.bound(inside))
        return is_closed and not tree.has(inside, ast.Yield | ast.YieldFrom)


def drop_unused_definitions(program: ast.Module) -> bool:
    """Drop each function and class that main() does not lead to. Says whether there was any.

    What is left may run, so a mark of tree.refuse_if_kept() in it stops the build."""
    used = tree.with_definitions(tree.load(naming.ENTRY), program)
    for node in used:
        if reason := getattr(node, tree.REFUSAL, None):
            tree.refuse(node, reason)
    count = len(program.body)
    program.body = list(filter(set(used).__contains__, program.body))
    return len(program.body) < count
