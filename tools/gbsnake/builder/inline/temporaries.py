"""Fits the locals that inlining has brought into main() into as few as will do.

Only 16 locals are read and written with one byte, so each that is saved lets a variable in. A
*value* here is some stores and all the reads that they can reach. Two may share a local unless
one is stored while the other is still to be read.
"""

import ast
import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gbsnake.builder.inline.inline import first_step, is_slot
from gbsnake.builder.ir import tree

Reads = frozenset[ast.AST]  # those that may come next, with no store to their name on the way
NO_READS: Reads = frozenset()


class Exits(NamedTuple):
    """What is still to be read after each way out of a block, other than its end."""

    on_break: Reads = NO_READS
    on_continue: Reads = NO_READS
    on_error: Reads = NO_READS


def pack_temporaries(main: ast.FunctionDef) -> None:
    _skip_single_uses(main)
    values = _Values(main)
    places: list[set[ast.AST]] = []  # the mentions that share each local
    for value in sorted(values.all(), key=len, reverse=True):
        rivals = set().union(*(values.overlaps[node] for node in value))
        if (place := next(filter(rivals.isdisjoint, places), None)) is None:
            places.append(place := set())
        place.update(value)
    for number, place in enumerate(places):
        for node in place:
            tree.set_name(node, f"slot{number}#hostmain")


def _skip_single_uses(main: ast.FunctionDef) -> None:
    """`t = a + b` and then `if t:` is `if a + b:`, unless t is read again."""
    pairs = [value for value in _Values(main).all() if len(value) == 2]
    partner = {one: other for pair in pairs for one, other in itertools.permutations(pair)}
    times = Counter(nodes := tree.walk_scope(main.body))  # a node may stand in two places
    blocks = (getattr(node, field, None) for node in [main, *nodes] for field in ("body", "orelse"))
    for block in [each for each in blocks if isinstance(each, list)]:
        for first, second in itertools.pairwise(block[:]):
            if isinstance(first, ast.Assign) and not first.targets[1:]:
                read = partner.get(first.targets[0])
                is_once = read and tree.is_read(read) and times[read] == times[first] == 1
                if is_once and first_step(second, {read}.__contains__, _is_inert):
                    tree.Replacer({read: first.value}).visit(second)
                    block.remove(first)


def _is_inert(node: ast.AST) -> bool:
    """No inner scope has a part in a local of main()."""
    is_local = isinstance(node, ast.Name) and tree.is_local(node.id)
    return is_local or isinstance(node, ast.Constant)


def _slots_in(code: tree.Code) -> list[ast.AST]:
    return [node for node in tree.walk_scope(code) if is_slot(tree.name_in(node) or "")]


class _Values:
    """Goes through main() backwards, with the reads that are still to come."""

    def __init__(self, main: ast.FunctionDef) -> None:
        self._value = {node: {node} for node in _slots_in(main.body)}
        self.overlaps: dict[ast.AST, set[ast.AST]] = defaultdict(set)
        self._block(main.body, NO_READS, Exits())

    def all(self) -> list[set[ast.AST]]:
        return list({id(value): value for value in self._value.values()}.values())

    def _block(self, body: list[ast.stmt], after: Reads, exits: Exits) -> Reads:
        for statement in reversed(body):
            after = self._statement(statement, after | exits.on_error, exits)
        return after | exits.on_error

    def _statement(self, node: ast.stmt, after: Reads, exits: Exits) -> Reads:
        match node:
            case ast.Break():
                return exits.on_break
            case ast.Continue():
                return exits.on_continue
            case ast.If(test, yes, no):
                either = self._block(yes, after, exits) | self._block(no, after, exits)
                return self._step([test], either)
            case ast.While() | ast.For():
                return self._loop(node, after, exits)
            case ast.With(items, body):
                inside = exits._replace(on_error=after)  # it may swallow an error
                return self._step(items, self._block(body, after, inside))
            case ast.Try(body, handlers, orelse, last):
                if last:
                    after = self._block(last, after.union(*exits), exits)
                    exits = Exits(after, after, after)
                caught = exits.on_error.union(
                    *(
                        self._step([h.type or ast.Pass()], self._block(h.body, after, exits))
                        for h in handlers
                    )
                )
                after = self._block(orelse, after, exits)
                return self._block(body, after, exits._replace(on_error=caught))
        return self._step([node], after)

    def _loop(self, node: ast.While | ast.For, after: Reads, exits: Exits) -> Reads:
        is_endless = isinstance(node, ast.While) and getattr(node.test, "value", None) is True
        # With no way out, what is to be freed after it is kept for as long as it runs.
        is_endless = is_endless and tree.has(tree.loop_exits(node.body), ast.Break)
        at_end = NO_READS if is_endless else self._block(node.orelse, after, exits)
        at_top = at_end
        while True:
            turn = self._block(node.body, at_top, Exits(after, at_top, exits.on_error))
            if isinstance(node, ast.For):
                reads = self._step([node.target], turn) | at_end
            else:
                reads = self._step([node.test], turn | at_end)
            if reads <= at_top:
                return self._step([node.iter], at_top) if isinstance(node, ast.For) else at_top
            at_top |= reads

    def _step(self, code: Sequence[ast.AST], after: Reads) -> Reads:
        """For code with no statements inside it."""
        mentions = _slots_in(code)
        stores = [node for node in mentions if not tree.is_read(node)]
        reads = set(mentions).difference(stores)
        match code:
            case [ast.AugAssign()] | [ast.Assign([ast.Name()], ast.Constant(None))]:
                reads.update(stores)  # the latter frees an object, so it has to be where that is
            case [ast.Assign(targets)]:
                after = after.union(reads.intersection(_slots_in(targets)))  # as in `t = a[u] = 0`
            case _:
                after = after.union(reads)
        for store in stores:
            for other in [*after, *stores]:
                if tree.name_in(other) == tree.name_in(store):
                    self._join(store, other)
                else:
                    self.overlaps[store].add(other)
                    self.overlaps[other].add(store)
        stored = set(tree.names(stores))
        return frozenset(reads).union(node for node in after if tree.name_in(node) not in stored)

    def _join(self, first: ast.AST, second: ast.AST) -> None:
        if second not in self._value[first]:
            both = self._value[first] | self._value[second]
            self._value.update(dict.fromkeys(both, both))
