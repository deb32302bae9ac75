"""Every pass of the build, in order: link() for the source, and tighten() for the bytecode.

The comment above each says what it is for, and what must come before it. A pass that is unsure
leaves the code as it is, and its judge is the same program run unlinked: see tests/builder.
"""

import ast
import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from gbsnake.builder import origins
from gbsnake.builder.bytecode import intern, line_table, peephole
from gbsnake.builder.bytecode.mpy import Function, put_together, take_apart
from gbsnake.builder.constants import folding, prune, tables
from gbsnake.builder.flatten import rewrite
from gbsnake.builder.heap import (
    console_imports,
    definition_order,
    globals_to_locals,
    outline,
    prelude,
    shorten,
)
from gbsnake.builder.inline import inline, second_caller, temporaries
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.facts import Facts
from gbsnake.builder.ir.modules import Source
from gbsnake.builder.ir.tree import Modules, Place, Unlinkable
from gbsnake.builder.ir.unparse import line_places, number_lines, to_text
from gbsnake.builder.link import import_order, imports, make_main, namespaces, qualify, sources
from host_shim.firmware.inspect.bytecode import NO_DISTANCE
from host_shim.language import syntax


@dataclass(frozen=True)
class Linked:
    """A module whose main() runs the program, and the ways back from it to the source."""

    text: str
    sources: list[str]  # the files that are in it
    names: dict[str, str]  # "snake.body:head" -> "D4", for those that are still global
    attributes: dict[str, str]  # "speed" -> "A", for those that were renamed
    lines: dict[int, Place]  # by line of `text`
    functions: dict[str, list[Place]]  # by new name: each that has it, and those inlined there
    origins: dict[int, origins.Origin]  # by line of `text`
    slots: dict[str, dict[str, int]]  # the place in the list, by flat class and attribute
    instances: dict[str, list[str]]  # "snake.first" -> its attributes, for those of flat classes


def link(
    files: Mapping[str, bytes], kept: Collection[str] = (), flat: Collection[str] = ()
) -> Linked:
    """Link code.py and the modules that it imports.

    The variables in `kept` stay global, and the classes in `flat` have to become lists."""
    try:
        with syntax.room_to_recurse():
            return _link(files, kept, flat)
    except RecursionError:
        why = "an expression is too long to build; split it in parts"
        raise Unlinkable("code.py", 1, why) from None


def _link(files: Mapping[str, bytes], kept: Collection[str], flat: Collection[str]) -> Linked:
    # Parses code.py and all that it imports.
    found = sources.find_sources(files, "code.py", wait=True)
    modules, facts = _join(found)
    # Checks that each class in `flat-classes` exists. Before an unused one is dropped.
    rewrite.require_classes(facts.nodes, flat)
    facts = _simplify(modules, facts.unsure, kept)
    # Makes lists of instances. After _simplify, which gives an imported class its own name.
    layout = rewrite.flatten(modules, facts.nodes, flat)
    if layout.slots:
        facts = _simplify(modules, facts.unsure, kept)
    # Notes what `profile` calls each variable. Before functions move.
    variables = origins.name_variables(modules)
    program = _lay_out(modules, facts)
    _inline(program, facts.unsure)
    _save_heap(program, facts.unsure, kept)
    # Notes what each statement was in the source. After every pass that moves code.
    by_statement = origins.find_origins(program, variables)
    # Gives out names that cost no heap. Last, since after it a name no longer tells its kind.
    names, attributes = shorten.shorten(program)
    text = to_text(program)
    statements = number_lines(program, text)
    return Linked(
        text,
        [source.path for source in found.values() if source.path],
        names,
        attributes,
        line_places(statements),
        _functions(program),
        {line: by_statement[node] for line, node in statements.items() if node in by_statement},
        layout.slots,
        {variables[name]: held for name, held in layout.instances.items() if name in variables},
    )


def _join(found: Mapping[str, Source]) -> tuple[Modules, Facts]:
    """Give the modules one set of names, so that code can move between them."""
    # Turns each import into "load that module" and an assignment.
    submodules = imports.lower_imports(found)
    modules = {name: source.code for name, source in found.items()}
    # Gives each name its full form. After lower_imports, whose assignments make variables.
    qualify.qualify(modules)
    # Makes `field.size` one variable. After qualify, as is every pass from here on.
    resolver = namespaces.Resolver(submodules)
    facts = resolver.resolve(modules)
    # Decides `if features.DUEL: import rival`, which may let more modules be resolved.
    while folding.decide_imports(modules, facts):
        facts = resolver.resolve(modules)
    # Keeps the right error for a variable that is not set yet. After all have been resolved.
    facts = namespaces.guard_unset_names(modules, facts)
    # Gives an object to a module that is passed around. After all other uses have gone.
    namespaces.ModuleObjects(modules, resolver, facts).make()
    return modules, facts


