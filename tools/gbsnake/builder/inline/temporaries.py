"""Fits the locals that inlining has brought into main() into as few as will do.

Only 16 locals are read and written with one byte, so each that is saved lets a variable in. A
*value* here is some stores and all the reads that they can reach. Two may share a local unless
one is stored while the other is still to be read.
"""

import ast
import itertools
from collections import Counter, defaultdict

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.effects import first_step
from host_shim.language.flow import Flow, Step

Reads = frozenset[ast.AST]  # those that may come next, with no store to their name on the way


def pack_temporaries(program: ast.Module) -> None:
    main = tree.main_of(program)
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
            tree.set_name(node, naming.slot(number, naming.ENTRY))


def _skip_single_uses(main: ast.FunctionDef) -> None:
    """Make `if a + b:` of `t = a + b` and `if t:`, unless t is read again."""
    pairs = [value for value in _Values(main).all() if len(value) == 2]
    partner = {one: other for pair in pairs for one, other in itertools.permutations(pair)}
    times = Counter(tree.walk_scope(main.body))  # a node may stand in two places
    for block in tree.blocks_of(main):
        for first, second in itertools.pairwise(block[:]):
            if isinstance(first, ast.Assign) and not first.targets[1:]:
                read = partner.get(first.targets[0])
                is_once = read and tree.is_read(read) and times[read] == times[first] == 1
                if is_once and first_step(second, {read}.__contains__, _is_inert):
                    tree.Replacer({read: first.value}).visit(second)
                    block.remove(first)


def _is_inert(node: ast.AST) -> bool:
    """Whether no call can change this value. No inner function shares a local of main()."""
    is_local = isinstance(node, ast.Name) and naming.is_local(node.id)
    return is_local or isinstance(node, ast.Constant)


def _slots_in(code: tree.Code) -> list[ast.AST]:
    names = (node for node in tree.walk_scope(code) if isinstance(node, ast.Name))
    return [node for node in names if naming.is_slot(node.id)]


class _Values:
    """Sorts the mentions of main()'s shared locals into values, and finds which values overlap."""

    def __init__(self, main: ast.FunctionDef) -> None:
        self._value = {node: {node} for node in _slots_in(main.body)}
        self.overlaps: dict[ast.AST, set[ast.AST]] = defaultdict(set)
        uses = {step: _uses(step.code) for step in Flow(main.body).steps}
        for step, after in _reads_after(uses).items():
            stores, reads = uses[step]
            match step.code:
                case ast.Assign(targets):
                    after |= reads.intersection(_slots_in(targets))  # as in `t = a[u] = 0`
                case code if not isinstance(code, ast.AugAssign):
                    after |= reads
            for store, other in itertools.product(stores, [*after, *stores]):
                if tree.name_in(other) != tree.name_in(store):
                    self.overlaps[store].add(other)
                    self.overlaps[other].add(store)
                elif other not in self._value[store]:
                    both = self._value[store] | self._value[other]
                    self._value.update(dict.fromkeys(both, both))

    def all(self) -> list[set[ast.AST]]:
        return list({id(value): value for value in self._value.values()}.values())


def _uses(code: ast.AST | None) -> tuple[list[ast.AST], Reads]:
    """Return the stores and the reads of one step."""
    mentions = _slots_in(code) if code and not isinstance(code, ast.ExceptHandler) else []
    stores = [node for node in mentions if not tree.is_read(node)]
    match code:
        case ast.AugAssign() | ast.Assign([ast.Name()], ast.Constant(None)):
            # The latter frees an object, so it has to use the local that holds that object.
            return stores, frozenset(mentions)
    return stores, frozenset(mentions).difference(stores)


def _reads_after(uses: dict[Step, tuple[list[ast.AST], Reads]]) -> dict[Step, Reads]:
    """Go through the steps backwards, until each knows all the reads that may come after it."""
    before: dict[Step, Reads] = defaultdict(frozenset)
    after: dict[Step, Reads] = {}
    while True:
        known = dict(after)
        for step, (stores, reads) in uses.items():
            # What would be freed after an endless loop is kept for as long as that loop runs.
            following = [before[each] for each in (*step.next, *step.never_next, *step.on_error)]
            after[step] = frozenset().union(*following)
            stored = tree.names(stores)
            kept = (node for node in after[step] if tree.name_in(node) not in stored)
            on_error = (before[each] for each in step.on_error)
            before[step] = reads.union(kept if stored else after[step], *on_error)
        if after == known:
            return after
