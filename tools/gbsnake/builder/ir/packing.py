"""What the firmware packs at the top of the heap after an import.

It moves a function, its strings and the functions in it, but nothing in those. What it leaves
stays where the file was loaded, and begin() needs 10,240 bytes in one piece above the last of it.
"""

import ast

from gbsnake.builder.ir import tree


def is_packable(function: ast.FunctionDef) -> bool:
    """Whether an import packs a function whole. Of a generator it moves only the outer object."""
    are_constant = all(isinstance(value, ast.Constant) for value in tree.defaults(function))
    return are_constant and not tree.is_generator(function)


def is_too_deep(body: tree.Code) -> bool:
    """Whether a function with this body would leave code behind."""
    return tree.has(tree.in_inner_scopes(body), tree.SCOPES)


def left_behind(definitions: list[ast.stmt]) -> list[ast.stmt]:
    """List the definitions that are too deep to be packed, with the classes they inherit from."""
    found: list[ast.stmt] = []
    bases: set[str] = set()
    for each in reversed(definitions):
        parts = each.body if isinstance(each, ast.ClassDef) else [each]
        functions = [part for part in parts if isinstance(part, ast.FunctionDef)]
        if any(is_too_deep(f.body) for f in functions) or tree.name_in(each) in bases:
            found.insert(0, each)
            bases.update(tree.names(getattr(each, "bases", ())))
    return found
