"""Merges modules into one namespace, where each global has a full name like "snake.body.head".

On the way, UPPER_CASE constants are replaced by their values, and docstrings and annotations go.
So do `global` statements: the dot in a name says as much, and shorten.py writes them again.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from gbsnake.errors import Failure

LOCAL = "local_"  # no short name starts so
MOST_PARAMETERS = 6
LONGEST_INTERNED_STRING = 10  # the console keeps one copy of such a string, however often used
UNLINKABLE = (
    ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Nonlocal,
    ast.AsyncFunctionDef, ast.AnnAssign, ast.Match, ast.NamedExpr, ast.JoinedStr,
)  # fmt: skip
CONTAINERS = (ast.Tuple, ast.List, ast.Dict, ast.Set)


@dataclass(frozen=True)
class Place:
    """A line of the source, and the function that it is in."""

    path: str
    line: int
    function: str


def merge(sources: Mapping[str, str], root: str) -> tuple[ast.Module, dict[ast.AST, Place]]:
    """The one module, and where each of its statements and expressions came from."""
    program = _Program(sources)
    program.load(root)
    parameters = {name for module in program.finished for name in module.parameters}
    for module in program.finished:
        for keyword in module.keywords:
            if keyword.arg in parameters:
                module.refuse(keyword, f"pass {keyword.arg} by position: parameters are renamed")
    bodies = [statement for module in program.finished for statement in module.tree.body]
    return ast.Module([*program.outside_imports.values(), *bodies], []), program.places


class _Program:
    """The modules of a program, each loaded once, in the order that Python would run them."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self.modules: dict[str, _Module] = {}
        self.finished: list[_Module] = []
        self.constants: dict[str, int | str] = {}
        self.definitions: set[str] = set()
        self.outside_imports: dict[str, ast.stmt] = {}
        self.places: dict[ast.AST, Place] = {}

    def path_of(self, name: str) -> str | None:
        stem = name.replace(".", "/")
        return next((p for p in (f"{stem}.py", f"{stem}/__init__.py") if p in self.sources), None)

    def load(self, name: str) -> "_Module":
        if name not in self.modules:
            self.modules[name] = module = _Module(self, name)
            module.resolve()
            self.finished.append(module)
        return self.modules[name]


