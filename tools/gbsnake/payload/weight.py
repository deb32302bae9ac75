"""Guesses whether the console can compile a program's files, in the order that it meets them."""

import ast
from collections.abc import Iterator, Mapping

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.modules import Source
from gbsnake.builder.ir.naming import MAIN
from gbsnake.builder.ir.tree import Unlinkable
from gbsnake.builder.link.sources import find_sources
from gbsnake.payload.needs import Needs, needs_of
from gbsnake.payload.room import MOST_STRANDED, MOST_TO_COMPILE, MOST_TO_RUN
from host_shim.language import imports, syntax

MOST_AFTER_BEGIN = 8_200  # in place of MOST_TO_COMPILE
HOPELESS = 30_000  # the guess is cautious, and up to this a file may well compile
STARTS_SCREEN = ("begin", "waitForUpdate")


def too_heavy(files: Mapping[str, bytes], only_late: bool = False) -> str:
    """Name the file at which the heap would run out, or return "" if it would not.

    With `only_late`, only a file that is imported inside a function is ever named.
    """
    try:
        sources = find_sources(files, "code.py")
    except Unlinkable:
        return ""  # `check` reports that, and so does the console
    kept = main_objects = 0
    for source, is_after_begin, is_late in _Order(sources).of(MAIN, False):
        needs = _needs(files, source)
        own, limit = needs.compiling, MOST_AFTER_BEGIN if is_after_begin else MOST_TO_COMPILE
        if kept + own > limit and (is_late or not only_late):
            return source.path + (", with what comes before it," if own <= limit else "")
        kept += needs.code
        splits_heap = needs.stranded and kept + needs.stranded > MOST_STRANDED
        if splits_heap and not is_after_begin and not only_late:
            return source.path
        if source.name == MAIN:  # which mostly makes its objects after its imports
            main_objects = needs.objects
        else:
            kept += needs.objects
    if only_late or kept + main_objects <= MOST_TO_RUN:
        return ""
    return "All of the source together" if len(sources) > 1 else "code.py"


def might_compile(files: Mapping[str, bytes]) -> bool:
    """Whether source that too_heavy() refuses still has a chance."""
    return max(weights(files).values()) <= HOPELESS


def weights(files: Mapping[str, bytes]) -> dict[str, int]:
    """Guess the bytes that it takes to compile each file that the program may import."""
    sources = [source for source in find_sources(files, "code.py").values() if source.path]
    return {source.path: _needs(files, source).compiling for source in sources}


def _needs(files: Mapping[str, bytes], source: Source) -> Needs:
    text = syntax.decode(files[source.path], source.path) if source.path else ""
    return needs_of(text, is_main=source.name == MAIN)


class _Order:
    """Lists a program's modules in the order in which the console compiles them."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._waiting = dict(sources)
        self._has_begun = False

    def of(self, name: str, is_late: bool) -> Iterator[tuple[Source, bool, bool]]:
        """Yield a module and those that it imports, each with two facts about when it is compiled:
        whether that is after begin(), and whether it is inside a function."""
        if not (source := self._waiting.pop(name, None)):
            return
        yield source, self._has_begun or is_late, is_late
        own_level = set(tree.walk_scope(source.code.body))
        for node in sorted(ast.walk(source.code), key=lambda node: getattr(node, "lineno", 0)):
            if isinstance(node, ast.Call) and node in own_level:
                self._has_begun = self._has_begun or ast.unparse(node.func).endswith(STARTS_SCREEN)
            for module in imports.imported_by(node, source.package):
                yield from self.of(module, is_late or node not in own_level)
