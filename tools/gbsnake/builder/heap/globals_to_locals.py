"""Decides where each variable lives. A local is a third of a global's size, and far quicker."""

import ast
from collections import Counter
from collections.abc import Collection

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.tree import assign

ONE_BYTE_LOCALS = 16  # so many take one byte to use: those that a function mentions first


def make_locals(program: ast.Module, barred: Collection[str]) -> None:
    """Make a local of each global that only main() uses, unless it is `barred`."""
    main = tree.main_of(program)
    elsewhere = tree.names([*tree.walk(program.body[:-1]), *tree.in_inner_scopes(main.body)])
    variables = tree.bound(tree.walk_scope(main.body))
    private = {*filter(naming.is_global, variables)} - {*elsewhere, *barred}
    tree.rename(main, {name: naming.local_for(name) for name in private})


def order_locals(program: ast.Module) -> None:
    """Mention main()'s busiest locals first, in a line that never runs and peephole.py drops."""
    main = tree.main_of(program)
    uses = Counter(filter(naming.is_local, tree.names(tree.walk_scope(main.body))))
    if len(uses) > ONE_BYTE_LOCALS:
        busiest = sorted(uses, key=lambda name: (-uses[name], name))[:ONE_BYTE_LOCALS]
        stores: list[ast.expr] = [ast.Name(name, ast.Store()) for name in busiest]
        unreached = [ast.Break(), ast.Assign(stores, ast.Constant(0))]
        main.body.insert(0, ast.While(ast.Constant(True), unreached, []))


def _take_first_values(main: ast.FunctionDef, barred: Collection[str]) -> list[ast.stmt]:
    """Remove and return the assignments of a constant that are a global's first mention."""
    taken: list[ast.stmt] = []
    mentioned: set[str] = set()
    for statement in main.body:
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant):
            for target in list(statement.targets):
                name = tree.name_in(target) or ""
                if naming.is_global(name) and name not in mentioned and name not in barred:
                    statement.targets.remove(target)
                    taken.append(assign(name, ast.Constant(statement.value.value)))
                    mentioned.add(name)
        mentioned.update(tree.names(tree.walk(statement)))
    main.body = [each for each in main.body if getattr(each, "targets", True)]
    return taken


def give_first_values(program: ast.Module, unsure: Collection[str]) -> None:
    """Have the import give each global a value, so that their table need not grow after begin()."""
    prelude = (each for each in program.body if tree.name_in(each) == naming.PRELUDE)
    moved = _take_first_values(tree.main_of(program), {*unsure, *tree.names(tree.walk(prelude))})
    defined = {*tree.bound(tree.walk(moved)), *tree.names(program.body), *unsure}
    others = {name for name in tree.bound(tree.walk(program)) if naming.is_global(name)} - defined
    program.body[:0] = moved + [assign(name, ast.Constant(None)) for name in sorted(others)]
