"""Ways to walk, build and rewrite a syntax tree, and the source line that each node came from."""

import ast
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

from gbsnake.builder.ir.naming import ENTRY as ENTRY
from gbsnake.builder.ir.naming import MAIN as MAIN
from gbsnake.builder.ir.naming import is_global as is_global
from gbsnake.builder.ir.naming import spelling as spelling
from gbsnake.errors import Failure
from host_shim.language.scopes import NAME_FIELDS as NAME_FIELDS
from host_shim.language.scopes import SCOPES as SCOPES
from host_shim.language.scopes import defaults as defaults
from host_shim.language.scopes import heading as heading
from host_shim.language.scopes import is_read as is_read
from host_shim.language.scopes import name_in as name_in

LONGEST_INTERNED_STRING = 10  # the console keeps one copy of such a string, however often used
PLAIN_FIELDS = {"arg", "asname", "attr", "ctx", "id", "is_async", "level", "module", "name"}
NODE_FIELDS: dict[type, list[str]] = {
    kind: [field for field in kind._fields if field not in PLAIN_FIELDS]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
} | {ast.Constant: [], ast.Global: [], ast.Nonlocal: [], ast.MatchClass: []}
Modules = dict[str, ast.Module]
Node = TypeVar("Node", bound=ast.AST)
Code = ast.AST | Iterable[ast.AST]


class Place(NamedTuple):
    """A line of the source, and the function that it is in."""

    path: str
    line: int
    function: str


def place_of(node: ast.AST) -> Place | None:
    return vars(node).get("place")


def placed(node: Node, place: Place | None) -> Node:
    """Give a node this place, unless it has one, and return it."""
    if place and not place_of(node):
        vars(node)["place"] = place
    return node


class Unlinkable(Failure):
    """A line that would do something else after linking."""

    def __init__(self, path: str, line: int, reason: str) -> None:
        super().__init__(f"{path}:{line}: {reason}")
        self.path, self.line, self.reason = path, line, reason


def refuse(node: ast.AST, reason: str) -> NoReturn:
    path, line, _ = place_of(node) or ("code.py", 1, "")
    raise Unlinkable(path, line, reason)


# -- walking


def walk(code: Code, into_scopes: bool = True) -> list[ast.AST]:
    """List the nodes as ast.walk() does, less Load and Store, in a fifth of the time."""
    found = [code] if isinstance(code, ast.AST) else list(code)
    for node in found:
        fields = NODE_FIELDS[type(node)]
        if fields and not into_scopes and type(node) in SCOPES:
            found += heading(node)
            continue
        for field in fields:
            value = getattr(node, field, None)
            if type(value) is list:
                found += filter(None, value)
            elif isinstance(value, ast.AST):
                found.append(value)
    return found


def walk_scope(code: Code) -> list[ast.AST]:
    """List what runs in this scope: an inner scope and its heading, but not its body."""
    return walk(code, into_scopes=False)


def in_inner_scopes(code: Code) -> list[ast.AST]:
    """List what is inside the functions, classes and comprehensions of this code."""
    own_level = set(walk_scope(code))
    return [node for node in walk(code) if node not in own_level]


def main_of(program: ast.Module) -> ast.FunctionDef:
    """Return main(), which is the last definition from link/make_main.py on."""
    main = program.body[-1]
    assert isinstance(main, ast.FunctionDef)
    return main


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[ast.arg]:
    given = function.args
    return [*given.args, *given.kwonlyargs, *filter(None, [given.vararg, given.kwarg])]


def names(nodes: Iterable[ast.AST]) -> list[str]:
    named = (node for node in nodes if type(node) in NAME_FIELDS)
    return list(filter(None, map(name_in, named)))


def bound(nodes: Iterable[ast.AST]) -> list[str]:
    """List the names that these nodes give a value, or delete."""
    return names(node for node in nodes if type(node) in NAME_FIELDS and not is_read(node))


def deleted(nodes: Iterable[ast.AST]) -> list[str]:
    return bound(walk(node for node in nodes if isinstance(node, ast.Delete)))


def read(nodes: Iterable[ast.AST]) -> list[str]:
    found = []
    for node in nodes:
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            found.append(node.target.id)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            found.append(node.id)
    return found


def has(nodes: Iterable[ast.AST], kind: Any) -> bool:
    return any(isinstance(node, kind) for node in nodes)


def is_generator(function: ast.FunctionDef) -> bool:
    return has(walk_scope(function.body), ast.Yield | ast.YieldFrom)


