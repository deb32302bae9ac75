"""Gives each name the full form that ir/naming.py describes, by Python's rules of scope."""

import ast
import itertools
from collections import defaultdict

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.tree import Modules
from host_shim.language.constants import counter_of
from host_shim.language.scopes import Scope, Scopes

BY_NAME = {
    "eval": "keep the choices in a dict, and look one up",
    "exec": "write the code as a function, and call that",
    "globals": "keep those values in a dict of your own",
    "locals": "keep those values in a dict of your own",
    "__import__": "write a plain `import` in each branch of an `if`",
}


def qualify(modules: Modules) -> None:
    numbers: dict[Scope, int] = defaultdict(itertools.count().__next__)
    for module_name, module in modules.items():
        _qualify(module_name, module, numbers)


def _qualify(module_name: str, module: ast.Module, numbers: dict[Scope, int]) -> None:
    scopes, nodes = Scopes(module), tree.walk(module)

    def full(node: ast.AST, name: str) -> str:
        owner = scopes.owner(node, name)
        if owner is None:
            return name
        if owner is scopes.top:
            return naming.global_in(module_name, name)
        return naming.member(name) if owner.is_class else naming.local(name, numbers[owner])

    for loop in filter(counter_of, nodes):
        del scopes.names[vars(loop)["iter"].func]  # the compiler knows `range` by its spelling
    for node, name in scopes.names.items():
        if node in scopes.added_to_too_soon:
            advice = f"write it out, as in {name} = {name} + 1"
            tree.refuse_if_kept(node, f"the class has no {name} yet; {advice}")
        setattr(node, tree.NAME_FIELDS[type(node)], full(node, name))
    for node in nodes:
        _refuse_what_would_change(node)
        if isinstance(node, ast.Nonlocal):
            node.names = [full(node, name) for name in node.names]
    # heap/shorten.py writes the `global` lines that are needed in the end.
    tree.remove(module.body, {node for node in nodes if isinstance(node, ast.Global)})


def _refuse_what_would_change(node: ast.AST) -> None:
    match node:
        case ast.Name(name) if name in BY_NAME:
            why = f"{name}() looks up names as text, and the build renames them"
            tree.refuse_if_kept(node, f"{why}; {BY_NAME[name]}")
        case ast.Call(ast.Name("dir"), []):
            tree.refuse_if_kept(node, "dir() lists names that the build renames; take it out")
        case ast.Call(ast.Name("type"), [_, _, ast.Dict(values=values)]):
            if not all(isinstance(value, ast.Constant) for value in values):  # see split_classes.py
                why = "the build cannot make a class with type(); write `class`"
                tree.refuse_if_kept(node, why)