def _simplify(modules: Modules, unsure: Collection[str], kept: Collection[str]) -> Facts:
    """Do at build time all that can be, and return the facts of what is left."""
    facts = Facts(modules, unsure)
    # Each of these two remembers something from one round to the next.
    computer, pruner = tables.Tables(modules, facts), prune.Pruner(modules, facts, kept)
    while True:
        # Puts each constant where it is used, and drops the code that one switches off.
        has_changed = folding.fold_constants(modules, facts, kept)
        # Computes tables. After fold_constants, which makes their inputs plain.
        has_changed |= computer.compute(facts)
        # Drops what nothing reads. After those two, which take reads away.
        if not (pruner.drop_unread(facts.unsure) or has_changed):
            return facts
        facts = Facts(modules, facts.unsure)


def _lay_out(modules: Modules, facts: Facts) -> ast.Module:
    """Make one module: definitions for the import, and a main() that does everything else."""
    # Lets main() call begin() first. After _simplify, which finds each call under any alias.
    begin = make_main.take_out_begin(modules)
    # Leaves to the import only what it packs. After flatten, which needs whole classes.
    definitions = make_main.take_out_definitions(modules, facts)
    # Puts each module's top level where it is first imported. After take_out_definitions.
    body = import_order.stitch(modules, definitions)
    # Wraps main() around that. Every pass from here on needs it.
    return make_main.make_main(definitions, begin + body, facts)


def _inline(program: ast.Module, unsure: Collection[str]) -> None:
    """Move functions into their callers, for as long as that gets rid of any."""
    numbers = itertools.count()
    # Drops what main() never reaches, and refuses what cannot be built of the rest. Before
    # inline_calls, which counts callers.
    prune.drop_unused_definitions(program)
    while True:
        # Moves a function into its one caller, and copies the very smallest.
        has_moved = inline.inline_calls(program, unsure, numbers)
        # Drops a function that has been copied to all of its callers.
        has_moved |= prune.drop_unused_definitions(program)
        # Leads several calls through one place. Only once inlining has got no further.
        if not (has_moved or second_caller.merge_calls(program, next(numbers))):
            return


def _save_heap(program: ast.Module, unsure: Collection[str], kept: Collection[str]) -> None:
    """Choose where each value lives. All of this comes after inlining has filled main()."""
    # Gives no name to a function of the console's that is used once.
    console_imports.reach_through_owners(program, kept)
    # Makes locals of the globals that only main() uses.
    globals_to_locals.make_locals(program, {*unsure, *kept})
    # Moves main()'s first values to a function that is thrown away. After make_locals.
    prelude.split_prelude(program, unsure, kept)
    # Has the import set every global. After split_prelude, which sets some itself.
    globals_to_locals.give_first_values(program, unsure)
    # Fits the inlined functions' locals into few. After split_prelude has taken its code out.
    temporaries.pack_temporaries(program)
    # Gives the busiest locals the short instructions. After pack_temporaries has merged them.
    globals_to_locals.order_locals(program)
    # Imports what is used of the console's. After split_prelude, which imports its own.
    console_imports.import_natives(program)
    # Lifts out comprehensions that are too deep to be packed. main() is then no longer last.
    outline.outline_deep_scopes(program)
    # Loads first what cannot be packed. After every pass that adds a definition.
    definition_order.order_definitions(program)


def tighten(top_level: Function) -> Function:
    """Shorten the bytecode that the compiler has made of link()'s text, and return it."""
    # Makes names of longer texts, which take half the room.
    intern.intern_texts(top_level)
    # Shortens jumps, and drops dead code. After intern_texts, which makes equal texts equal steps.
    peephole.shorten_jumps(top_level)
    # Numbers only the lines that can fail. Last, since the others move instructions.
    line_table.renew_line_tables(top_level)
    return top_level


def tightened(mpy: bytes) -> bytes:
    """Apply tighten() to an .mpy, unless it is so large that its jumps may have overflowed."""
    if len(mpy) >= NO_DISTANCE:  # which is twice the drive, so the caller will refuse it
        return mpy
    return put_together(mpy, tighten(take_apart(mpy)))


def _functions(program: ast.Module) -> dict[str, list[Place]]:
    """Return where each function was in the source, and the functions inlined into it."""
    found: dict[str, list[Place]] = {}
    for node in tree.walk(program):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (place := tree.place_of(node)):
            found.setdefault(node.name, []).extend([place, *vars(node).get("inlined", [])])
    return found
