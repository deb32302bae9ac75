"""Ways to walk, build and rewrite a syntax tree, and the source line that each node came from."""

import ast
import itertools
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

from gbsnake.errors import Failure
from host_shim.language.scopes import NAME_FIELDS as NAME_FIELDS
from host_shim.language.scopes import SCOPES as SCOPES
from host_shim.language.scopes import defaults as defaults
from host_shim.language.scopes import heading as heading
from host_shim.language.scopes import is_read as is_read
from host_shim.language.scopes import name_in as name_in
from host_shim.language.walking import NODE_FIELDS
from host_shim.language.walking import walk as walk
from host_shim.specs import LONGEST_INTERNED_STRING

REFUSAL = "refusal"
VISITORS = {kind: "visit_" + kind.__name__ for kind in NODE_FIELDS}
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


def refuse_if_kept(node: Node, reason: str) -> Node:
    """Mark a node so that the build is refused, unless it is dropped as code that cannot run."""
    vars(node)[REFUSAL] = reason
    return node


# -- walking


def walk_scope(code: Code) -> list[ast.AST]:
    """List what runs in this scope: an inner scope and its heading, but not its body."""
    return walk(code, into_scopes=False)


def in_inner_scopes(code: Code) -> list[ast.AST]:
    """List what is inside the functions, classes and comprehensions of this code."""
    own_level = set(walk_scope(code))
    return [node for node in walk(code) if node not in own_level] if has(own_level, SCOPES) else []


def blocks_of(function: ast.FunctionDef) -> list[list[ast.stmt]]:
    """List a function's body, and each block of statements in it that is in no inner scope."""
    owners = [function, *(node for node in walk_scope(function.body) if type(node) not in SCOPES)]
    return [block for node in owners for block in blocks_in(node)]


def blocks_in(node: ast.AST) -> list[list[ast.stmt]]:
    """List the blocks of statements that stand directly in a node, less the empty ones."""
    fields = (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
    return [block for block in fields if block and isinstance(block, list)]


def with_definitions(code: Code, program: ast.Module) -> list[ast.AST]:
    """Walk some code, the functions and classes that it mentions, those they mention, and so on."""
    nodes, waiting = walk(code), {name_in(each): each for each in program.body}
    for node in nodes:
        if type(node) is ast.Name and node.id in waiting:
            nodes += walk(waiting.pop(node.id))
    return nodes


def main_of(program: ast.Module) -> ast.FunctionDef:
    """Return main(), which is the last definition from link/make_main.py on."""
    main = program.body[-1]
    assert isinstance(main, ast.FunctionDef)
    return main


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[ast.arg]:
    given = function.args
    return [*given.args, *given.kwonlyargs, *filter(None, [given.vararg, given.kwarg])]


def names(nodes: Iterable[ast.AST]) -> list[str]:
    return [
        name
        for node in nodes
        if type(node) in NAME_FIELDS
        and (name := node.id if type(node) is ast.Name else name_in(node))
    ]


def bound(nodes: Iterable[ast.AST]) -> list[str]:
    """List the names that these nodes give a value, or delete."""
    named = [node for node in nodes if type(node) in NAME_FIELDS]
    return names([n for n in named if type(n) is not ast.Name or type(n.ctx) is not ast.Load])


def deleted(nodes: Iterable[ast.AST]) -> list[str]:
    return bound(walk([node for node in nodes if type(node) is ast.Delete]))


def read(nodes: Iterable[ast.AST]) -> list[str]:
    found = []
    for node in nodes:
        if type(node) is ast.Name and type(node.ctx) is not ast.Store:
            found.append(node.id)
        elif type(node) is ast.AugAssign and type(node.target) is ast.Name:
            found.append(node.target.id)
    return found


def has(nodes: Iterable[ast.AST], kind: Any) -> bool:
    return any(map(isinstance, nodes, itertools.repeat(kind)))


def is_generator(function: ast.FunctionDef) -> bool:
    return has(walk_scope(function.body), ast.Yield | ast.YieldFrom)


def is_on_heap(node: ast.AST) -> bool:
    """Whether the node is a constant that the console makes an object of, once for each use."""
    value = node.value if isinstance(node, ast.Constant) else None
    size = len(value.encode(errors="replace")) if isinstance(value, str) else 0
    return size > LONGEST_INTERNED_STRING or isinstance(value, bytes)


# -- rewriting


def copy_of(node: Node) -> Node:
    """Copy a node and all that is in it, as deepcopy() does, but quicker."""
    new = ast.AST.__new__(type(node))
    vars(new).update(vars(node))
    for field in NODE_FIELDS[type(node)]:
        if type(value := getattr(node, field, None)) is list:
            setattr(new, field, [part and copy_of(part) for part in value])
        elif value:
            setattr(new, field, copy_of(value))
    return new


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

    has_changed = False

    def visit(self, node: ast.AST) -> Any:
        result = getattr(self, VISITORS[type(node)], self.generic_visit)(node)
        if result is not node:
            self.has_changed = True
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
            elif value:
                setattr(node, field, self.visit(value))
        return node

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(statements, [])
        self.generic_visit(holder)
        return holder.body

    def rewrite(self, modules: Modules) -> bool:
        """Visit every module, and say whether any node was replaced."""
        for module in modules.values():
            module.body = self.block(module.body)
        return self.has_changed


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


def remove(statements: list[ast.stmt], unwanted: Collection[ast.AST]) -> None:
    """Take the unwanted statements out of a block, however deep they are nested."""
    statements[:] = [each for each in statements if each not in unwanted]
    for each in statements:
        for field in ("body", "orelse", "handlers", "finalbody"):
            if block := getattr(each, field, None):
                remove(block, unwanted)
