"""Decides where each variable lives. A local is a third of a global's size, and far quicker."""

import ast
from collections import Counter
from collections.abc import Collection

from gbsnake.builder.heap.natives import import_natives, natives_in, reach_through_owners
from gbsnake.builder.heap.prelude import PRELUDE, split_prelude
from gbsnake.builder.inline.temporaries import pack_temporaries
from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import assign

ONE_BYTE_LOCALS = 16  # the first that a function mentions


def settle_variables(program: ast.Module, unsure: Collection[str], kept: Collection[str]) -> None:
    main = program.body[-1]
    assert isinstance(main, ast.FunctionDef)
    reach_through_owners(program, kept)
    in_main = set(tree.walk_scope(main.body))
    elsewhere = tree.names(node for node in tree.walk(program) if node not in in_main)
    variables = [*dict.fromkeys(tree.bound(tree.walk(main.body)))]
    private = {*filter(tree.is_global, variables)} - {*elsewhere, *unsure, *kept}
    tree.rename(main, {name: tree.local_for(name) for name in private})
    split_prelude(program, unsure, kept)
    first_values = _first_values(program, main, unsure)
    pack_temporaries(main)
    _order_locals(main)
    program.body[:0] = import_natives(natives_in(program)) + first_values


def _order_locals(main: ast.FunctionDef) -> None:
    """Mention the busiest first, in a line that never runs and that peephole.py takes out."""
    uses = Counter(filter(tree.is_local, tree.names(tree.walk_scope(main.body))))
    if len(uses) > ONE_BYTE_LOCALS:
        busiest = sorted(uses, key=lambda name: (-uses[name], name))[:ONE_BYTE_LOCALS]
        stores: list[ast.expr] = [ast.Name(name, ast.Store()) for name in busiest]
        unreached = [ast.Break(), ast.Assign(stores, ast.Constant(0))]
        main.body.insert(0, ast.While(ast.Constant(True), unreached, []))


def _take_first_values(main: ast.FunctionDef, barred: Collection[str]) -> list[ast.stmt]:
    """Removes and returns the assignments of a constant that are a global's first mention."""
    taken: list[ast.stmt] = []
    mentioned: set[str] = set()
    for statement in main.body:
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant):
            for target in list(statement.targets):
                name = tree.name_in(target) or ""
                if tree.is_global(name) and name not in mentioned and name not in barred:
                    statement.targets.remove(target)
                    taken.append(assign(name, ast.Constant(statement.value.value)))
                    mentioned.add(name)
        mentioned.update(tree.names(tree.walk(statement)))
    main.body = [each for each in main.body if getattr(each, "targets", True)]
    return taken


def _first_values(
    program: ast.Module, main: ast.FunctionDef, unsure: Collection[str]
) -> list[ast.stmt]:
    """The import gives each global a value, so that their table need not grow after begin()."""
    prelude = (each for each in program.body if tree.name_in(each) == PRELUDE)
    moved = _take_first_values(main, {*unsure, *tree.names(tree.walk(prelude))})
    defined = {*tree.bound(tree.walk(moved)), *tree.names(program.body), *unsure}
    others = {name for name in tree.bound(tree.walk(program)) if tree.is_global(name)} - defined
    return moved + [assign(name, ast.Constant(None)) for name in sorted(others)]
