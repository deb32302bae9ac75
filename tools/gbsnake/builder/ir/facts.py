"""What the passes may be sure of: which names have a value whenever they are read."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import filterfalse

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import LOAD, Modules

Bound = frozenset[str] | None  # the names that surely have a value; None where code never gets
PLAIN_DECORATORS = ("property", "staticmethod", "classmethod")


class Facts:
    """True of the modules as they are now: make new ones after a change."""

    def __init__(self, modules: Modules) -> None:
        nodes = list(tree.walk(modules.values()))
        self.bindings: dict[str, list[ast.AST]] = defaultdict(list)
        self.assignments: dict[str, list[ast.Assign]] = defaultdict(list)  # of the plain kind
        self._mentions: dict[str, set[str]] = defaultdict(set)
        self.unsure = set(tree.deleted(nodes))
        for node in nodes:
            if (name := tree.name_in(node)) and not tree.is_read(node):
                self.bindings[name].append(node)
            if isinstance(node, ast.Assign):
                for name in tree.names(node.targets):
                    self.assignments[name].append(node)
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                # Not its members: the walk covers them, and other classes have the same names.
                inside = tree.names(tree.walk(node.body))
                self._mentions[node.name].update(filterfalse(tree.is_member, inside))
            if isinstance(node, ast.FunctionDef):
                self.unsure |= unsure_locals(node)
        everywhere = Counter(tree.names(nodes))
        self.straight = {statement for module in modules.values() for statement in module.body}
        for name, module in modules.items():
            self._mentions[name + LOAD] = _Flow(module.body, set).used
        for name, module in modules.items():
            self._follow(name, module, everywhere)

    def _follow(self, name: str, module: ast.Module, everywhere: Counter[str]) -> None:
        @cache
        def reach(start: str) -> set[str]:
            found, pending = {start, name + LOAD}, [] if start == name + LOAD else [start]
            for each in pending:
                pending += self._mentions.get(each, set()) - found
                found |= self._mentions.get(each, set())
            return found

        flow = _Flow(module.body, lambda names: set().union(*map(reach, names)))
        suspects = flow.unsure
        if flow.at_end is not None:
            elsewhere = everywhere - Counter(tree.names(tree.walk_scope(module.body)))
            suspects |= set(elsewhere) - flow.at_end
        own = {each for each in suspects if each.startswith(name + ":")}
        self.unsure |= own - {name + ":", name + LOAD}

    def value(self, name: str) -> ast.expr | None:
        """The expression that is its only value, whenever it is read."""
        assignments = self.assignments.get(name)
        if not assignments or len(assignments) < len(self.bindings[name]):
            return None
        first, *others = (each.value for each in assignments)
        is_only = all(_is_same_constant(first, other) for other in others)
        return first if is_only and self._is_sure(name) else None

    def is_fixed(self, name: str) -> bool:
        """Whether it is given one object, once, before anything reads it."""
        sites = self.bindings.get(name, [])
        statements = self.assignments.get(name) or sites
        return len(sites) == 1 and statements[0] in self.straight and self._is_sure(name)

    def _is_sure(self, name: str) -> bool:
        return name not in self.unsure and (tree.is_global(name) or tree.is_local(name))


def _is_same_constant(first: ast.expr, second: ast.expr) -> bool:
    are_constants = isinstance(first, ast.Constant) and isinstance(second, ast.Constant)
    return are_constants and ast.dump(first) == ast.dump(second) and not tree.is_on_heap(first)


def read_before_set(function: ast.FunctionDef) -> set[str]:
    """The names that it may read when it has not given them a value, or has deleted that."""
    flow = _Flow(function.body, set, tree.names(tree.parameters(function)))
    return flow.unsure.union(tree.deleted(tree.walk_scope(function.body)))


def unsure_locals(function: ast.FunctionDef) -> set[str]:
    """Its locals that may be read while unset. Any that an inner function reads may be."""
    level = tree.walk_scope(function.body)
    own = set(filter(tree.is_local, tree.bound(level)))
    inner = (node for node in level if isinstance(node, tree.SCOPES))
    return own & read_before_set(function).union(tree.read(tree.walk(inner)))


class _Flow:
    """Follows statements in order. `reach` adds all that using some names might touch."""

    def __init__(
        self,
        body: list[ast.stmt],
        reach: Callable[[list[str]], set[str]],
        given: Iterable[str] = (),
    ) -> None:
        self._reach = reach
        self.used: set[str] = set()
        self.unsure: set[str] = set()
        self.at_end = self._block(body, frozenset(given))

    def _block(self, statements: list[ast.stmt], bound: Bound) -> Bound:
        for statement in statements:
            bound = None if bound is None else self._statement(statement, bound)
        return bound

    def _run(self, parts: Iterable[ast.AST | None], bound: frozenset[str]) -> frozenset[str]:
        present = list(filter(None, parts))
        touched = self._reach(tree.read(tree.walk(present)))
        self.used |= touched
        self.unsure |= touched - bound
        return bound.union(tree.bound(tree.walk_scope(present)))

    def _statement(self, node: ast.stmt, bound: frozenset[str]) -> Bound:
        match node:
            case ast.If():
                self._run([node.test], bound)
                return _either(self._block(node.body, bound), self._block(node.orelse, bound))
            case ast.While() | ast.For():
                head = [node.test] if isinstance(node, ast.While) else [node.iter, node.target]
                self._block(node.body, self._run(head, bound))
                self._block(node.orelse, bound)
                is_endless = isinstance(head[0], ast.Constant) and head[0].value
                can_end = isinstance(node, ast.For) or not is_endless
                return bound if can_end or tree.has(tree.walk(node), ast.Break) else None
            case ast.Try():
                ends = [self._block(node.body + node.orelse, bound)]
                for handler in node.handlers:
                    self.unsure.update(tree.names([handler]))  # it is deleted afterwards
                    ends.append(self._block(handler.body, self._run([handler.type], bound)))
                end, last = _either(*ends), self._block(node.finalbody, bound)
                return None if end is None or last is None else end | last
            case ast.With():
                inside = self._run(node.items, bound)
                end = self._block(node.body, inside)
                # Anything but a file might swallow an error halfway.
                opened = (getattr(item.context_expr, "func", node) for item in node.items)
                return end if all(tree.name_in(each) == "open" for each in opened) else inside
            case ast.FunctionDef() | ast.ClassDef():
                self._run(_run_by_defining(node), bound)
                return bound | {node.name}
        after = self._run([node], bound)
        return (
            None if isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue) else after
        )


def _either(*ends: Bound) -> Bound:
    reached = [end for end in ends if end is not None]
    return frozenset.intersection(*reached) if reached else None


def is_accessor(decorator: ast.expr) -> bool:
    return getattr(decorator, "attr", None) in ("setter", "getter", "deleter")


def _is_plain_decorator(node: ast.expr) -> bool:
    """Whether it is a decorator that does not call the function."""
    return is_accessor(node) or tree.name_in(node) in PLAIN_DECORATORS


def _run_by_defining(node: ast.stmt) -> list[ast.AST]:
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node]
    if not all(map(_is_plain_decorator, node.decorator_list)):
        return [node]
    parts: list[ast.AST] = [*tree.heading(node)]
    for member in node.body if isinstance(node, ast.ClassDef) else ():
        parts += _run_by_defining(member)
    return parts
