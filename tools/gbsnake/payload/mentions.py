"""Finds the other files that a source file mentions, in its imports and in its strings."""

import ast
import re
from collections.abc import Iterable
from functools import lru_cache

from gbsnake.builder.ir.tree import walk
from host_shim.language import imports, syntax

BY_FOLDER = ("listdir", "chdir")
SHORTEST_STEM = 3
WORD_FIELDS = {ast.Name: "id", ast.Attribute: "attr", ast.alias: "name", ast.ImportFrom: "module"}


@lru_cache(maxsize=128)
def parsed(source: bytes) -> ast.Module:
    """Parse a file, or give an empty tree for bad syntax. The tree is shared: never change it."""
    try:
        return syntax.parse(syntax.decode(source, ""), "")
    except SyntaxError:
        return ast.Module([], [])


@lru_cache(maxsize=128)
def strings_in(code: ast.Module) -> tuple[str, ...]:
    """Return every string in the code, except docstrings."""
    nodes = walk(code)
    unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in unused)
    return tuple(value for value in values if isinstance(value, str))


@lru_cache(maxsize=128)
def paths_in(code: ast.Module) -> list[tuple[list[str], bool]]:
    """List the paths that each import or string may mean, and whether they may be folders."""
    found = []
    for node in walk(code):
        found += [(imports.places(m), True) for m in imports.imported_by(node) if "." not in m]
        match node:
            case ast.Call(function, [ast.Constant(str(text))]) if word_in(function) in BY_FOLDER:
                found.append(([text], True))
    return found + [([text], text.endswith("/")) for text in strings_in(code)]


def computes_a_file_name(code: ast.Module) -> bool:
    """Whether the code may open a file that none of its strings names in full."""
    nodes = walk(code)
    calls = (node for node in nodes if isinstance(node, ast.Call))
    spelt_out = {c.func for c in calls if c.args and isinstance(c.args[0], ast.Constant)}
    is_computed = any(word_in(n) in ("open", "stat") and n not in spelt_out for n in nodes)
    return is_computed or any(word_in(node) in BY_FOLDER for node in nodes)


def begun_by(strings: Iterable[str], names: Iterable[str]) -> set[str]:
    """Pick the names that a program may make from these strings, as in "map%d.txt" % number."""
    stems = {re.split("[%{]", text.lstrip("/").lower())[0] for text in strings}
    starts = tuple(stem for stem in stems if len(stem) >= SHORTEST_STEM)
    return {name for name in names if name.lower().startswith(starts)}


def word_in(node: ast.AST) -> str:
    """Return the name that a variable, an attribute or an import ends in, or else ""."""
    field = WORD_FIELDS.get(type(node))
    return (field and getattr(node, field)) or ""
