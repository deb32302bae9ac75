"""Finds the reads of a variable that cannot have been set yet, whichever way the code has gone.

It follows every path through a function, or through a file's top level, and takes any condition
to be able to go either way. A read that fails ends its path, so `score += 10` sets nothing.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from host_shim.language.scopes import COMPREHENSIONS, SCOPES, Scope, Scopes, heading, name_in

# Holds (name, True) if some path to here has set the variable, and (name, False) if one has not.
State = frozenset[tuple[str, bool]]
UNREACHED: State = frozenset()


def unset_reads(tree: ast.Module, scopes: Scopes) -> set[ast.Name]:
    """Return each read of a variable that fails whenever it is reached."""
    setters: dict[tuple[Scope | None, str], list[ast.AST]] = defaultdict(list)
    for node, name in scopes.names.items():
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            setters[scopes.owner(node, name), name].append(node)
    found = set()
    for code in ast.walk(tree):
        if isinstance(code, ast.Module | ast.FunctionDef) and code.body:
            scope = scopes.visible(code.body[0])[0]
            # Leave out what another function may set at any time, by `global` or `nonlocal`.
            followed = {
                name
                for name in scope.own - scope.declared.keys()
                if all(scopes.visible(node)[0] is scope for node in setters[scope, name])
                and not any(isinstance(node, ast.arg) for node in setters[scope, name])
            }
            found |= _Paths(scopes, scope).unset_reads(code.body, followed)
    # A global that is only ever added to has no first value, in whatever order functions run.
    added_to = set(map(_added_to_by, ast.walk(tree)))
    for (owner, _), nodes in setters.items():
        if owner is scopes.top and added_to.issuperset(nodes):
            found |= {node for node in nodes if isinstance(node, ast.Name)}
    return found


def _added_to_by(statement: ast.AST) -> ast.expr | None:
    """Return the `n` of `n += 1` or of `n = n + 1`."""
    match statement:
        case ast.AugAssign(target):
            return target
        case ast.Assign([ast.Name(name) as target], ast.BinOp(ast.Name(read))) if read == name:
            return target
    return None


@dataclass
class _Exits:
    """The paths that leave a loop's body early."""

    breaks: State = UNREACHED
    continues: State = UNREACHED


@dataclass
class _Paths:
    """Carries a State through the code of one scope, and notes what each read finds."""

    _scopes: Scopes
    _scope: Scope
    _reads: dict[ast.Name, set[bool]] = field(default_factory=lambda: defaultdict(set))
    _loop_starts: dict[ast.stmt, State] = field(default_factory=dict)
    _exits: _Exits = field(default_factory=_Exits)
    _passed: State = UNREACHED  # all that has held so far: an error may come at any point

    def unset_reads(self, body: list[ast.stmt], names: Iterable[str]) -> set[ast.Name]:
        self._through(body, frozenset((name, False) for name in names))
        return {node for node, is_set in self._reads.items() if is_set == {False}}

    def _through(self, nodes: Iterable[ast.AST | None], state: State) -> State:
        for node in filter(None, nodes):
            state = self._after(node, state)
            self._passed |= state
        return state

    def _after(self, node: ast.AST, state: State) -> State:
        match node:
            case ast.Name(ctx=ast.Load()):
                return self._read(node, state)
            case ast.Name(ctx=ast.Del()):
                return self._set(node, self._read(node, state), is_set=False)
            case ast.Assign(targets, value):
                return self._through([value, *targets], state)
            case ast.AugAssign(ast.Name() as target, _, value):
                return self._through([value], self._read(target, state))
            case ast.If(test, body, orelse):
                state = self._through([test], state)
                return self._through(body, state) | self._through(orelse, state)
            case ast.IfExp(test, body, orelse):
                return self._perhaps([body, orelse], self._through([test], state))
            case ast.BoolOp(_, [first, *rest]):
                return self._perhaps(rest, self._through([first], state))
            case ast.Compare(first, _, [second, *rest]):
                return self._perhaps(rest, self._through([first, second], state))
            case ast.Assert(test, message):  # the compiler can leave asserts out
                return self._perhaps([test, message], state)
            case ast.While() | ast.For():
                return self._after_loop(node, state)
            case ast.Try():
                return self._after_try(node, state)
            case ast.With(items, body):  # which may swallow an error, and go on
                return self._with_errors(body, self._through(items, state))[1]
            case ast.ExceptHandler(kind, _, body):
                return self._through(body, self._set(node, self._through([kind], state)))
            case ast.Break():
                self._exits.breaks |= state
                return UNREACHED
            case ast.Continue():
                self._exits.continues |= state
                return UNREACHED
            case ast.Return() | ast.Raise():
                self._through(ast.iter_child_nodes(node), state)
                return UNREACHED
        if isinstance(node, SCOPES):
            state = self._through(heading(node), state)
            if isinstance(node, COMPREHENSIONS) and not isinstance(node, ast.GeneratorExp):
                self._perhaps(ast.iter_child_nodes(node), state)
        else:
            state = self._through(ast.iter_child_nodes(node), state)
        return self._set(node, state)

    def _perhaps(self, nodes: Iterable[ast.AST | None], state: State) -> State:
        """Note the reads in expressions that may be skipped, and leave the state as it was."""
        for node in nodes:
            self._through([node], state)
        return state

    def _after_loop(self, loop: ast.While | ast.For, state: State) -> State:
        if isinstance(loop, ast.For):
            state, test, target = self._through([loop.iter], state), None, loop.target
        else:
            test, target = loop.test, None
        outer, exits = self._exits, _Exits()
        self._exits = exits
        # Going on from the last visit keeps loops inside loops from multiplying the work.
        start, again = None, state | self._loop_starts.get(loop, UNREACHED)
        while again != start:
            start = self._loop_starts[loop] = again
            tested = self._through([test], start)
            again |= self._through([target, *loop.body], tested)
            again |= exits.continues
        self._exits = outer
        is_endless = isinstance(test, ast.Constant) and test.value
        return exits.breaks | self._through(loop.orelse, UNREACHED if is_endless else tested)

    def _after_try(self, node: ast.Try, state: State) -> State:
        before, self._passed = self._passed, state
        state, at_error = self._with_errors(node.body, state)
        state = self._through(node.orelse, state)
        for handler in node.handlers:
            state |= self._through([handler], at_error)
        if node.finalbody:  # an error, a `return`, a `break` and a `continue` pass through it too
            leaving = self._through(node.finalbody, self._passed)
            if any(isinstance(part, ast.Break | ast.Continue) for part in ast.walk(node)):
                self._exits.breaks |= leaving
                self._exits.continues |= leaving
        self._passed |= before
        return self._through(node.finalbody, state)

    def _with_errors(self, body: list[ast.stmt], state: State) -> tuple[State, State]:
        """Return the state at the end of `body`, and the state wherever an error may leave it."""
        before, self._passed = self._passed, state
        at_end, anywhere = self._through(body, state), self._passed
        self._passed |= before
        return at_end, anywhere

    def _read(self, node: ast.Name, state: State) -> State:
        if self._scopes.owner(node, node.id) is not self._scope:
            return state
        self._reads[node] |= {is_set for is_set in (False, True) if (node.id, is_set) in state}
        return state - {(node.id, False)}

    def _set(self, node: ast.AST, state: State, is_set: bool = True) -> State:
        name = name_in(node)
        if name and (name, not is_set) in state and self._scopes.owner(node, name) is self._scope:
            return state - {(name, not is_set)} | {(name, is_set)}
        return state
