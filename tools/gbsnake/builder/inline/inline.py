"""Moves each function that has one caller into that caller, and copies the very smallest.

A function costs the console some 50 bytes of heap and 84 µs a call. With this pass, the source
can have as many small, named functions as reads best.
"""

import ast
import copy
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from gbsnake.builder.inline.call_graph import Calls
from gbsnake.builder.inline.lifetimes import find_passing, wipe_stacks
from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.effects import first_step
from gbsnake.builder.ir.returns import is_plain, without_returns
from gbsnake.builder.ir.tree import assign, load
from host_shim.language.frames import QUICK_FRAME_WORDS, working_words


def inline_calls(program: ast.Module, unsure: Collection[str], numbers: Iterator[int]) -> bool:
    """Inline once over, and say whether a function went. `numbers` keep the new locals apart."""
    shared = _Functions(program, unsure)
    members = (m for c in program.body if isinstance(c, ast.ClassDef) for m in c.body)
    methods = [member for member in members if isinstance(member, ast.FunctionDef)]
    for host in [*reversed(shared.by_name.values()), *methods]:
        if host not in shared.gone:
            number, movable = next(numbers), shared.to_move | shared.to_copy
            if not movable.isdisjoint(tree.read(tree.walk(host))):
                host.body = _Inliner(host, number, shared).block(host.body)
    program.body = [each for each in program.body if each not in shared.gone]
    if not shared.gone:  # only now is it known how deep each host's stack gets
        wipe_stacks(program, shared.passing)
    return bool(shared.gone)


class _Functions:
    """Which functions to move and which to copy, and what is known of their variables."""

    def __init__(self, program: ast.Module, unsure: Collection[str]) -> None:
        nodes = tree.walk(program)
        self.calls, self.unsure = Calls(program), unsure
        self.by_name, count = self.calls.functions, self.calls.count
        self.to_move = {name for name in self.by_name if count[name] == 1}
        small = {n for n, f in self.by_name.items() if costs.is_cheaper_copied(f, count[n])}
        may_grow = small | self.to_move  # so a function that calls one waits for the next round
        self.to_copy = {
            name for name in small if may_grow.isdisjoint(tree.read(tree.walk(self.by_name[name])))
        } - self.to_move.union(tree.deleted(nodes))  # what make_main.py has set aside stays aside
        self.is_plain = cache(is_plain)
        self.passing = find_passing(program)  # what may hold a large object that is dropped
        self.gone: set[ast.stmt] = set()
        self.changing = {name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names}
        staying = self.by_name.keys() - self.to_move - self.to_copy - {naming.ENTRY}
        self.likely_global = self.calls.reached_from(staying)


