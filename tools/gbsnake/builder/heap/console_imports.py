"""Decides how the program reaches the console's own modules and functions."""

import ast
from collections import Counter
from collections.abc import Collection

from gbsnake import console_names
from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.natives import imports_for, natives_in
from gbsnake.builder.ir.tree import load


def reach_through_owners(program: ast.Module, kept: Collection[str]) -> None:
    """Write `display.clear` where a function of the console's is not worth a name of its own."""
    natives = [n for n in tree.walk(program) if isinstance(n, ast.Name) and naming.is_native(n.id)]
    uses = Counter([*tree.read(natives), *kept])
    new = {}
    for node in natives:
        owner, _, member = node.id.rpartition(".")
        siblings = [name for name in uses if name.startswith(owner + ".")]
        is_needless = uses[node.id] == 1 and uses[owner] + len(siblings) > 1
        # An import that leaves one of the console's strings in a variable crashes.
        if owner and (is_needless or type(console_names.at(naming.native_path(node.id))) is str):
            new[node] = ast.Attribute(load(owner), member, ast.Load())
    tree.Replacer(new).visit(program)


def import_natives(program: ast.Module) -> None:
    """Start the program with the imports of all that it uses of the console's."""
    program.body[:0] = imports_for(natives_in(program))
