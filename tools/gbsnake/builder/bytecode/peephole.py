"""Shortens the compiler's bytecode, by rules that need to know nothing of the program.

No rule makes the stack deeper, or touches an instruction that can fail or that opens or closes a
`try`. So a function's frame stays as it is, and an error still has just one line.
"""

from collections import defaultdict

from gbsnake.builder.bytecode.mpy import CANNOT_FAIL, Function, Step, ways_on
from host_shim.firmware.inspect import opcodes as op
from host_shim.firmware.inspect.opcodes import IF_FALSE, IF_TRUE, JUMP, RETURN
from host_shim.graphs import reached


def shorten_jumps(top_level: Function) -> None:
    rules = _Chain.go_straight, _Chain.turn_test, _Chain.enter_loop, _Chain.share_tail
    for function in top_level.family():
        seen = set()
        while (bytecode := function.bytecode()) not in seen:
            seen.add(bytecode)
            chain = _Chain(function.steps)
            for rule in rules:
                for step in function.steps:
                    if step.target and step in chain.next:
                        rule(chain, step)
            function.steps = _reachable([each for each in function.steps if each in chain.next])


def _reachable(steps: list[Step]) -> list[Step]:
    live = reached(steps[:1], ways_on(steps).__getitem__)
    return [step for step in steps if step in live]


def _is_same(first: Step, second: Step) -> bool:
    return (first.data, first.name) == (second.data, second.name)


class _Chain:
    """The steps as a chain, with the jumps that lead to each. Each public method is a rule."""

    def __init__(self, steps: list[Step]) -> None:
        edge = Step(bytes([RETURN]), b"", 0)  # before the first, and after the last
        self.next = dict(zip(steps, [*steps[1:], edge], strict=True))
        self._previous = dict(zip([*steps, edge], [edge, *steps], strict=True))
        self._sources: dict[Step, list[Step]] = defaultdict(list)
        for step in steps:
            if step.target:
                self._sources[step.target].append(step)

    def _aim(self, step: Step, target: Step | None, operation: int | None = None) -> None:
        """Give a step another target, and perhaps another operation."""
        if step.target:
            self._sources[step.target].remove(step)
        step.target = target
        if target:
            self._sources[target].append(step)
        if operation:
            step.data, step.name = bytes([operation, 0, 0] if target else [operation]), b""

    def _remove(self, step: Step) -> None:
        self._aim(step, None)
        before, after = self._previous.pop(step), self.next.pop(step)
        for source in self._sources[step][:]:
            self._aim(source, after)
        self._previous[after] = before
        if before in self.next:
            self.next[before] = after

    def go_straight(self, step: Step) -> None:
        """Shorten a jump that leads to another jump, to a `return`, or to the next step."""
        if step.operation not in op.BRANCHES or not step.target:
            return
        passed, target = {step}, step.target
        while target.operation == JUMP and target.target and target not in passed:
            passed.add(target)
            target = target.target
        self._aim(step, target)
        if step.operation == JUMP and target is self.next[step]:
            self._remove(step)
        elif step.operation == JUMP and target.operation == RETURN:
            self._aim(step, None, RETURN)

    def turn_test(self, step: Step) -> None:
        """Reverse a test that only jumps over a jump, as in `if a: break`, and drop that jump."""
        jump = self.next[step]
        is_over_jump = jump.operation == JUMP and step.target is self.next[jump]
        if step.operation in (IF_TRUE, IF_FALSE) and is_over_jump and not self._sources[jump]:
            self._aim(step, jump.target, IF_FALSE if step.operation == IF_TRUE else IF_TRUE)
            self._remove(jump)

    def enter_loop(self, step: Step) -> None:
        """Skip the first test of a loop such as `for i in range(4)`, which is sure to pass."""
        if step.operation != JUMP or not step.target or self._sources[step]:
            return
        test = [step.target]
        while len(test) < 4 and test[-1] in self.next:
            test.append(self.next[test[-1]])
        start = self._previous[step].operation
        match [each.operation for each in test]:
            case [op.DUPLICATE, end, op.LESS, op.IF_TRUE]:
                if start in op.LOAD_SMALL_NUMBER and end in op.LOAD_SMALL_NUMBER and start < end:
                    self._aim(step, test[-1].target)

    def share_tail(self, step: Step) -> None:
        """Where two ways to one place end in the same step, keep one copy and jump to it."""
        while step.operation == JUMP and step.target and not self._sources[step]:
            mine = self._previous[step]
            jumps = [each for each in self._sources[step.target] if each.operation == JUMP]
            ends = (self._previous[each] for each in [step.target, *jumps])
            same = next((end for end in ends if end is not mine and _is_same(end, mine)), None)
            if mine.operation not in CANNOT_FAIL or same is None:
                return
            self._aim(mine, same, JUMP)
            self._remove(step)
            step = mine
