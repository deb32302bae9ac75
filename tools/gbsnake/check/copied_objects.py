"""Warns where the firmware would make two objects of one, in a program that goes as source.

When an import ends, or a class is made, it moves the value of each of their variables to the top of
the heap. Whatever else held that list, dict or set is left with the old one. A build avoids this.
"""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping

from gbsnake.builder.ir import tree
from gbsnake.check.findings.program import Remark
from gbsnake.payload.mentions import word_in
from host_shim.program import BOOT_FILES

RESIZING = {
    "add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "remove",
    "setdefault", "update",
}  # fmt: skip
KINDS = {
    ast.List: "list", ast.ListComp: "list", ast.Dict: "dict", ast.DictComp: "dict",
    ast.Set: "set", ast.SetComp: "set",
}  # fmt: skip
IN_FLASH = ("platform", "version")  # of sys
COPY = (
    "on the console, this keeps a copy of the {kind} {name}, and the two then drift apart; "
    "reach it by one name only, or send the game built"
)
CRASH = (
    "a variable for sys.{} can crash the console when a file is imported or a class is made; "
    "read it where you need it"
)


def copied_objects(trees: Mapping[str, ast.Module]) -> Iterator[Remark]:
    """Warn of each line that leaves an object to be copied, or a text that cannot be."""
    nodes = tree.walk(trees.values())
    classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    modules = {file.removesuffix(".py").rpartition("/")[2] for file in trees}
    drifting = _names_that_would_drift(nodes)
    for file, code in trees.items():
        is_imported = file != "code.py" and file.lower() not in BOOT_FILES
        kinds = _kinds_of_globals(code, classes)
        sharing = [node for node in tree.walk(code) if _gives_away(node, modules)]
        if is_imported:
            sharing += tree.walk_scope(code.body)
        for statement in dict.fromkeys(sharing):
            for name in _kept_by(statement, classes):
                kind, involved = kinds.get(name), {name, *_words(_holders(statement))}
                if kind and involved & drifting.get(kind, drifting["list"]):
                    yield Remark(file, vars(statement)["lineno"], COPY.format(kind=kind, name=name))
        for statement in _moved_statements(code, is_imported):
            for member in _texts_in_flash(statement):
                yield Remark(file, vars(statement)["lineno"], CRASH.format(member))


def _names_that_would_drift(nodes: list[ast.AST]) -> dict[str, set[str]]:
    """For each kind of object, collect the names whose use would tell a copy from the original.

    The two share their items and attributes at first, so most uses do not.
    """
    resizers = (node for node in nodes if isinstance(node, ast.Attribute) and node.attr in RESIZING)
    by_method = _words(node.value for node in resizers)
    resized = by_method | _words(part for node in nodes for part in _resized_by(node))
    stored = (n.value for n in nodes if isinstance(n, ast.Subscript) and not tree.is_read(n))
    return {
        "list": resized,  # a set and a bytearray go by this too
        "dict": resized | _words(stored),
        "entry": by_method,  # of a table; one that is only added to may be a number
        "object": {word_in(part) for node in nodes for part in _compared_by(node)},
    }


def _kinds_of_globals(code: ast.Module, classes: Collection[str]) -> dict[str, str | None]:
    """Map each of a file's variables to the kind of the first value that it gets."""
    return {
        name: _kind(node.value, classes)
        for node in reversed(tree.walk_scope(code.body))
        if isinstance(node, ast.Assign)
        for name in tree.names(node.targets)
    }


def _moved_statements(code: ast.Module, is_imported: bool) -> list[ast.AST]:
    """List the statements whose variables the firmware moves to the top of the heap."""
    classes = [node for node in tree.walk(code) if isinstance(node, ast.ClassDef)]
    moved: list[ast.AST] = [member for node in classes for member in node.body]
    # Firmware 0.0.2 also moves the variables of code.py, when a class there has a method.
    if is_imported or tree.has(moved, ast.FunctionDef):
        moved += tree.walk_scope(code.body)
    return moved


def _kind(value: ast.expr, classes: Collection[str]) -> str | None:
    """Name the kind of object that an expression makes, or return None if it is never copied."""
    match value:
        case ast.Call(ast.Name("bytearray" | "dict" | "list" | "set" as name)):
            return name
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in classes:
            return "object"
        case ast.Subscript(ast.Name(), ast.Constant()):
            return "entry"
        case ast.BinOp(left):
            return _kind(left, classes)
    return KINDS.get(type(value))


def _gives_away(node: ast.AST, modules: Collection[str]) -> bool:
    """Whether this hands objects to a class or a module, which copy them even from code.py."""
    match node:
        case ast.Assign([ast.Attribute(owner)], ast.Name()):
            return word_in(owner) in modules
    return isinstance(node, ast.ClassDef)


def _kept_by(node: ast.AST, classes: Collection[str]) -> list[str]:
    """List the variables whose object this statement also stores somewhere else."""
    parts: list[ast.AST] = []
    match node:
        case ast.Assign([ast.Name(name)], ast.Subscript(ast.Name(), ast.Constant())):
            return [name]
        case ast.Assign(targets, value):
            parts = [value] if not tree.has(targets, ast.Tuple) else []
            return [*tree.names(targets[1:]), *_held_by(parts, classes)]
        case ast.AugAssign(value=ast.List() | ast.Tuple() as value):
            parts = [value]
        case ast.Expr(ast.Call(ast.Attribute(attr="add" | "append" | "insert"), given)):
            parts = [*given]
        case ast.FunctionDef():
            parts = [*tree.defaults(node)]
        case ast.ClassDef(body=body):
            parts = [member.value for member in body if isinstance(member, ast.Assign)]
    return _held_by(parts, classes)


def _held_by(values: list[ast.AST], classes: Collection[str]) -> list[str]:
    """List the variables that these values are, or hold as items or as arguments of a class."""
    for value in values:
        match value:
            case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(values=items):
                values += items
            case ast.Call(_, given, keywords) if _kind(value, classes) == "object":
                values += [*given, *(keyword.value for keyword in keywords)]
    return tree.names(values)


def _holders(statement: ast.AST) -> list[ast.AST]:
    """List the parts of a statement that name the object's second home."""
    match statement:
        case ast.Assign(targets):
            return [*targets]
        case ast.AugAssign(holder) | ast.Expr(ast.Call(ast.Attribute(holder))):
            return [holder]
        case ast.ClassDef(body=body):
            return [member for member in body if isinstance(member, ast.Assign)]
    return [*ast.iter_child_nodes(vars(statement)["args"])]


def _resized_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.AugAssign(ast.Name() | ast.Attribute() as target, ast.Add()):
            return [target]
        case ast.Subscript(owner, _, ast.Del()) | ast.Subscript(owner, ast.Slice(), ast.Store()):
            return [owner]
    return []


def _compared_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.Call(ast.Attribute(attr="index" | "remove"), given):
            return given
    return []


def _words(code: Iterable[ast.AST]) -> set[str]:
    nodes = tree.walk(code)
    return {*tree.names(nodes), *map(word_in, nodes)} - {""}


def _texts_in_flash(statement: ast.AST) -> list[str]:
    """List the texts of `sys` that a statement puts in a variable. Moving one is a hard fault."""
    match statement:
        case ast.ImportFrom("sys", aliases):
            return [alias.name for alias in aliases if alias.name in IN_FLASH]
        case ast.Assign(_, ast.Attribute(ast.Name("sys"), member)) if member in IN_FLASH:
            return [member]
    return []
