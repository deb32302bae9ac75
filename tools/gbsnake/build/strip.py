"""Trims code.py and boot.py, which the console reads as source, to what it needs of them."""

import ast
import re


def strip(source: str, name: str) -> str:
    """Drop comments, docstrings, annotations and what only an import would run."""
    text = ast.unparse(_Stripper().visit(ast.parse(source, name))).replace("\n\n", "\n")
    return re.sub(r"(?m)^(    )+", lambda indent: "\t" * (len(indent[0]) // 4), text) + "\n"


class _Stripper(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        for parameter in node.args.args:
            parameter.annotation = None
        self.generic_visit(node)
        node.body = node.body or [ast.Pass()]
        return node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.body if ast.unparse(node.test) == "__name__ == '__main__'" else node
