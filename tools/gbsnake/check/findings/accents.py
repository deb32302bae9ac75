"""Warns of text that the screen would garble: it draws one glyph for each byte of UTF-8."""

import ast

from gbsnake.files import without_accents


def garbled_text(tree: ast.Module) -> list[tuple[int, str]]:
    """The line and the reason of each text beyond ASCII that may reach the screen."""
    found, pending = set(), list[ast.AST]([tree])
    for node in pending:
        match node:
            case ast.Expr(ast.Constant()) | ast.Call(ast.Name("print" | "open")):
                continue  # a docstring, or text for the serial port or the drive
            case ast.Raise() | ast.Assert():
                continue
            case ast.Constant(str(text)) if not text.isascii():
                found.add((node.lineno, _reason(next(c for c in text if not c.isascii()))))
        pending += ast.iter_child_nodes(node)
    return sorted(found)


def _reason(letter: str) -> str:
    plain = without_accents(letter).strip()
    shown = letter if letter.isprintable() else ascii(letter)
    advice = f"write {plain}" if plain else "use plain letters, or draw it as a bitmap"
    return f"the screen cannot show {shown}, and draws other signs in its place; {advice}"
