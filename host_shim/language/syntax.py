"""Reads source as the console does, and refuses what its compiler refuses."""

import ast
import codecs
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from host_shim.language.mistakes import explain
from host_shim.language.numbers import LARGEST
from host_shim.language.walking import walk
from host_shim.translation import N_, _

# By the class of node: what follows "the console's Python has no".
NEWER_SYNTAX = {
    "JoinedStr": N_('f-strings; write "score %d" % score, or "score " + str(score)'),
    "TemplateStr": N_('t-strings; write "score %d" % score'),
    "AnnAssign": N_("annotations on variables; write x = 1, not x: int = 1"),
    "NamedExpr": N_(":= operator; set the variable on a line of its own"),
    "Match": N_("match statements; write if and elif"),
    "AsyncFunctionDef": N_("async functions; write a plain def"),
    "TryStar": N_("except*; write a plain except"),
    "TypeAlias": N_("type statements; leave it out"),
    "TypeVar": N_("type parameters; leave them out"),
}
DEEPEST_WALK = 8000  # in Python calls: enough for a sum of 1,500 terms


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Raise the recursion limit for now: CPython nests the parts of a long sum or elif chain."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, DEEPEST_WALK))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def decode(data: bytes, name: str) -> str:
    """Return a source file's text, or raise SyntaxError if the console could not read it."""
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
    """Parse source, or raise a SyntaxError in plain words for what no Python accepts.

    What only the console refuses is found by refusals()."""
    try:
        return _without_annotations(_parse(text, name))
    except SyntaxError as error:
        line = "".join(text.split("\n")[(error.lineno or 1) - 1 :][:1])
        error.msg = explain(error.msg, line)
        raise
    except (RecursionError, MemoryError):
        reason = _("a line of this file is too long, or has too many brackets; split it up")
        raise SyntaxError(reason, (name, 1, 1, None)) from None


def _parse(text: str, name: str) -> ast.Module:
    with warnings.catch_warnings(), room_to_recurse():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(text, name)
        except TabError:  # to the console, a tab is up to eight spaces
            return ast.parse(re.sub(r"(?m)^[ \t]+", lambda m: m[0].expandtabs(8), text), name)


def _without_annotations(tree: ast.Module) -> ast.Module:
    """Remove the annotations of functions, which the console never evaluates."""
    for node in walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return tree


def refusals(tree: ast.AST) -> list[tuple[int, str]]:
    """List the line and the reason of each thing that is too new, or too big, for the console."""
    found = {(getattr(node, "lineno", 1), what) for node in walk(tree) for what in _lacks(node)}
    words = _("the console's Python has no {what}")
    return [(line, words.format(what=what)) for line, what in sorted(found)]


def _lacks(node: ast.AST) -> Iterator[str]:
    """Name what this node uses that the console's Python lacks, with what to write instead."""
    if type(node).__name__ in NEWER_SYNTAX:
        yield _(NEWER_SYNTAX[type(node).__name__])
    match node:
        case ast.Constant(value=complex()):
            yield _("complex numbers; keep x and y in two variables")
        case ast.Constant(value=int(value)) if value > LARGEST:
            yield _("integers past {most}; use a smaller number").format(most=f"{LARGEST:,}")
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
            yield _("@ operator; write a function")
        case ast.FunctionDef(args=given) | ast.Lambda(args=given) if given.posonlyargs:
            yield _("/ among parameters; leave it out")
        case ast.Dict(keys=keys) if None in keys:
            yield _("** inside a dict; copy one dict, and update() it with the other")
        case (
            ast.List(elts=items, ctx=ast.Load())
            | ast.Tuple(elts=items, ctx=ast.Load())
            | ast.Set(elts=items)
        ) if any(isinstance(item, ast.Starred) for item in items):
            yield _("* inside a list, tuple or set; write list(a) + [b], not [*a, b]")
        case ast.Call(args=arguments, keywords=keywords):
            if any(isinstance(argument, ast.Starred) for argument in arguments[:-1]):
                yield _("arguments after *; put the one with * last")
            if [keyword.arg for keyword in keywords].count(None) > 1:
                yield _("second ** in a call; join the dicts with update() first")