def loop_exits(body: list[ast.stmt]) -> list[ast.AST]:
    """List each `break` and `continue` that belongs to a loop around these statements."""
    nodes = walk_scope(body)
    loops = (node for node in nodes if isinstance(node, ast.For | ast.While))
    inner = set(walk_scope(statement for loop in loops for statement in loop.body))
    return [n for n in nodes if isinstance(n, ast.Break | ast.Continue) and n not in inner]


def is_on_heap(node: ast.AST) -> bool:
    """Whether the node is a constant that the console makes an object of, once for each use."""
    value = node.value if isinstance(node, ast.Constant) else None
    is_long = (
        isinstance(value, str) and len(value.encode(errors="replace")) > LONGEST_INTERNED_STRING
    )
    return is_long or isinstance(value, bytes)


# -- rewriting


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(target: str | ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(target, ast.Store()) if isinstance(target, str) else target], value)


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(load(name), list(arguments), [])


def definition(name: str, body: list[ast.stmt], place: Place | None) -> ast.FunctionDef:
    function = ast.parse("def f(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.name, function.body = name, body
    return placed(function, place)


def take_decorators(node: ast.FunctionDef | ast.ClassDef) -> ast.expr:
    """Remove a definition's decorators, and return an expression that applies them to its name."""
    value: ast.expr = load(node.name)
    while node.decorator_list:
        value = ast.Call(node.decorator_list.pop(), [value], [])
    return value


def throw(error: str, *message: ast.expr) -> ast.Raise:
    return ast.Raise(call(error, *message), None)


def attempt(body: ast.stmt, errors: list[str], handler: list[ast.stmt]) -> ast.Try:
    """Build `try: body` with `except errors: handler`."""
    kinds = ast.Tuple(list(map(load, errors)), ast.Load()) if errors[1:] else load(errors[0])
    return ast.Try([body], [ast.ExceptHandler(kinds, None, handler)], [], [])


def first_name(node: ast.AST) -> str:
    """Return the name that a node had before any pass renamed it."""
    return vars(node).get("first_name") or name_in(node) or ""


def once_named(node: Node, name: str) -> Node:
    """Note a first name for a node, unless it has one, and return the node."""
    vars(node).setdefault("first_name", name)
    return node


def set_name(node: ast.AST, name: str) -> None:
    once_named(node, name_in(node) or "")
    setattr(node, NAME_FIELDS[type(node)], name)


def rename(code: Code, new: Mapping[str, str]) -> None:
    # A node may stand in two places, and must be renamed once.
    for node in set(walk(code)):
        if (name := name_in(node) or "") in new:
            set_name(node, new[name])
        elif isinstance(node, ast.Nonlocal | ast.Global):
            node.names = [new.get(name, name) for name in node.names]


class Rewriter:
    """A quicker ast.NodeTransformer, in which a new node gets the place of the one it replaces.

    A body may be left empty: unparse.py fills it with `pass`."""

    def visit(self, node: ast.AST) -> Any:
        result = getattr(self, "visit_" + type(node).__name__, self.generic_visit)(node)
        if result is not node:
            for new in result if isinstance(result, list) else filter(None, [result]):
                placed(new, place_of(node))
        return result

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field in NODE_FIELDS[type(node)]:
            value = getattr(node, field, None)
            if type(value) is list:
                kept = []
                for old in value:  # which is None for a keyword-only parameter with no default
                    new = old and self.visit(old)
                    if type(new) is list:
                        kept += new
                    elif new or not old:
                        kept.append(new)
                value[:] = kept
            elif isinstance(value, ast.AST):
                setattr(node, field, self.visit(value))
        return node

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(statements, [])
        self.generic_visit(holder)
        return holder.body

    def rewrite(self, modules: Modules) -> None:
        for module in modules.values():
            module.body = self.block(module.body)


class Replacer(Rewriter):
    """Puts a node, or statements, in the place of each of these nodes, at any depth."""

    def __init__(self, new: Mapping[Any, Any]) -> None:
        self._new = new

    def visit(self, node: ast.AST) -> Any:
        if node not in self._new:
            return self.generic_visit(node)
        new = self._new[node]
        if isinstance(new, list):
            return [placed(self.generic_visit(each), place_of(node)) for each in new]
        return placed(new, place_of(node))


def without(statements: list[ast.stmt], unwanted: Iterable[ast.AST]) -> list[ast.stmt]:
    """Return the statements less the unwanted ones, however deep those are nested."""
    gone: dict[ast.AST, list[ast.stmt]] = {node: [] for node in unwanted}
    return Replacer(gone).block(statements) if gone else statements
