"""What running a piece of code can do, and in which order."""

import ast
from collections.abc import Callable, Collection

from gbsnake.builder.ir import naming, tree

Test = Callable[[ast.AST], object]
ONLY_ALLOCATE = {
    "bytearray", "bytes", "dict", "list", "range", "set", "tuple", naming.native("array.array"),
}  # fmt: skip
OF_INSTANCES = "of_instances"  # a mark on an `is` of which one side is an instance or None


def is_literal(node: ast.expr) -> bool:
    """Whether a value is written out, and nothing can change it: a constant or a tuple of those."""
    if isinstance(node, ast.Tuple):
        return all(map(is_literal, node.elts))
    return isinstance(node, ast.Constant)


def is_harmless(node: ast.AST | None, unsure: Collection[str]) -> bool:
    """Whether working out this value, or making this definition, can have no effect."""
    parts: list[ast.expr] | list[ast.stmt]
    match node:
        case ast.Name(name):
            return name not in unsure and not naming.is_builtin(name)
        case ast.Tuple(parts) | ast.List(parts):
            pass
        case ast.Dict(keys, parts) if all(isinstance(key, ast.Constant) for key in keys):
            pass
        case ast.FunctionDef(decorator_list=[]):
            parts = tree.defaults(node)
        case ast.ClassDef(bases=[], keywords=[], body=parts, decorator_list=[]):
            pass
        case _:
            return isinstance(node, ast.Constant)
    return all(is_harmless(part, unsure) for part in parts)


def first_step(node: ast.AST, is_wanted: Test, is_inert: Test) -> ast.AST | None:
    """Return the wanted part of a node, if all that is worked out before it is inert."""
    if is_wanted(node):
        return node
    steps: list[ast.expr] = []
    match node:
        case ast.Call(keywords=[]):
            steps = [node.func, *node.args]
        case ast.AugAssign():
            steps = [node.target, node.value] if is_inert(node.target) else []
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right, *_]):
            steps = [left, right]
        case ast.Subscript(value, index):
            steps = [value, index]
        case (
            ast.Expr(first) | ast.Assign(value=first) | ast.Return(ast.expr() as first)
            | ast.If(first) | ast.IfExp(first) | ast.UnaryOp(operand=first)
            | ast.BoolOp(values=[first, *_])
        ):  # fmt: skip
            steps = [first]
    for step in steps:
        if is_wanted(step) or not is_inert(step):
            return first_step(step, is_wanted, is_inert)
    return None


def called_by(statement: ast.AST) -> str:
    """Return "a.b" for the statement `a.b()`, and "" for a statement of another form."""
    match statement:
        case ast.Expr(ast.Call(function, [], [])) if not tree.has(tree.walk(function), ast.Call):
            return ast.unparse(function)
    return ""
