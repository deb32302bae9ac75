"""Reads source as the console does, and refuses what its compiler refuses."""

import ast
import codecs
import re
import warnings
from collections.abc import Iterator

from host_shim.simulator.python.numbers import LARGEST

NEWER_SYNTAX = {
    "JoinedStr": "f-strings (use % or .format)",
    "TemplateStr": "t-strings",
    "AnnAssign": "annotations on variables",
    "NamedExpr": ":= operator",
    "Match": "match statements",
    "AsyncFunctionDef": "async functions",
    "TryStar": "except*",
    "TypeAlias": "type statements",
    "TypeVar": "type parameters",
}


def decode(data: bytes, name: str) -> str:
    if data.startswith(codecs.BOM_UTF8):
        reason = "the file starts with a byte-order mark; save it as UTF-8 without BOM"
    elif b"\0" in data:
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or 0 in data[:2]
        reason = f"the file {'is UTF-16' if is_utf16 else 'is not text'}; save it as UTF-8"
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("latin-1")  # the console does not look at the bytes of a comment
        return re.sub(r"\r\n?", "\n", text)
    raise SyntaxError(reason, (name, 1, 1, None))


def parse(text: str, name: str) -> ast.Module:
    """Raises SyntaxError for what no Python accepts; refusals() has the rest."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text, name)
        except TabError:  # to the console, a tab is up to eight spaces
            return ast.parse(re.sub(r"(?m)^[ \t]+", lambda m: m[0].expandtabs(8), text), name)


def refusals(tree: ast.AST) -> list[tuple[int, str]]:
    """The line and the reason of each thing that is too new, or too big, for the console."""
    found = {(getattr(node, "lineno", 1), what) for node in ast.walk(tree) for what in _lacks(node)}
    return [(line, f"the console's Python has no {what}") for line, what in sorted(found)]


def _lacks(node: ast.AST) -> Iterator[str]:
    if type(node).__name__ in NEWER_SYNTAX:
        yield NEWER_SYNTAX[type(node).__name__]
    match node:
        case ast.Constant(value=complex()):
            yield "complex numbers"
        case ast.Constant(value=int(value)) if value > LARGEST:
            yield "integers past 2**30 - 1"
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
            yield "@ operator"
        case ast.FunctionDef(args=given) | ast.Lambda(args=given) if given.posonlyargs:
            yield "/ among parameters"
        case ast.Dict(keys=keys) if None in keys:
            yield "** inside a dict"
        case (
            ast.List(elts=items, ctx=ast.Load())
            | ast.Tuple(elts=items, ctx=ast.Load())
            | ast.Set(elts=items)
        ) if any(isinstance(item, ast.Starred) for item in items):
            yield "* inside a list, tuple or set"
        case ast.Call(args=arguments, keywords=keywords):
            if any(isinstance(argument, ast.Starred) for argument in arguments[:-1]):
                yield "arguments after *"
            if sum(keyword.arg is None for keyword in keywords) > 1:
                yield "second ** in a call"
