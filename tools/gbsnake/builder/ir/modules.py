"""A program's modules while they are still apart, and the order in which they load."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gbsnake.builder.ir import naming, tree
from host_shim.language import imports

# A mark on the assignment that stands for `from m import x`: what to run if m has no x.
IF_MISSING = "if_missing"


@dataclass
class Source:
    name: str
    path: str  # empty for a package that has no __init__.py
    is_package: bool
    code: ast.Module

    @property
    def package(self) -> str:
        return self.name if self.is_package else self.name.rpartition(".")[0]

    def absolute(self, node: ast.ImportFrom) -> str:
        """Return the full name of the module in one of this file's `from ... import` lines."""
        advice = "this file is in no package: import by the full name, with no dot"
        return imports.absolute(self.package, node.level, node.module) or tree.refuse(node, advice)


def in_import_order(modules: tree.Modules) -> list[str]:
    """List the modules, each after those that it imports, as far as there is no cycle."""
    started: set[str] = set()

    def starting_with(name: str) -> Iterator[str]:
        if name not in started:
            started.add(name)
            for imported in loaded_by(tree.walk_scope(modules[name].body)):
                yield from starting_with(imported)
            yield name

    return [name for root in modules for name in starting_with(root)]


def loaded_by(statements: Iterable[ast.AST]) -> Iterator[str]:
    """Yield the module that each statement loads, if it is what became of an import."""
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Name(name))) if naming.is_loader(name):
                yield naming.module_of(name)
