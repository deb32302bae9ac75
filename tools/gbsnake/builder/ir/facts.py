"""What the passes may be sure of: which names have a value whenever they are read."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from itertools import filterfalse

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.tree import Modules
from host_shim.graphs import reached
from host_shim.language.flow import Flow

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
PLAIN_DECORATORS = ("property", "staticmethod", "classmethod")


class Facts:
    """What is true of the modules as they are now. A change makes these stale."""

    def __init__(self, modules: Modules, doubts: Collection[str] | None = None) -> None:
        """Find the facts. Pass the last `unsure` as `doubts` if it cannot have grown, for speed."""
        self.nodes = nodes = tree.walk(modules.values())
        self.reads = Counter(tree.read(nodes))
        self.bindings: dict[str, list[ast.AST]] = defaultdict(list)  # all that sets or deletes one
        self.assignments: dict[str, list[ast.Assign]] = defaultdict(list)  # `name = value`
        self.straight = {statement for module in modules.values() for statement in module.body}
        for node in nodes:
            if type(node) in tree.NAME_FIELDS and not tree.is_read(node):
                if name := tree.name_in(node):
                    self.bindings[name].append(node)
            elif type(node) is ast.Assign:
                for name in tree.names(node.targets):
                    self.assignments[name].append(node)
        self.unsure = set(tree.deleted(nodes))  # the names that may be read while they are unset
        if doubts is None or any(map(naming.is_local, doubts)):
            functions = (node for node in nodes if type(node) is ast.FunctionDef)
            self.unsure = self.unsure.union(*map(unsure_locals, functions))
        if doubts is None or any(map(naming.is_global, doubts)):
            self._find_unsure_globals(modules)

    def _find_unsure_globals(self, modules: Modules) -> None:
        self._mentions: dict[str, set[str]] = defaultdict(set)
        for node in self.nodes:
            if isinstance(node, DEFINITIONS):
                # Not its members: the walk covers them, and other classes have the same names.
                inside = tree.names(tree.walk(node.body))
                self._mentions[node.name].update(filterfalse(naming.is_member, inside))
        self._reach = cache(self._reach_of)
        paths = {name: _Paths(module.body) for name, module in modules.items()}
        self._mentions |= {naming.loader(name): paths[name].read() for name in modules}
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for name in filter(naming.is_global, tree.names(self.nodes)):
            counts[naming.module_of(name)][name] += 1
        for name, module in modules.items():
            unsure, at_end = paths[name].unset_reads([], partial(self._reach, naming.loader(name)))
            if at_end is not None:  # a function or another module may then read the rest
                elsewhere = counts[name] - Counter(tree.names(tree.walk_scope(module.body)))
                unsure |= elsewhere.keys() - at_end
            unsure -= {naming.module(name), naming.loader(name)}
            self.unsure |= unsure & counts[name].keys()

    def _reach_of(self, loading: str, start: str) -> set[str]:
        """Return all that using a name might read, while the loader `loading` is running."""
        found = reached([start], lambda n: () if n == loading else self._mentions.get(n, ()))
        return {loading, *found}

    def value(self, name: str) -> ast.expr | None:
        """Return the expression that a name stands for at every read, if there is just one."""
        assignments = self.assignments.get(name)
        if not assignments or len(assignments) < len(self.bindings[name]):
            return None
        first, *others = (each.value for each in assignments)
        is_only = all(_is_same_constant(first, other) for other in others)
        return first if is_only and self._is_sure(name) else None

    def is_fixed(self, name: str) -> bool:
        """Whether a name is given one object, once, before anything reads it."""
        sites = self.bindings.get(name, [])
        statements = self.assignments.get(name) or sites
        return len(sites) == 1 and statements[0] in self.straight and self._is_sure(name)

    def _is_sure(self, name: str) -> bool:
        return name not in self.unsure and (naming.is_global(name) or naming.is_local(name))


def _is_same_constant(first: ast.expr, second: ast.expr) -> bool:
    if not (isinstance(first, ast.Constant) and isinstance(second, ast.Constant)):
        return False
    return repr(first.value) == repr(second.value) and not tree.is_on_heap(first)


def read_before_set(function: ast.FunctionDef) -> set[str]:
    """Return the names that a function may read before it has set them, or after a `del`."""
    unsure, _ = _Paths(function.body).unset_reads(tree.names(tree.parameters(function)))
    return unsure.union(tree.deleted(tree.walk_scope(function.body)))


def unsure_locals(function: ast.FunctionDef) -> set[str]:
    """Return the locals that may be read while unset, with any that an inner function reads."""
    level = tree.walk_scope(function.body)
    own = set(filter(naming.is_local, tree.bound(level)))
    inner = (node for node in level if isinstance(node, tree.SCOPES))
    return own and own & read_before_set(function).union(tree.read(tree.walk(inner)))


class _Paths:
    """What each step of some statements reads and sets."""

    def __init__(self, body: list[ast.stmt]) -> None:
        self._flow = Flow(body)
        self._uses = {step.code: _uses(step.code) for step in self._flow.steps if step.code}

    def read(self) -> set[str]:
        return {name for reads, _ in self._uses.values() for name in reads}

    def unset_reads(
        self, given: Iterable[str], reach: Callable[[str], set[str]] | None = None
    ) -> tuple[set[str], frozenset[str] | None]:
        """Return the names that may be read while unset, and those that are set at the end.

        `reach` gives all that reading a name might read in turn, as a function's name does."""
        unsure: set[str] = set()

        def through(code: ast.AST, bound: frozenset[str]) -> frozenset[str]:
            reads, sets = self._uses[code]
            unsure.update(set(reads).union(*map(reach, reads) if reach else ()) - bound)
            if isinstance(code, ast.ExceptHandler):  # whose name is deleted afterwards
                unsure.update(tree.names([code]))
            return bound.union(sets) if sets else bound

        return unsure, self._flow.follow(frozenset(given), through, frozenset.intersection)


def _uses(code: ast.AST) -> tuple[list[str], list[str]]:
    """Return the names that one step reads, and those that it sets."""
    if isinstance(code, ast.ExceptHandler):
        return [], []
    sets = [] if isinstance(code, ast.Expr | ast.Return) else tree.bound(tree.walk_scope(code))
    return tree.read(tree.walk(_run_by_defining(code))), sets


def is_accessor(decorator: ast.expr) -> bool:
    return getattr(decorator, "attr", None) in ("setter", "getter", "deleter")


def _is_plain_decorator(node: ast.expr) -> bool:
    """Whether a decorator is sure not to call its function."""
    return is_accessor(node) or tree.name_in(node) in PLAIN_DECORATORS


def _run_by_defining(node: ast.AST) -> list[ast.AST]:
    """List the parts of some code that may run at once. The body of a plain `def` does not."""
    if not isinstance(node, DEFINITIONS) or not all(map(_is_plain_decorator, node.decorator_list)):
        return [node]
    parts: list[ast.AST] = [*tree.heading(node)]
    for member in node.body if isinstance(node, ast.ClassDef) else ():
        parts += _run_by_defining(member)
    return parts
