"""Writes a rewritten tree as source."""

import ast

from gbsnake.builder.ir import tree
from gbsnake.builder.ir.tree import Place


def to_text(module: ast.Module) -> str:
    return ast.unparse(ast.fix_missing_locations(_Mender().visit(module))) + "\n"


def number_lines(module: ast.Module, text: str) -> dict[int, ast.AST]:
    """The statement of `module` that is on each line of its text."""
    pairs = zip(_statements(ast.parse(text)), _statements(module), strict=True)
    return {written.lineno: node for written, node in pairs}


def line_places(statements: dict[int, ast.AST]) -> dict[int, Place]:
    """One that a pass has made goes with its parent."""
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
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == []:
            vars(node)["body"] = [ast.Pass()]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass()]
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if type(node.value) is int and node.value < 0:  # or -2 ** n would be read as -(2 ** n)
            return ast.UnaryOp(ast.USub(), ast.Constant(-node.value))
        return node
