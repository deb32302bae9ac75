"""Guesses whether the console can compile a program. See docs/reference/measurements.md."""

import ast
import io
import math
import tokenize
from collections.abc import Iterator, Mapping

from gbsnake.builder.heap.definition_order import in_inner_scopes
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import MAIN, Unlinkable
from gbsnake.builder.link.sources import Source, find_sources, lineage
from host_shim.language import syntax

HEAVIEST_SOURCE = 2200  # with the whole heap to be compiled in
HOPELESS_SOURCE = 2800  # the guess is cautious, and up to this a file may well compile
HEAVIEST_AFTER_BEGIN = 1100
STAYS_ON_HEAP = 0.4  # of the room that compiling a file took
MOST_THAT_STAYS = 900  # of all files together, with room for begin() and a few objects
HIGHEST_LEFTOVER = 1400  # with what stays: past this, begin() finds no block large enough
STATEMENT_WEIGHT, NAME_WEIGHT, CLASS_WEIGHT, CHARACTERS_PER_WEIGHT = 3, 4, 30, 2
STARTS_SCREEN = ("begin", "waitForUpdate")
WEIGHED_TOKENS = (tokenize.NAME, tokenize.OP, tokenize.NUMBER, tokenize.STRING)


def too_heavy(files: Mapping[str, bytes], only_late: bool = False) -> str:
    """Names the file at which the heap would run out. `only_late`: of imports in functions."""
    try:
        sources = find_sources(files, "code.py")
    except Unlinkable:
        return ""  # `check` reports that, and so does the console
    stays = 0.0
    for source, is_after_begin, is_late in _Order(sources).of(MAIN, False):
        text = syntax.decode(files[source.path], source.path) if source.path else ""
        own, limit = weight(text), HEAVIEST_AFTER_BEGIN if is_after_begin else HEAVIEST_SOURCE
        if stays + own > limit and (is_late or not only_late):
            return source.path + (", with what comes before it," if own <= limit else "")
        stays += STAYS_ON_HEAP * own
        leftover = 0 if is_after_begin else _leftover(source, text)
        if leftover and stays + leftover > HIGHEST_LEFTOVER and not only_late:
            return source.path
    return "All of the source together" if stays > MOST_THAT_STAYS and not only_late else ""


def might_compile(files: Mapping[str, bytes]) -> bool:
    paths = filter(None, (source.path for source in find_sources(files, "code.py").values()))
    return all(weight(syntax.decode(files[path], path)) <= HOPELESS_SOURCE for path in paths)


def weight(text: str, last_line: float = math.inf) -> int:
    nodes = [n for n in ast.walk(syntax.parse(text, "")) if getattr(n, "lineno", 0) <= last_line]
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    docstrings = {node.value for node in statements if isinstance(node, ast.Expr)}
    values = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    tokens = tokenize.generate_tokens(io.StringIO(text.expandtabs(8)).readline)
    weighed = [t for t in tokens if t.type in WEIGHED_TOKENS and t.start[0] <= last_line]
    return (
        len(weighed)
        + STATEMENT_WEIGHT * len(statements)
        + NAME_WEIGHT * len({token.string for token in weighed if token.type == tokenize.NAME})
        + CLASS_WEIGHT * len([node for node in statements if isinstance(node, ast.ClassDef)])
        + sum(len(v) for v in values if isinstance(v, str | bytes)) // CHARACTERS_PER_WEIGHT
    )


def _leftover(source: Source, text: str) -> int:
    """How far up the heap compiling it leaves something: see linker/packing.py.

    A string is made as its line is read, and code only when the whole file has been.
    """
    code = source.code
    if source.name == MAIN:
        left = in_inner_scopes(code.body)  # it is packed as one function
    else:
        functions = [node for node in tree.walk(code) if isinstance(node, ast.FunctionDef)]
        left = [node for function in functions for node in in_inner_scopes(function.body)]
        left += [function for function in functions if tree.is_generator(function)]
    if tree.has(left, tree.SCOPES):
        return weight(text)
    places = filter(None, map(tree.place_of, filter(tree.is_on_heap, left)))
    return weight(text, max((place.line for place in places), default=0))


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
                self._has_begun = self._has_begun or ast.unparse(node.func).endswith(STARTS_SCREEN)
            for module in source.imported_by(node):
                for step in lineage(module):
                    yield from self.of(step, is_late or node not in own_level)
