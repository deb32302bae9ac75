"""Warns of text that the screen would garble: it draws one glyph for each byte of UTF-8."""

import ast

from gbsnake.builder.ir.tree import walk
from gbsnake.files import without_accents
from host_shim.translation import _


def garbled_text(tree: ast.Module) -> list[tuple[int, str]]:
    """List the line and the warning for each text beyond ASCII that may reach the screen."""
    nodes, found = walk(tree), set()
    for node in set(nodes).difference(walk(filter(_is_not_for_the_screen, nodes))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            letters = [letter for letter in node.value if not letter.isascii()]
            found |= {(node.lineno, _warning(letter)) for letter in letters[:1]}
    return sorted(found)


def _is_not_for_the_screen(node: ast.AST) -> bool:
    """Whether this is a docstring, an error, or text for the serial port or the drive."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Name("print" | "open")):
            return True
    return isinstance(node, (ast.Raise, ast.Assert))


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
