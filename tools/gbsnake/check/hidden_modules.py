"""Finds a program's modules that have the name of one of the console's, which always wins."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from gbsnake import console_names
from gbsnake.check.findings.program import Gravity, Remark
from host_shim.language.imports import imported_by
from host_shim.language.scopes import Scopes


def hidden_modules(files: Collection[str], trees: Mapping[str, ast.Module]) -> Iterator[Remark]:
    """Yield an error for each that the program needs, and a warning for each of the others."""
    by_module: dict[tuple[str, str], list[str]] = defaultdict(list)
    for file in sorted(files):
        place = file.removeprefix("lib/").partition("/")[0]
        module = PurePosixPath(place).stem.lower()  # the drive does not tell capitals apart
        if file.lower().endswith((".py", ".mpy")) and console_names.is_built_in(module):
            by_module[module, place].append(file)
    for (module, place), own in by_module.items():
        others = [tree for file, tree in trees.items() if file not in own]
        importers = [tree for tree in others if module in _imported_by(tree)]
        spelt = PurePosixPath(place).stem
        if spelt != module and any(spelt in _imported_by(tree) for tree in others):
            continue  # `import Board` does reach Board.py
        what = place if "." in place else f"the folder {place}"
        reason = (
            f"the console has a module of its own called {module}, so `import {module}` never "
            f"reaches yours; rename {what}, as in my_{place}, and its imports"
        )
        offered = {PurePosixPath(file).stem for file in own if "/" in file.removeprefix("lib/")}
        offered = offered.union(*(Scopes(trees[file]).top.own for file in own if file in trees))
        is_needed = any(_is_meant(tree, module, offered) for tree in importers)
        yield Remark(own[0], 1, reason, Gravity.ERROR if is_needed else Gravity.WARNING)


def _imported_by(tree: ast.Module) -> set[str]:
    return {module for node in ast.walk(tree) for module in imported_by(node)}


def _is_meant(importer: ast.Module, module: str, offered: set[str]) -> bool:
    """Whether a file imports `module` for the program's own, which has the names in `offered`.

    So it does if it takes what only that one has, or nothing that the console's has.
    """
    wanted = set(_taken_by(importer, module))
    built_in = console_names.members(module) or console_names.HARDWARE_NAMES
    return bool(wanted & offered - built_in) or not wanted & built_in


def _taken_by(importer: ast.Module, module: str) -> Iterator[str]:
    """Yield the names that a file may take from a module."""
    nodes, called = list(ast.walk(importer)), {module}
    for node in nodes:
        match node:
            case ast.alias(name, asname) if name.partition(".")[0] == module:
                called.add(asname or module)
                yield from name.split(".")[1:2]
            case ast.ImportFrom(str(name), aliases, 0) if name.partition(".")[0] == module:
                yield from name.split(".")[1:2] or (alias.name for alias in aliases)
                if aliases[0].name == "*":
                    scopes = Scopes(importer)
                    yield from (n for at, n in scopes.names.items() if not scopes.owner(at, n))
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in called:
                yield name
