"""What each linked statement was in the source, which tracebacks and `profile` need to say."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gbsnake.builder.ir import costs, naming, tree
from gbsnake.builder.ir.tree import Modules, Place

INDEX, ATTRIBUTE, CALL, OPERATOR, GLOBAL = "index", "attribute", "call", "operator", "global"
KINDS = {
    ast.Subscript: INDEX, ast.Attribute: ATTRIBUTE, ast.Call: CALL, ast.BinOp: OPERATOR,
    ast.Compare: OPERATOR,
}  # fmt: skip


class Origin(NamedTuple):
    """What one linked line does, in the source's words. Each list is in the bytecode's order."""

    operations: list[tuple[str, Place]]  # empty unless some are of an inlined expression
    stores: list[str]  # the variable behind each store to a local; "" if it cannot hold an object
    parameters: list[str]


def name_variables(modules: Modules) -> dict[str, str]:
    """Return what a report calls each variable, such as "rules.score" or "x in Ship.fire"."""
    names = {
        name: global_in_words(name)
        for name in filter(naming.is_global, tree.bound(tree.walk(modules.values())))
    }

    def visit(body: list[ast.stmt], outer: str) -> None:
        for node in tree.walk_scope(body):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                own = outer + naming.spelling(node.name)
                for name in costs.locals_of(node) if isinstance(node, ast.FunctionDef) else ():
                    names.setdefault(name, f"{naming.spelling(name)} in {own}")
                visit(node.body, own + ".")

    for module in modules.values():
        visit(module.body, "")
    return names


def global_in_words(name: str) -> str:
    module, word = naming.module_of(name), naming.spelling(name)
    return word if module == naming.MAIN else f"{module.rpartition('.')[2]}.{word}"


def find_origins(program: ast.Module, variables: Mapping[str, str]) -> dict[ast.AST, Origin]:
    """Return the origin of each statement that stores a local or has inlined code in it."""

    def called(node: ast.AST) -> str:
        name = tree.first_name(node)
        return variables.get(name) or variables.get(naming.global_of(name), "")

    found: dict[ast.AST, Origin] = {}
    for node in tree.walk(program):
        if isinstance(node, ast.stmt):
            parts = list(_in_order(node))
            binders = [n for n in parts if naming.is_local("".join(tree.bound([n])))]
            stores = ["" if _stores_no_object(node) else called(each) for each in binders]
            given = tree.parameters(node) if isinstance(node, ast.FunctionDef) else []
            origin = Origin(_operations(node, parts), stores, list(map(called, given)))
            if origin.operations or any(origin.stores) or origin.parameters:
                found[node] = origin
    return found


def _stores_no_object(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant() | ast.Compare() as value):
            return not tree.is_on_heap(value)
        case ast.For(iter=ast.Call(ast.Name("range"))):
            return True
    return False


def _operations(statement: ast.stmt, parts: list[ast.AST]) -> list[tuple[str, Place]]:
    own = tree.place_of(statement)
    if own is None:
        return []
    found = []
    for node in parts:
        place = tree.place_of(node) or own
        is_inlined = (place.path, place.function) != (own.path, own.function)
        if kind := _kind(node):
            found.append((kind, place if is_inlined else own))
    return found if any(place != own for _, place in found) else []


def _kind(node: ast.AST) -> str | None:
    """Return this node's kind of instruction, or None if it cannot fail."""
    match node:
        case ast.Name(name, ast.Load()):
            return None if naming.is_local(name) else GLOBAL
        case ast.AugAssign() | ast.UnaryOp(ast.USub() | ast.UAdd() | ast.Invert()):
            return OPERATOR
    return KINDS.get(type(node))


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a node's parts in the order that they run, less inner statements and scopes."""
    parts: list[ast.AST]
    match node:
        case ast.Assign(targets, value):
            parts = [value, *targets]
        case ast.For(target, source):
            parts = [source, target]
        case _ if isinstance(node, tree.SCOPES):
            parts = [*tree.heading(node)]
        case _:
            inside = ast.iter_child_nodes(node)
            parts = [each for each in inside if not isinstance(each, ast.stmt | ast.ExceptHandler)]
    for part in parts:
        yield from _in_order(part)
    yield node
