"""Trims source that the console reads as it is, such as boot.py, to what it needs of it."""

import ast
import builtins
import io
import tokenize
from collections.abc import Mapping
from string import ascii_letters

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.unparse import to_text
from host_shim.language import syntax

AFTER_NUMBER = (tokenize.NUMBER, ".")  # as in `1 .real`
NAMES_AS_TEXT = {"eval", "exec", "globals", "locals", "dir", "__main__", "*"}


def strip(source: str, names: Mapping[str, str] | None = None) -> str:
    """Drop comments, docstrings, annotations and spaces, and give variables these other `names`."""
    module = syntax.parse(source, "")
    lone = (node for node in tree.walk(module) if isinstance(node, ast.Expr))
    tree.remove(module.body, {node for node in lone if isinstance(node.value, ast.Constant)})
    tree.rename(module, names or {})
    return "".join(map(_squeezed, filter(None, to_text(module).split("\n"))))


def short_names(source: str) -> dict[str, str]:
    """Pick a name of one letter for each variable of a script that can safely be renamed."""
    nodes = list(ast.walk(ast.parse(source)))
    words = {getattr(node, "id", None) or getattr(node, "name", "") for node in nodes}
    if words & NAMES_AS_TEXT or any(isinstance(node, ast.ClassDef) for node in nodes):
        return {}
    fixed = {node.arg for node in nodes if isinstance(node, ast.keyword)} | set(dir(builtins))
    for alias in (node for node in nodes if isinstance(node, ast.alias)):
        fixed |= {alias.name.partition(".")[0], alias.asname}
    own = [name for name in dict.fromkeys(tree.bound(nodes)) if name not in fixed]
    taken = {*own, *fixed, *words}
    return dict(zip(own, (each for each in ascii_letters if each not in taken), strict=False))


def _squeezed(line: str) -> str:
    """Rewrite a line with a tab for each indent, and a space only between two words."""
    code = line.lstrip(" ")
    text = "\t" * ((len(line) - len(code)) // 4)
    before = tokenize.OP
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.string:
            if tokenize.OP not in (before, token.type) or (before, token.string) == AFTER_NUMBER:
                text += " "
            text, before = text + token.string, token.type
    return text + "\n"
