"""Decides how the program reaches the console's own modules and functions."""

import ast
from collections import Counter
from collections.abc import Collection

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import assign, load
from gbsnake.console_names import is_text


def reach_through_owners(program: ast.Module, kept: Collection[str]) -> None:
    """A function of the console's gets a name of its own only if it is used more than once."""
    natives = [n for n in tree.walk(program) if isinstance(n, ast.Name) and n.id.startswith("~")]
    uses = Counter([*tree.read(natives), *kept])
    new = {}
    for node in natives:
        owner, _, member = node.id.rpartition(".")
        siblings = [name for name in uses if name.startswith(owner + ".")]
        is_needless = uses[node.id] == 1 and uses[owner] + len(siblings) > 1
        if owner and (is_needless or is_text(node.id[1:])):
            new[node] = ast.Attribute(load(owner), member, ast.Load())
    tree.Replacer(new).visit(program)


def natives_in(code: tree.Code) -> set[str]:
    return {name for name in tree.read(tree.walk(code)) if name.startswith("~")}


def import_natives(natives: Collection[str]) -> list[ast.stmt]:
    """An import takes three times the file that an attribute does, so each module has one."""
    statements: list[ast.stmt] = []
    names = sorted(natives)
    for name in names:
        if owners := [owner for owner in names if name.startswith(owner + ".")]:
            value: ast.expr = load(owners[-1])
            path = name.removeprefix(owners[-1] + ".").split(".")
        else:
            module, *path = name[1:].split(".")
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
