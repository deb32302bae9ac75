"""Links readable modules into the one small module that the console can afford.

link() lists the passes. One that is unsure leaves the code as it is, and their judge is the same
program run unlinked: see tests/builder.
"""

import ast
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from gbsnake.builder.bytecode.intern import intern_texts
from gbsnake.builder.bytecode.line_table import renew_line_tables
from gbsnake.builder.bytecode.mpy import Function, put_together, take_apart
from gbsnake.builder.bytecode.peephole import shorten_jumps
from gbsnake.builder.constants.arithmetic import Arithmetic
from gbsnake.builder.constants.folding import fold_constants
from gbsnake.builder.constants.prune import drop_unused_definitions
from gbsnake.builder.flatten.rewrite import Layout, find_classes, flatten
from gbsnake.builder.heap.definition_order import keep_heap_whole
from gbsnake.builder.heap.globals_to_locals import settle_variables
from gbsnake.builder.heap.shorten import shorten
from gbsnake.builder.inline.inline import inline_calls
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import Place, Unlinkable
from gbsnake.builder.ir.unparse import line_places, number_lines, to_text
from gbsnake.builder.link.imports import lower_imports
from gbsnake.builder.link.make_main import lay_out
from gbsnake.builder.link.namespaces import dissolve_modules
from gbsnake.builder.link.qualify import qualify
from gbsnake.builder.link.sources import find_sources
from gbsnake.builder.origins import Origin, find_origins, name_variables
from host_shim.language import syntax


@dataclass(frozen=True)
class Linked:
    """A module whose main() runs the program, and the ways back from it to the source."""

    text: str
    sources: list[str]  # the files that are in it
    names: dict[str, str]  # "snake.body:head" -> "D4", for those that are still global
    attributes: dict[str, str]
    lines: dict[int, Place]  # by line of `text`
    functions: dict[str, list[Place]]  # by new name: each that has it, and those inlined there
    origins: dict[int, Origin]  # by line of `text`
    slots: dict[str, dict[str, int]]  # the place in the list, by flat class and attribute
    instances: dict[str, list[str]]  # "snake.first" -> its attributes, for those of flat classes


def link(
    files: Mapping[str, bytes],
    main: str = "code.py",
    kept: Collection[str] = (),
    flat: Collection[str] = (),
) -> Linked:
    """Link `main` and the modules that it imports.

    The variables in `kept` stay global, and the classes in `flat` become lists."""
    with _room_for_deep_trees(main):
        sources = find_sources(files, main)
        submodules = lower_imports(sources)
        modules = {name: source.code for name, source in sources.items()}
        qualify(modules)
        dissolve_modules(modules, submodules)
        classes, layout = find_classes(modules, flat), Layout({}, {})
        facts = fold_constants(modules, frozenset(kept))
        if classes:
            layout = flatten(modules, classes)
            facts = fold_constants(modules, frozenset(kept))
        variables = name_variables(modules)
        program = lay_out(modules, facts)
        drop_unused_definitions(program)
        inline_calls(program, facts.unsure)
        Arithmetic().visit(program)  # for the constants that inlining has brought together
        drop_unused_definitions(program)
        settle_variables(program, facts.unsure, kept)
        keep_heap_whole(program)
        origins = find_origins(program, variables)
        names, attributes = shorten(program)
        text = to_text(program)
        statements = number_lines(program, text)
        return Linked(
            text,
            [source.path for source in sources.values() if source.path],
            names,
            attributes,
            line_places(statements),
            _functions(program),
            {line: origins[node] for line, node in statements.items() if node in origins},
            layout.slots,
            {variables[name]: held for name, held in layout.instances.items() if name in variables},
        )


def tighten(top_level: Function) -> Function:
    intern_texts(top_level)
    shorten_jumps(top_level)
    renew_line_tables(top_level)
    return top_level


def tightened(mpy: bytes) -> bytes:
    return put_together(mpy, tighten(take_apart(mpy)))


def _functions(program: ast.Module) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for node in tree.walk(program):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (place := tree.place_of(node)):
            found.setdefault(node.name, []).extend([place, *vars(node).get("inlined", [])])
    return found


@contextmanager
def _room_for_deep_trees(main: str) -> Iterator[None]:
    try:
        with syntax.room_to_recurse():
            yield
    except RecursionError:
        raise Unlinkable(main, 1, "an expression is too long to build; split it in parts") from None
