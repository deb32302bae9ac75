"""Guesses whether the console can compile a program. docs/measurements.md has the method."""

import ast
import io
import tokenize
from collections.abc import Iterator, Mapping
from contextlib import suppress

from gbsnake.build.linker import tree
from gbsnake.build.linker.sources import Source, find_sources, lineage
from gbsnake.build.linker.tree import MAIN, Unlinkable
from host_shim.simulator.python import syntax

HEAVIEST_SOURCE = 2500  # with the whole heap to be compiled in
HEAVIEST_AFTER_BEGIN = 1200
STAYS_ON_HEAP = 0.3  # of the room that compiling a file took
STATEMENT_WEIGHT, NAME_WEIGHT = 3, 4
WEIGHED_TOKENS = (tokenize.NAME, tokenize.OP, tokenize.NUMBER, tokenize.STRING)


def too_heavy(files: Mapping[str, bytes], only_late: bool = False) -> str:
    """Names the file at which the heap would run out. `only_late`: of imports in functions."""
    with suppress(Unlinkable):  # `check` reports that, and so does the console
        sources, used = find_sources(files, "code.py"), 0.0
        for source, is_after_begin, is_late in _Order(sources).of(MAIN, False):
            own = weight(syntax.decode(files[source.path], source.path)) if source.path else 0
            limit = HEAVIEST_AFTER_BEGIN if is_after_begin else HEAVIEST_SOURCE
            if used + own > limit and (is_late or not only_late):
                return source.path + ", with what comes before it," * (own <= limit)
            used += STAYS_ON_HEAP * own
        if used > HEAVIEST_AFTER_BEGIN * 0.8 and not only_late:
            return "All of the source together"
    return ""


def weight(text: str) -> int:
    statements = sum(isinstance(node, ast.stmt) for node in ast.walk(syntax.parse(text, "")))
    tokens = tokenize.generate_tokens(io.StringIO(text.expandtabs(8)).readline)
    weighed = [token for token in tokens if token.type in WEIGHED_TOKENS]
    names = {token.string for token in weighed if token.type == tokenize.NAME}
    return len(weighed) + STATEMENT_WEIGHT * statements + NAME_WEIGHT * len(names)


class _Order:
    """The modules as the console comes to compile them."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._waiting = dict(sources)
        self._has_begun = False

    def of(self, name: str, is_late: bool) -> Iterator[tuple[Source, bool, bool]]:
        if not (source := self._waiting.pop(name, None)):
            return
        yield source, self._has_begun or is_late, is_late
        own_level = set(tree.walk_scope(source.code.body))
        for node in sorted(ast.walk(source.code), key=lambda node: getattr(node, "lineno", 0)):
            if isinstance(node, ast.Call) and node in own_level:
                self._has_begun |= ast.unparse(node.func).endswith(("begin", "waitForUpdate"))
            for module in source.imported_by(node):
                for step in lineage(module):
                    yield from self.of(step, is_late or node not in own_level)
