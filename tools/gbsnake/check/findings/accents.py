"""Warns of text that the screen would garble: it draws one glyph for each byte of UTF-8."""

import ast

from gbsnake.files import without_accents
from host_shim.translation import _


def garbled_text(tree: ast.Module) -> list[tuple[int, str]]:
    """List the line and the warning for each text beyond ASCII that may reach the screen."""
    found, pending = set(), list[ast.AST]([tree])
    for node in pending:
        match node:
            case ast.Expr(ast.Constant()) | ast.Call(ast.Name("print" | "open")):
                continue  # a docstring, or text for the serial port or the drive
            case ast.Raise() | ast.Assert():
                continue
            case ast.Constant(str(text)) if not text.isascii():
                found.add((node.lineno, _warning(next(c for c in text if not c.isascii()))))
        pending += ast.iter_child_nodes(node)
    return sorted(found)


def _warning(letter: str) -> str:
    if plain := without_accents(letter).strip():
        message = _(
            "the screen cannot show {letter}, and draws other signs in its place; write {plain}"
        )
    else:
        message = _(
            "the screen cannot show {letter}, and draws other signs in its place; "
            "use plain letters, or draw it as a bitmap"
        )
    return message.format(letter=letter if letter.isprintable() else ascii(letter), plain=plain)
