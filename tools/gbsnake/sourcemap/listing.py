"""A build's functions with their lines, from a compile on the laptop that the console never sees.

Line numbers are a table beside a function's instructions, and change none of them. So the code
that runs, which has no such table, is this code, less what peephole.py has taken out.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from gbsnake.builder import compiler
from gbsnake.builder.bytecode.mpy import Function, take_apart
from gbsnake.builder.bytecode.peephole import NEVER_GO_ON, tighten
from gbsnake.builder.ir.tree import Place
from gbsnake.builder.origins import ATTRIBUTE, CALL, GLOBAL, INDEX, OPERATOR, Origin
from gbsnake.sourcemap.maps import Map
from host_shim.firmware.inspect.bytecode import (
    LOAD_CONSTANT,
    MAKE_FUNCTION,
    STORE_LOCAL,
    TOP_LEVEL,
    Code,
    Instruction,
)
from host_shim.specs import BLOCK_BYTES, heap_for, heap_for_text

START = Place("code.py", 1, TOP_LEVEL)
NO_ORIGIN = Origin([], [], [])
KINDS = {
    **dict.fromkeys([0x21, 0x27], INDEX),
    **dict.fromkeys([0x1D, 0x1E, 0x26], ATTRIBUTE),
    **dict.fromkeys(range(0x64, 0x68), CALL),
    **dict.fromkeys([*range(0xD0, 0xD3), *range(0xD7, 0x100)], OPERATOR),
    0x1C: GLOBAL,
}


@dataclass(frozen=True)
class _Source:
    """Of a function as it runs."""

    compiled: Function
    offsets: dict[int, int]  # from those that run, to those in `compiled`
    made_at: int  # the line of the linked text


class Listing:
    """Empty where there is no compiler."""

    def __init__(self, known: Map) -> None:
        self._linked = known.linked
        # The heap that each instruction will need, as a census would count it.
        self.sizes: dict[Code, Counter[int]] = {}
        self._sources: dict[Code, _Source] = {}
        try:
            mpy = compiler.compile_mpy(known.linked.text.encode(), known.tag, True)
        except (compiler.NoCompiler, compiler.Refused):
            return
        self._add(take_apart(mpy), tighten(take_apart(mpy)), 0)

    def places(self, fingerprint: str, offset: int) -> Iterator[Place]:
        """Several, if functions are the same but for their long texts, bytes and floats."""
        return (self.place(code, offset) for code in self._matching(fingerprint, offset))

    def place(self, code: Code, offset: int) -> Place:
        """`code` is one of `sizes`."""
        source = self._sources[code]
        offset = source.offsets[offset]
        line = self._line(source, offset)
        return self._inlined(source, line).get(offset) or self._linked.lines.get(line, START)

    def holders(self, code: Code, offset: int, number: int) -> list[str]:
        """The variables whose object a local may hold at that point of a running function."""
        found: list[str] = []
        for each in self._matching(code.fingerprint, offset)[:1]:
            source = self._sources[each]
            for store in _last_stores(source.compiled, source.offsets[offset], number):
                found += self._variable(source, store, number)
        return list(dict.fromkeys(filter(None, found)))

    def _variable(self, source: _Source, store: int | None, number: int) -> list[str]:
        line = source.made_at if store is None else self._line(source, store)
        origin = self._origin(source, line)
        if store is None:
            return origin.parameters[number : number + 1]
        stores = (e.offset for e in self._on_line(source, line) if e.operation in STORE_LOCAL)
        return [name for at, name in zip(stores, origin.stores, strict=False) if at == store]

    def _inlined(self, source: _Source, line: int) -> dict[int, Place]:
        """By offset, for a line with an inlined expression, whose instructions have no own line."""
        operations = self._origin(source, line).operations
        if not operations:
            return {}
        compiled = [each for each in self._on_line(source, line) if each.operation in KINDS]
        kinds = [kind for kind, _ in operations], [KINDS[each.operation] for each in compiled]
        return {
            compiled[other + step].offset: operations[start + step][1]
            for start, other, length in SequenceMatcher(None, *kinds, False).get_matching_blocks()
            for step in range(length)
        }

    def _origin(self, source: _Source, line: int) -> Origin:
        """A lambda or a comprehension has none: its line is that of the statement around it."""
        is_statement = not source.compiled.code.name.startswith("<")
        return self._linked.origins.get(line, NO_ORIGIN) if is_statement else NO_ORIGIN

    def _on_line(self, source: _Source, line: int) -> list[Instruction]:
        code = source.compiled.code
        return [each for each in code.instructions if code.lines[each.offset] == line]

    def _matching(self, fingerprint: str, offset: int) -> list[Code]:
        alike = (code for code in self._sources if code.fingerprint == fingerprint)
        return [code for code in alike if offset in self._sources[code].offsets]

    def _line(self, source: _Source, offset: int) -> int:
        code = source.compiled.code
        if code.is_unplaced:
            return source.made_at
        earlier = range(code.lines[offset], 0, -1)
        return next((line for line in earlier if line in self._linked.lines), 0)

    def _add(self, compiled: Function, running: Function, made_at: int) -> None:
        code, before = running.code_now(), compiled.code
        offsets = zip(code.lengths(), (step.origin for step in running.steps), strict=True)
        self._sources[code] = source = _Source(compiled, dict(offsets), made_at)
        self.sizes[code] = _sizes(code, running)
        if before.fingerprint != code.fingerprint:  # which is how an older release has built it
            self._sources[before] = replace(source, offsets={at: at for at in before.lines})
        made = {e.number: e.offset for e in before.instructions if e.operation in MAKE_FUNCTION}
        pairs = zip(compiled.inner, running.inner, strict=True)
        for number, pair in enumerate(pairs, before.parameters + len(compiled.constants)):
            self._add(*pair, self._line(source, made[number]))


def _last_stores(function: Function, offset: int, number: int) -> Iterator[int | None]:
    """The offset of each store to a local that may be the last before `offset`, or None."""
    before: dict[int, list[int]] = defaultdict(list)
    for step, following in itertools.pairwise(function.steps):
        if step.operation not in NEVER_GO_ON:
            before[following.origin].append(step.origin)
    for step in function.steps:
        if step.target:
            before[step.target.origin].append(step.origin)
    own = (each for each in function.code.instructions if each.number == number)
    stores = {each.offset for each in own if each.operation in STORE_LOCAL}
    seen, pending = set(), [offset]
    for here in pending:
        if here == function.steps[0].origin:
            yield None
        for earlier in before[here]:
            if earlier not in seen:
                seen.add(earlier)
                if earlier in stores:
                    yield earlier
                else:
                    pending.append(earlier)


def _sizes(code: Code, function: Function) -> Counter[int]:
    sizes = Counter[int]()
    if code.name != TOP_LEVEL:  # which is thrown away once it has run
        sizes.update(code.lengths())
        table = 4 * (code.parameters + len(function.constants) + len(function.inner))
        whole = heap_for(code.start - len(code.line_table) + code.end + 1) + heap_for(table)
        sizes[code.instructions[0].offset] += BLOCK_BYTES + whole - sizes.total()
    for each in code.instructions:
        if each.operation == LOAD_CONSTANT:
            kind, text = function.constants[each.number - code.parameters]
            sizes[each.offset] += heap_for_text(len(text)) if kind in (b"s", b"b") else 0
    return sizes
