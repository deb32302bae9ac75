"""Finds the reads of a variable that cannot have been set yet, whichever way the code has gone.

It follows every path through a function, or through a file's top level, and takes any condition
to be able to go either way. A read that fails ends its path, so `score += 10` sets nothing.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from gbsnake.builder.ir.tree import walk
from host_shim.language.flow import Flow
from host_shim.language.scopes import COMPREHENSIONS, SCOPES, Scope, Scopes, heading, name_in

# Holds (name, True) if some path to here has set the variable, and (name, False) if one has not.
State = frozenset[tuple[str, bool]]


def unset_reads(tree: ast.Module, scopes: Scopes) -> set[ast.Name]:
    """Return each read of a variable that fails whenever it is reached."""
    setters: dict[tuple[Scope | None, str], list[ast.AST]] = defaultdict(list)
    for node, name in scopes.names.items():
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            setters[scopes.owner(node, name), name].append(node)
    found, all_nodes = set(), walk(tree)
    for code in all_nodes:
        if isinstance(code, (ast.Module, ast.FunctionDef)) and code.body:
            scope = scopes.visible(code.body[0])[0]
            # Leave out what another function may set at any time, by `global` or `nonlocal`.
            followed = {
                name
                for name in scope.own - scope.declared.keys()
                if all(scopes.visible(node)[0] is scope for node in setters[scope, name])
                and not any(isinstance(node, ast.arg) for node in setters[scope, name])
            }
            if followed:
                found |= _Paths(scopes, scope).unset_reads(code.body, followed)
    # A global that is only ever added to has no first value, in whatever order functions run.
    added_to = set(map(_added_to_by, all_nodes))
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
class _Paths:
    """Carries a State through the code of one scope, and notes what each read finds."""

    _scopes: Scopes
    _scope: Scope
    _reads: dict[ast.Name, set[bool]] = field(default_factory=lambda: defaultdict(set))

    def unset_reads(self, body: list[ast.stmt], names: Iterable[str]) -> set[ast.Name]:
        start: State = frozenset((name, False) for name in names)
        Flow(body).follow(start, self._after, frozenset.union)
        return {node for node, is_set in self._reads.items() if is_set == {False}}

    def _through(self, nodes: Iterable[ast.AST | None], state: State) -> State:
        for node in filter(None, nodes):
            state = self._after(node, state)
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
            case ast.IfExp(test, body, orelse):
                return self._perhaps([body, orelse], self._through([test], state))
            case ast.BoolOp(_, [first, *rest]):
                return self._perhaps(rest, self._through([first], state))
            case ast.Compare(first, _, [second, *rest]):
                return self._perhaps(rest, self._through([first, second], state))
            case ast.Assert(test, message):  # the compiler can leave asserts out
                return self._perhaps([test, message], state)
            case ast.ExceptHandler():
                return self._set(node, state)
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
