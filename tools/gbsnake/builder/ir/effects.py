"""What running a piece of code can do, and in which order."""

import ast
from collections import Counter
from collections.abc import Callable, Collection

from gbsnake.builder.ir import naming, tree

Test = Callable[[ast.AST], object]
ONLY_ALLOCATE = {
    "bytearray", "bytes", "dict", "list", "range", "set", "tuple", naming.native("array.array"),
}  # fmt: skip
FLAT_ATTRIBUTE = "flat_attribute"  # a mark on `first[0]`: the attribute that it stands for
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


def dotted(node: ast.AST) -> str:
    """Return the text of a name with any attributes after it, such as "a.b". Otherwise ".b"."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return tree.name_in(node) or ""


def called_by(statement: ast.AST) -> str:
    """Return "a.b" for the statement `a.b()`, and "" for a statement of another form."""
    match statement:
        case ast.Expr(ast.Call(function, [], [])) if not tree.has(tree.walk(function), ast.Call):
            return dotted(function)
    return ""


def is_item(node: ast.AST) -> bool:
    """Whether this is `a[i]`, other than one that stands for an attribute of a flat class."""
    return isinstance(node, ast.Subscript) and FLAT_ATTRIBUTE not in vars(node)


def holder(node: ast.AST) -> str:
    """Name what a value is kept in: a variable, or ".x" of any object. An item goes by its list."""
    if isinstance(node, ast.Subscript) and is_item(node):
        return holder(node.value)
    attribute = vars(node).get("attr") or vars(node).get(FLAT_ATTRIBUTE)
    return naming.member(attribute) if attribute else tree.name_in(node) or ""


def letting_go(nodes: list[ast.AST]) -> set[str]:
    """Return the holders that may lose what they hold, or a part of that."""
    found = {name for name, count in Counter(tree.bound(nodes)).items() if count > 1}
    for node in nodes:
        match node:
            case ast.Delete(places) | ast.Assign(places, ast.Constant(None)):
                found.update(map(holder, tree.walk(places)))
            case ast.Attribute(container, "pop" | "clear" | "remove"):
                found.add(holder(container))
    return found - {""}
