"""Finds the source line of any instruction in a build that has no line numbers.

It compiles the build again on the laptop, this time with them. Line numbers are a table beside the
instructions, so both compiles give the same code, except for what peephole.py then takes out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from gbsnake.builder import compiler
from gbsnake.builder.bytecode.mpy import Function, take_apart, ways_on
from gbsnake.builder.ir.tree import Place
from gbsnake.builder.origins import ATTRIBUTE, CALL, GLOBAL, INDEX, OPERATOR, Origin
from gbsnake.builder.pipeline import tighten
from gbsnake.sourcemap.maps import Map
from host_shim.firmware.inspect import opcodes as op
from host_shim.firmware.inspect.bytecode import TOP_LEVEL, Code, Instruction
from host_shim.graphs import reached
from host_shim.specs import BLOCK_BYTES, heap_for, heap_for_text

START = Place("code.py", 1, TOP_LEVEL)
NO_ORIGIN = Origin([], [], [])
KINDS = {
    **dict.fromkeys([op.LOAD_ITEM, op.STORE_ITEM], INDEX),
    **dict.fromkeys([op.LOAD_ATTRIBUTE, op.LOAD_METHOD, op.STORE_ATTRIBUTE], ATTRIBUTE),
    **dict.fromkeys(op.CALLS, CALL),
    **dict.fromkeys([*op.SIGNS, *op.BINARY_OPERATORS], OPERATOR),
    op.LOAD_GLOBAL: GLOBAL,
}


@dataclass(frozen=True)
class _Source:
    """Ties a function as it runs on the console to the same function compiled with lines."""

    compiled: Function
    offsets: dict[int, int]  # from each instruction's offset on the console to that in `compiled`
    made_at: int  # the line of its def or lambda in the linked text
    by_line: dict[int, list[Instruction]]  # those of `compiled`


class Listing:
    """All the functions of one build. Without a compiler it has none."""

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
        """Yield an instruction's place in every function that has this fingerprint.

        Functions share one if they differ only in their long texts, bytes and floats.
        """
        return (self.place(code, offset) for code in self._matching(fingerprint, offset))

    def place(self, code: Code, offset: int) -> Place:
        """Return an instruction's place in the source. `code` must be a key of `sizes`."""
        source = self._sources[code]
        offset = source.offsets[offset]
        line = self._line(source, offset)
        return self._inlined(source, line).get(offset) or self._linked.lines.get(line, START)

    def holders(self, code: Code, offset: int, number: int) -> list[str]:
        """Name the source's variables that the local with this number may be, at `offset`."""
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
        stores = (e.offset for e in source.by_line[line] if e.operation in op.STORE_LOCAL)
        return [name for at, name in zip(stores, origin.stores, strict=False) if at == store]

    def _inlined(self, source: _Source, line: int) -> dict[int, Place]:
        """Map the offsets on a linked line to their places, if an expression was inlined there."""
        operations = self._origin(source, line).operations
        if not operations:
            return {}
        compiled = [each for each in source.by_line[line] if each.operation in KINDS]
        kinds = [kind for kind, _ in operations], [KINDS[each.operation] for each in compiled]
        return {
            compiled[other + step].offset: operations[start + step][1]
            for start, other, length in SequenceMatcher(None, *kinds, False).get_matching_blocks()
            for step in range(length)
        }

    def _origin(self, source: _Source, line: int) -> Origin:
        """Return the builder's notes on a line. It has none for a lambda or a comprehension."""
        is_statement = not source.compiled.code.name.startswith("<")
        return self._linked.origins.get(line, NO_ORIGIN) if is_statement else NO_ORIGIN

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
        self._sources[code] = source = _Source(compiled, dict(offsets), made_at, defaultdict(list))
        for each in before.instructions:
            source.by_line[before.lines[each.offset]].append(each)
        self.sizes[code] = _sizes(code, running)
        made = {e.number: e.offset for e in before.instructions if e.operation in op.MAKE_FUNCTION}
        pairs = zip(compiled.inner, running.inner, strict=True)
        for number, pair in enumerate(pairs, before.parameters + len(compiled.constants)):
            self._add(*pair, self._line(source, made[number]))


def _last_stores(function: Function, offset: int, number: int) -> list[int | None]:
    """List the offset of each store that a local may have its value from, at `offset`.

    None stands for the start of the function, where the local is a parameter or unset.
    """
    before: dict[int, list[int]] = defaultdict(list)
    for step, targets in ways_on(function.steps).items():
        for target in targets:
            before[target.origin].append(step.origin)
    own = (each for each in function.code.instructions if each.number == number)
    stores = {each.offset for each in own if each.operation in op.STORE_LOCAL}
    earlier = reached(before[offset], lambda here: () if here in stores else before[here])
    is_from_start = function.steps[0].origin in {offset, *(earlier.keys() - stores)}
    return [*filter(stores.__contains__, earlier), *([None] if is_from_start else [])]


def _sizes(code: Code, function: Function) -> Counter[int]:
    """Share out a function's bytes of heap among its instructions, by their offsets."""
    sizes = Counter[int]()
    if code.name != TOP_LEVEL:  # which is thrown away once it has run
        sizes.update(code.lengths())
        table = 4 * (code.parameters + len(function.constants) + len(function.inner))
        whole = heap_for(code.start - len(code.line_table) + code.end + 1) + heap_for(table)
        sizes[code.instructions[0].offset] += BLOCK_BYTES + whole - sizes.total()
    for each in code.instructions:
        if each.operation == op.LOAD_CONSTANT:
            kind, text = function.constants[each.number - code.parameters]
            sizes[each.offset] += heap_for_text(len(text)) if kind in (b"s", b"b") else 0
    return sizes