class _Module(ast.NodeTransformer):
    def __init__(self, program: _Program, name: str) -> None:
        self.program, self.name = program, name
        self.path = program.path_of(name) or name
        try:
            self.tree = ast.parse(program.sources[self.path], self.path)
        except SyntaxError as error:
            raise Failure(f"{self.path}:{error.lineno}: {error.msg}") from None
        self.scope = {bound: f"{name}.{bound}" for bound in bound_names(self.tree.body)}
        self.locals: dict[str, str] | None = None
        self.function = "<module>"
        self.parameters: set[str] = set()
        self.keywords: list[ast.keyword] = []

    def resolve(self) -> None:
        # Definitions come last: they may use constants and imports that stand below them.
        order = sorted(self.tree.body, key=lambda n: isinstance(n, ast.FunctionDef | ast.ClassDef))
        done = {node: self.visit(node) for node in order}
        self.tree.body = [done[node] for node in self.tree.body if done[node]]

    def refuse(self, node: ast.AST, reason: str) -> NoReturn:
        raise Failure(f"{self.path}:{getattr(node, 'lineno', 1)}: cannot link: {reason}")

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, UNLINKABLE):
            self.refuse(node, f"{type(node).__name__} is not supported; use plain statements")
        if isinstance(node, ast.keyword):
            self.keywords.append(node)
        function = node.name if isinstance(node, ast.FunctionDef) else self.function
        result = super().visit(node)
        if result and isinstance(node, ast.stmt | ast.expr):
            self.program.places[result] = Place(self.path, node.lineno, function)
        if getattr(result, "body", None) == []:
            result.body = [ast.Pass()]
        return result

    # -- names

    def lookup(self, name: str) -> str:
        return (self.locals or {}).get(name) or self.scope.get(name, name)

    def member(self, node: ast.AST, module: str, name: str) -> str:
        scope = self.program.modules[module].scope
        return scope.get(name) or self.refuse(node, f"{module} has no {name}")

    def reference(self, node: ast.Name | ast.Attribute, full_name: str) -> ast.expr:
        if full_name in self.program.modules:
            self.refuse(node, f"{full_name} is a module; use only its attributes")
        if full_name not in self.program.constants:
            return ast.Name(full_name, node.ctx)
        if not isinstance(node.ctx, ast.Load):
            self.refuse(node, f"{full_name} is a constant, and is set twice")
        return ast.parse(repr(self.program.constants[full_name]), mode="eval").body

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if self.lookup(node.id) in ("globals", "locals", "eval", "exec"):
            self.refuse(node, f"{node.id}() would not find the renamed variables")
        return self.reference(node, self.lookup(node.id))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self.lookup(node.value.id) if isinstance(node.value, ast.Name) else ""
        if owner not in self.program.modules:
            return self.generic_visit(node)
        return self.reference(node, self.member(node, owner, node.attr))

    def visit_Global(self, node: ast.Global) -> None:
        for name in node.names:
            if self.scope.get(name) != f"{self.name}.{name}":
                self.refuse(node, f"give {name} a first value at the top of this module")

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        node.name = node.name and self.lookup(node.name)
        return self.generic_visit(node)

    # -- imports

    def visit_Import(self, node: ast.Import) -> ast.AST | None:
        for alias in node.names:
            if self.program.path_of(alias.name) or "." in alias.name:
                self.refuse(node, f"write `from ... import ...` for {alias.name}")
        return self.import_from_console(node, "")

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        if node.level or not node.module or node.names[0].name == "*":
            self.refuse(node, "import each name, and from the package's full name")
        if not self.program.path_of(node.module):
            return self.import_from_console(node, node.module)
        for alias in node.names:
            full_name = f"{node.module}.{alias.name}"
            is_module = self.program.path_of(full_name)
            module = self.program.load(full_name if is_module else node.module)
            if module not in self.program.finished:
                self.refuse(node, f"{module.name} and {self.name} import each other")
            if not is_module:
                full_name = self.member(node, node.module, alias.name)
                if not alias.name.isupper() and full_name not in self.program.definitions:
                    self.refuse(node, f"{alias.name} can change; use it through its module")
            names = self.scope if self.locals is None else self.locals
            names[alias.asname or alias.name] = full_name
        return None

    def import_from_console(self, node: ast.Import | ast.ImportFrom, module: str) -> ast.AST | None:
        """Top-level imports of the console's modules are shared by the whole program."""
        if self.locals is not None:
            for alias in node.names:
                alias.asname = self.lookup(alias.asname or alias.name)
            return node
        if node not in self.tree.body:
            self.refuse(node, "import at the top of the module, or in a function")
        for alias in node.names:
            full_name = self.scope[alias.asname or alias.name] = f"{module}.{alias.name}"
            renamed = [ast.alias(alias.name, full_name)]
            statement = ast.ImportFrom(module, renamed, 0) if module else ast.Import(renamed)
            self.program.outside_imports[full_name] = statement
        return None

    # -- definitions

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        given = node.args
        if self.locals is not None or node.decorator_list:
            self.refuse(node, "nested and decorated functions are not supported")
        if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            self.refuse(node, "use plain parameters")
        if len(given.args) > MOST_PARAMETERS:
            self.refuse(node, f"use at most {MOST_PARAMETERS} parameters")
        given.defaults = [self.visit(default) for default in given.defaults]
        self.function, self.locals = node.name, {}
        for parameter in given.args:
            self.parameters.add(parameter.arg)
            self.locals[parameter.arg] = LOCAL + parameter.arg
            parameter.arg, parameter.annotation = LOCAL + parameter.arg, None
        self.locals |= {name: LOCAL + name for name in bound_names(node.body)}
        node.returns = None
        node.body = [new for old in node.body if (new := self.visit(old))]
        self.function, self.locals = "<module>", None
        return self.define(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        members = [member for member in node.body if not isinstance(member, ast.Expr | ast.Pass)]
        if self.locals is not None or not all(isinstance(m, ast.FunctionDef) for m in members):
            self.refuse(node, "a class stands at the top level and holds only methods")
        self.generic_visit(node)
        return self.define(node)

    def define(self, node: ast.FunctionDef | ast.ClassDef) -> ast.AST:
        if node in self.tree.body:
            node.name = self.scope[node.name]
            self.program.definitions.add(node.name)
        elif not any(isinstance(top, ast.ClassDef) and node in top.body for top in self.tree.body):
            self.refuse(node, f"define {node.name} at the top level")
        return node

    # -- what need not reach the console

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        target = node.targets[0]
        is_constant = isinstance(target, ast.Name) and target.id.isupper()
        self.generic_visit(node)
        if self.locals is not None:
            return node
        if sum(isinstance(part, CONTAINERS) for part in ast.walk(node.value)) > 1:
            # An import moves only the outer one to the top of the heap.
            self.refuse(node, "a nested table would split the block that begin() needs; flatten it")
        if is_constant and node in self.tree.body and len(node.targets) == 1:
            value = _value_of(node.value)
            if type(value) is int or (type(value) is str and len(value) <= LONGEST_INTERNED_STRING):
                self.program.constants[ast.unparse(node.targets[0])] = value
                return None
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """A table written as bytes((1, 2, 3)) becomes a bytes literal."""
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Name(id="bytes"), args=[ast.Tuple() as table]):
                values = [_value_of(item) for item in table.elts]
                if all(type(value) is int and 0 <= value < 256 for value in values):
                    return ast.Constant(bytes(values))
        return node


def bound_names(body: list[ast.stmt]) -> list[str]:
    """The names that these statements make in their own scope."""
    bound: list[str] = []
    declared_global: list[str] = []
    pending: list[ast.AST] = list(body)
    for node in pending:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                bound.append(name)
                continue
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.ExceptHandler(name=str(name)):
                bound.append(name)
            case ast.alias(name=name, asname=asname):
                bound.append(asname or name)
            case ast.Global(names=names):
                declared_global += names
        pending += ast.iter_child_nodes(node)
    return [name for name in dict.fromkeys(bound) if name not in declared_global]


def _value_of(node: ast.expr) -> Any:
    """The value of arithmetic on literals; None for anything else."""
    arithmetic = ast.Constant | ast.BinOp | ast.UnaryOp | ast.operator | ast.unaryop
    if all(isinstance(part, arithmetic) for part in ast.walk(node)):
        return eval(ast.unparse(node))
    return None
