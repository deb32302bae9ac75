"""Links readable modules into the one small module that the console can afford.

Three passes: merge the modules, inline the functions that have one caller, shorten the names.
What would behave differently afterwards is refused. docs/design.md lists those rules.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass

from gbsnake.build.linker.inline import inline_single_calls
from gbsnake.build.linker.merge import Place, merge
from gbsnake.build.linker.shorten import shorten


@dataclass(frozen=True)
class Linked:
    """The linked module, and the ways back from it to the source."""

    text: str
    names: dict[str, str]  # "snake.body.head" -> "D4"
    lines: dict[int, Place]  # by line of `text`
    functions: dict[str, list[Place]]  # by short name: itself, then those inlined into it


def link(
    sources: Mapping[str, str], root: str, entry: str = "main", not_inlined: tuple[str, ...] = ()
) -> Linked:
    """Link `root` and all that it imports. `sources` maps paths like "snake/body.py" to text.

    Only the function `entry` of `root` keeps its name.
    """
    tree, places = merge(sources, root)
    inlined = inline_single_calls(tree, {f"{root}.{entry}", *not_inlined})
    definitions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    names = shorten(tree, {f"{root}.{entry}": entry})
    functions: dict[str, list[Place]] = {}
    for function in definitions:
        functions.setdefault(function.name, []).extend(places[part] for part in inlined[function])
    text = ast.unparse(ast.fix_missing_locations(tree)) + "\n"
    pairs = zip(_statements(tree), _statements(ast.parse(text)), strict=True)
    lines = {}
    for node, written in pairs:
        # An assignment that inlining made is placed by its value.
        if place := places.get(node) or places.get(getattr(node, "value", node)):
            lines[written.lineno] = place
    return Linked(text, names, lines, functions)


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