class _Inliner(tree.Rewriter):
    def __init__(self, host: ast.FunctionDef, number: int, functions: _Functions) -> None:
        self._host, self._number, self._functions = host, number, functions
        self._own_slots, self._stack = len(costs.locals_of(host)), working_words(host.body)
        self._slots_taken = 0  # calls follow one another, so they all use the same few locals
        self._large: list[str] = []  # each use of a local for a large object

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, tree.SCOPES):
            return node
        if isinstance(node, ast.Call) and (value := self._as_expression(node)):
            return self.visit(value)
        if isinstance(node, ast.stmt) and (call := self._first_call(node)):
            expanded = self._expand(node, call)
            if expanded is not None:
                return [tree.placed(each, tree.place_of(node)) for each in expanded]
        return self.generic_visit(node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        start = len(self._large)
        super().generic_visit(node)
        if isinstance(node, ast.Try):  # an error may end an inlined call before it has let go
            for handler in node.handlers:
                handler.body[:0] = _clearing(sorted(set(self._large[start:])))
        return node

    # -- which calls

    def _is_inert(self, node: ast.AST) -> bool:
        """Whether a node has the same value before and after any call."""
        name = node.id if isinstance(node, ast.Name) else ""
        is_local = naming.is_local(name) and name not in self._functions.changing
        is_fixed = name in self._functions.by_name or naming.is_native(name)
        return isinstance(node, ast.Constant) or is_local or is_fixed

    def _callee(self, call: ast.AST) -> ast.FunctionDef | None:
        """Return the function that a node calls, if it may be inlined there."""
        if not isinstance(call, ast.Call) or call.keywords or tree.has(call.args, ast.Starred):
            return None
        name, functions = tree.name_in(call.func) or "", self._functions
        if name == self._host.name or not (name in functions.to_move or name in functions.to_copy):
            return None
        callee = functions.by_name[name]
        fits = 0 <= len(callee.args.args) - len(call.args) <= len(callee.args.defaults)
        # A parameter that keeps its name would hide the builtin of that name.
        hidden = set(map(naming.spelling, tree.names(tree.parameters(self._host))))
        is_clear = hidden.isdisjoint(tree.read(tree.walk(callee.body)))
        return callee if fits and is_clear and functions.is_plain(callee) else None

    def _first_call(self, node: ast.AST) -> ast.Call | None:
        call = first_step(node, self._callee, self._is_inert)
        return call if isinstance(call, ast.Call) else None

    # -- which arguments need no local

    def _arguments(self, callee: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr]:
        names, defaults = tree.names(callee.args.args), callee.args.defaults
        left_out = defaults[len(defaults) - len(names) + len(call.args) :]
        return dict(zip(names, [*call.args, *left_out], strict=True))

    def _shared(self, callee: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr]:
        """Return the arguments that can stand wherever the callee reads its parameter."""
        inside, functions = tree.walk(callee.body), self._functions
        reads, changed = tree.read(inside), tree.bound(inside)
        shared, others = {}, []
        for parameter, value in self._arguments(callee, call).items():
            name = tree.name_in(value) or ""
            is_steady = self._is_inert(value) and not tree.is_on_heap(value)
            if naming.is_global(name) and not is_steady and name not in functions.unsure:
                is_cheap = reads.count(parameter) <= 2 or name not in functions.likely_global
                is_steady = is_cheap and name not in functions.calls.changed_by(call)
            if is_steady and parameter not in changed:
                shared[parameter] = value
            else:
                others.append((parameter, value))
        # The last of the others can be worked out in place, if it is used once and at once.
        for parameter, value in others[-1:]:
            is_once = reads.count(parameter) == 1 and parameter not in changed
            if is_once and self._reads_first(callee, parameter):
                shared[parameter] = value
        return shared

    def _reads_first(self, callee: ast.FunctionDef, name: str) -> bool:
        return bool(first_step(callee.body[0], lambda n: tree.name_in(n) == name, self._is_inert))

    # -- moving code

    def _as_expression(self, call: ast.Call) -> ast.expr | None:
        callee = self._callee(call)
        if not (callee and self._is_expression(callee, call) and self._has_room(callee, 0)):
            return None
        callee = self._copy_of(call)
        self._absorb(callee)
        value = _Substitute(self._arguments(callee, call)).visit(vars(callee.body[0])["value"])
        assert isinstance(value, ast.expr)
        return value

    def _expand(self, statement: ast.stmt, call: ast.Call) -> list[ast.stmt] | None:
        """Return the statement with the callee's body in place of the call, or else None."""
        callee = self._copy_of(call)
        if self._is_expression(callee, call):
            return None
        arguments, shared = self._arguments(callee, call), self._shared(callee, call)
        own = [name for name in costs.locals_of(callee) if name not in shared]
        taken = self._slots_taken
        slots = {name: self._slot(taken + index, name) for index, name in enumerate(own)}
        targets, rest = _targets_of(statement, call), list[ast.stmt]()
        if targets is None:
            targets, rest = [self._slot(taken + len(own), callee.name)], [statement]
        body = without_returns(callee.body, targets)
        if body is None or not self._has_room(callee, len(own) + len(rest)):
            return None
        self._absorb(callee)
        results = {tree.name_in(each): each for each in getattr(statement, "targets", ())}
        for node in tree.walk(body):
            if isinstance(node, ast.Name) and node.id in results:
                tree.once_named(node, tree.first_name(results[node.id]))
        tree.rename(body, slots)
        body = _Substitute(shared).block(body)
        body[:0] = [
            assign(tree.once_named(ast.Name(slots[name], ast.Store()), name), value)
            for name, value in arguments.items()
            if name in slots
        ]
        passing = [slots[name] for name in own if name in self._functions.passing]
        holding = [*_holding_objects(body, self._functions.by_name), *passing]
        releases = _clearing(name for name in dict.fromkeys(holding) if name in slots.values())
        if rest:
            result: ast.expr = load(targets[0])
            if isinstance(last := body[-1], ast.Assign) and not releases:
                body, result = body[:-1], last.value  # the one `return` needs no local
            elif callee.name in self._functions.passing:
                rest += _clearing(targets)
            tree.Replacer({call: result}).visit(statement)
        self._slots_taken += len(own) + bool(rest)
        body = self.block(body) + releases
        # The result is dead once it has been tested, but not before a second call has run.
        if len(rest) == 1 and isinstance(statement, ast.If) and not self._first_call(statement):
            self._slots_taken = taken
        body += self.block(rest)
        self._slots_taken = taken
        return body

    def _copy_of(self, call: ast.Call) -> ast.FunctionDef:
        """Return the function that is called, or a copy of it if it has other calls too."""
        callee = self._functions.by_name[tree.name_in(call.func) or ""]
        return tree.copy_of(callee) if callee.name in self._functions.to_copy else callee

    def _is_expression(self, callee: ast.FunctionDef, call: ast.Call) -> bool:
        is_one_value = tree.has(callee.body[:1], ast.Return) and bool(vars(callee.body[0])["value"])
        return is_one_value and len(self._shared(callee, call)) == len(callee.args.args)

    def _slot(self, index: int, original: str) -> str:
        """Name the host's local for one of the callee's, or for its result."""
        if original in self._functions.passing:
            # Each store to it may free an object, so temporaries.py must not move any of them.
            name = naming.local(f"large{index}", f"in{self._number}")
            self._large.append(name)
            self._functions.passing.add(name)
            return name
        return naming.slot(index, self._number)

    def _has_room(self, callee: ast.FunctionDef, slots: int) -> bool:
        """Whether the host's frame stays off the heap, where a call is four times slower."""
        if self._host.name == naming.ENTRY or self._own_slots + self._stack > QUICK_FRAME_WORDS:
            return True  # it is there anyway
        stack = max(self._stack, working_words(callee.body))
        return self._own_slots + self._slots_taken + slots + stack <= QUICK_FRAME_WORDS

    def _absorb(self, callee: ast.FunctionDef) -> None:
        """Note that the callee is now part of the host, for tracebacks too."""
        if callee.name in self._functions.to_move:
            self._functions.to_move.remove(callee.name)
            self._functions.gone.add(callee)
        parts = vars(self._host).setdefault("inlined", [])
        parts += [*filter(None, [tree.place_of(callee)]), *vars(callee).get("inlined", [])]


class _Substitute(tree.Rewriter):
    def __init__(self, values: dict[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy.copy(self._values[node.id]) if node.id in self._values else node


def _holding_objects(body: list[ast.stmt], functions: costs.Functions) -> list[str]:
    """List the names that this code may leave holding something that it has made on the heap."""
    makers = (
        node
        for node in tree.walk(body)
        if isinstance(node, ast.withitem)
        or (isinstance(node, ast.Assign) and costs.makes_object(node.value, functions))
        or (isinstance(node, ast.AugAssign) and costs.makes_object(node, functions))
    )
    return [name for node in makers for name in tree.bound(tree.walk(node))]


def _clearing(names: Iterable[str]) -> list[ast.stmt]:
    """Set these locals to None, so that what they hold does not outlast its call."""
    return [assign(name, ast.Constant(None)) for name in names]


def _targets_of(statement: ast.stmt, call: ast.Call) -> list[str] | None:
    """List the names that get the call's result, or None if the statement does more than that."""
    match statement:
        case ast.Expr(value) if value is call:
            return []
        case ast.Assign(targets, value) if value is call:
            names = tree.names(targets)
            return names if len(names) == len(targets) else None
    return None
