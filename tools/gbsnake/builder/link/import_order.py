"""Puts each module's top level where the module is first imported.

That place is not known for one that is imported in a function or a branch, or by two such modules.
It gets a function that runs once.
"""

import ast
from collections.abc import Collection

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.modules import loaded_by
from gbsnake.builder.ir.naming import MAIN
from gbsnake.builder.ir.tree import Modules, assign, load
from host_shim.graphs import reached


def stitch(modules: Modules, definitions: list[ast.stmt]) -> list[ast.stmt]:
    """Return the whole program's top level. The functions that run once join `definitions`."""
    idle = {name for name in modules if _does_nothing(name, modules)}
    lazy = _lazy_modules(modules, definitions)
    stitcher, flags = _Stitcher(modules, idle, lazy), []
    definitions[:] = stitcher.block(definitions)
    for name in lazy:
        if name not in idle:
            flag = naming.global_in(name, "<loaded>")
            place = tree.place_of(modules[name].body[0])
            test, body = ast.UnaryOp(ast.Not(), load(flag)), stitcher.block(modules[name].body)
            once = ast.If(test, [assign(flag, ast.Constant(True)), *body], [])
            definitions.append(tree.definition(naming.loader(name), [once], place))
            flags.append(assign(flag, ast.Constant(False)))
    return [*flags, *stitcher.block(modules[MAIN].body)]


def _reached_from(root: str, modules: Modules, stops: Collection[str] = ()) -> list[str]:
    """List the modules that `root` leads to by plain imports at the top level, itself included."""
    found = reached([root], lambda n: (m for m in loaded_by(modules[n].body) if m not in stops))
    return list(found)


def _does_nothing(name: str, modules: Modules) -> bool:
    bodies = (modules[each].body for each in _reached_from(name, modules))
    return all(len(body) == len([*loaded_by(body)]) for body in bodies)


def _lazy_modules(modules: Modules, definitions: list[ast.stmt]) -> list[str]:
    """List the modules that need a function, since it is not known where they first load."""
    straight = {statement for module in modules.values() for statement in module.body}
    nodes = tree.walk([*modules.values(), *definitions])
    lazy = list(dict.fromkeys(loaded_by(node for node in nodes if node not in straight)))
    while True:
        owned = [name for root in (MAIN, *lazy) for name in _reached_from(root, modules, lazy)]
        if not (shared := next((name for name in owned if owned.count(name) > 1), None)):
            return lazy
        lazy.append(shared)


class _Stitcher(tree.Rewriter):
    def __init__(self, modules: Modules, idle: set[str], lazy: list[str]) -> None:
        self._modules, self._done, self._lazy = modules, set(idle), lazy

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        for name in loaded_by([node]):
            if name in self._done:
                return []
            if name not in self._lazy:
                self._done.add(name)
                return self.block(self._modules[name].body)
        return node
