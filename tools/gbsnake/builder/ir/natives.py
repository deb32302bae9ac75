"""The statements that import the console's own modules and functions."""

import ast
from collections.abc import Collection

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.tree import assign, load


def natives_in(code: tree.Code) -> set[str]:
    return set(filter(naming.is_native, tree.read(tree.walk(code))))


def imports_for(natives: Collection[str]) -> list[ast.stmt]:
    """Give each name its value. Where it can, that is an attribute: a third of an import."""
    statements: list[ast.stmt] = []
    names = sorted(natives)
    for name in names:
        if owners := [owner for owner in names if name.startswith(owner + ".")]:
            value: ast.expr = load(owners[-1])
            path = name.removeprefix(owners[-1] + ".").split(".")
        else:
            module, *path = naming.native_path(name).split(".")
            if path:
                statements.append(ast.ImportFrom(module, [ast.alias(path.pop(0), name)], 0))
            else:
                statements.append(ast.Import([ast.alias(module, name)]))
            value = load(name)
        for member in path:
            value = ast.Attribute(value, member, ast.Load())
        if path:
            statements.append(assign(name, value))
    return statements
