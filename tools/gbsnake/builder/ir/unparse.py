"""Writes a rewritten tree as source, and says which line of the game each new line came from."""

import ast

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import Place
from host_shim.language.constants import FOLDED, folded


def to_text(module: ast.Module) -> str:
    return ast.unparse(_Mender().visit(module)) + "\n"


def number_lines(module: ast.Module, text: str) -> dict[int, ast.AST]:
    """Return the statement of `module` that is on each line of its text."""
    pairs = zip(_statements(ast.parse(text)), _statements(module), strict=True)
    return {written.lineno: node for written, node in pairs}


def line_places(statements: dict[int, ast.AST]) -> dict[int, Place]:
    """Return the place of each line. A statement that a pass has made gets its parent's."""
    lines = {}
    for line, node in statements.items():
        if place := tree.place_of(node):
            lines[line] = place
            for child in ast.iter_child_nodes(node):
                tree.placed(child, place)
    return lines


def _statements(module: ast.Module) -> list[ast.stmt | ast.ExceptHandler]:
    return [node for node in tree.walk(module) if isinstance(node, ast.stmt | ast.ExceptHandler)]


class _Mender(tree.Rewriter):
    """Mends what the console's compiler would refuse, or would read in another way."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        vars(node).setdefault("lineno", 1)  # which ast.unparse() asks a statement for
        if getattr(node, "body", None) == []:
            vars(node)["body"] = [ast.Pass()]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass()]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """Hide an overflow such as 1 << 30 from the compiler, or the .mpy would not load."""
        self.generic_visit(node)
        if type(node.op) in FOLDED and None not in (folded(node.right), folded(node.left)):
            node.left = tree.call("int", node.left) if folded(node) is None else node.left
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if type(node.value) is int and node.value < 0:  # or -2 ** n would be read as -(2 ** n)
            return ast.UnaryOp(ast.USub(), ast.Constant(-node.value))
        return node
