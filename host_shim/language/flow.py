"""The ways that control can take through a block of statements, as a graph of steps.

Any test may go either way, except that `while True` goes on, and any step may raise an error.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

State = TypeVar("State")


@dataclass(eq=False)
class Step:
    """A piece of code with no branch of statements in it.

    That is a simple statement, a `def`, a `class`, a test, what a `for` runs over, its target, an
    item of a `with`, or the type of an `except`. An ExceptHandler stands only for its `as name`.
    """

    code: ast.AST | None  # None where ways only meet or part
    next: "list[Step]"
    on_error: "list[Step]"
    never_next: "list[Step]" = field(default_factory=list)  # after a loop that has no way out


class _Exits(NamedTuple):
    on_break: list[Step]
    on_continue: list[Step]
    on_error: list[Step]


class Flow:
    """The graph of a function's body, or of a module's top level."""

    def __init__(self, body: list[ast.stmt]) -> None:
        self._end = Step(None, [], [])
        self.steps = [self._end]  # from the last in the source to the first
        nowhere = _Exits([], [], [])
        self._add(None, self._block(body, [self._end], nowhere), nowhere)

    def follow(
        self,
        start: State,
        through: Callable[[ast.AST, State], State],
        join: Callable[[State, State], State],
    ) -> State | None:
        """Carry a state along every way, until nothing changes any more.

        `through` gives the state after a step's code, and `join` the state where two ways meet.
        Returns the state at the end of the body, or None if no way leads there.
        """
        before, pending = {self.steps[-1]: start}, {self.steps[-1]}

        def arrive(targets: list[Step], state: State) -> None:
            for target in targets:
                joined = join(before[target], state) if target in before else state
                if joined != before.get(target):
                    before[target] = joined
                    pending.add(target)

        while pending:
            for step in filter(pending.__contains__, reversed(self.steps)):
                pending.remove(step)
                state = before[step]
                after = through(step.code, state) if step.code else state
                arrive(step.next, after)
                if step.on_error:
                    arrive(step.on_error, join(state, after))
        return before.get(self._end)

    # Each of these takes the steps that come after some code, and returns those that start it.

    def _add(self, code: ast.AST | None, after: list[Step], exits: _Exits) -> list[Step]:
        self.steps.append(Step(code, after, exits.on_error))
        return self.steps[-1:]

    def _block(self, body: list[ast.stmt], after: list[Step], exits: _Exits) -> list[Step]:
        for node in reversed(body):
            if isinstance(node, ast.If):
                otherwise = self._block(node.orelse, after, exits)
                then = self._block(node.body, after, exits)
                after = self._add(node.test, then + otherwise, exits)
            elif isinstance(node, ast.While | ast.For):
                after = self._loop(node, after, exits)
            elif isinstance(node, ast.Try):
                after = self._try(node, after, exits)
            elif isinstance(node, ast.With):
                after = self._with(node, after, exits)
            elif isinstance(node, ast.Break | ast.Continue):
                after = exits.on_break if isinstance(node, ast.Break) else exits.on_continue
            else:  # a `return` meets each `finally` that an error would
                leaves = isinstance(node, ast.Return | ast.Raise)
                after = self._add(node, [] if leaves else after, exits)
        return after

    def _loop(self, node: ast.While | ast.For, after: list[Step], exits: _Exits) -> list[Step]:
        done = self._block(node.orelse, after, exits)
        top = Step(getattr(node, "test", None), [], exits.on_error)
        turn = self._block(node.body, [top], _Exits(after, [top], exits.on_error))
        if isinstance(node, ast.For):
            turn = self._add(node.target, turn, exits)
        is_endless = isinstance(top.code, ast.Constant) and top.code.value
        top.next = turn if is_endless else turn + done
        if is_endless and not can_break(node.body):
            top.never_next = done
        self.steps.append(top)
        return self._add(node.iter, [top], exits) if isinstance(node, ast.For) else [top]

    def _try(self, node: ast.Try, after: list[Step], exits: _Exits) -> list[Step]:
        if node.finalbody:
            leaving = exits.on_error
            if loop_exits([node]):
                leaving = leaving + exits.on_break + exits.on_continue
            # It has steps of its own for the usual way, unless those would double at each depth.
            if any(isinstance(p, ast.Try) for each in node.finalbody for p in ast.walk(each)):
                after = early = self._block(node.finalbody, after + leaving, exits)
            else:
                after = self._block(node.finalbody, after, exits)
                early = self._block(node.finalbody, leaving, exits)
            exits = _Exits(early, early, early)
        caught = exits.on_error
        for handler in reversed(node.handlers):
            handling = self._block(handler.body, after, exits)
            named = self._add(handler, handling, exits) if handler.name else handling
            caught = self._add(handler.type, named, exits) + caught
        after = self._block(node.orelse, after, exits)
        return self._block(node.body, after, exits._replace(on_error=caught))

    def _with(self, node: ast.With, after: list[Step], exits: _Exits) -> list[Step]:
        inside = exits
        if not all(map(_opens_a_file, node.items)):  # anything else might swallow an error
            inside = exits._replace(on_error=after + exits.on_error)
        after = self._block(node.body, after, inside)
        for item in reversed(node.items):
            after = self._add(item, after, exits if item is node.items[0] else inside)
        return after


def _opens_a_file(item: ast.withitem) -> bool:
    match item.context_expr:
        case ast.Call(ast.Name("open")):
            return True
    return False


def loop_exits(body: list[ast.stmt]) -> set[type[ast.stmt]]:
    """Return those of ast.Break and ast.Continue that leave a loop around these statements."""
    nodes: list[ast.AST] = [*body]
    for node in nodes:
        if isinstance(node, ast.While | ast.For):
            nodes += node.orelse
        elif isinstance(node, ast.stmt | ast.ExceptHandler):
            nodes += ast.iter_child_nodes(node)
    return {ast.Break, ast.Continue}.intersection(map(type, nodes))


def can_break(body: list[ast.stmt]) -> bool:
    """Whether a loop with this body has a `break` of its own."""
    return ast.Break in loop_exits(body)
