"""Works out, for each use of a name in a file, everything that it is ever set to."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field

# What a name is set to: an expression, an imported thing by its dotted name, or None if unknown.
Value = ast.expr | str | None
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class _Scope:
    outer: "_Scope | None" = None
    is_class: bool = False
    values: dict[str, list[Value]] = field(default_factory=lambda: defaultdict(list))
    globals: set[str] = field(default_factory=set)


class Scopes(ast.NodeVisitor):
    def __init__(self, tree: ast.Module) -> None:
        self._top = self._scope = _Scope()
        self._scope_of: dict[ast.Name, _Scope] = {}
        self.visit(tree)

    def add_global(self, name: str, value: Value) -> None:
        self._top.values[name].append(value)

    def values(self, use: ast.Name) -> list[Value]:
        """Empty if the file never sets that name where this use can see it."""
        return [value for scope in self._visible(use) for value in scope.values.get(use.id, ())]

    def names(self, use: ast.Name) -> list[str]:
        return [name for scope in self._visible(use) for name in scope.values]

    def _visible(self, use: ast.Name) -> list[_Scope]:
        """From the inside out, as far as the function that has this name for its own."""
        scope, found = self._scope_of.get(use), list[_Scope]()
        while scope:
            if not (scope.is_class and found):  # methods do not see their class's names
                found.append(scope)
            if use.id in scope.values and not scope.is_class:
                break
            scope = self._top if use.id in scope.globals else scope.outer
        return found

    def _set(self, name: str, value: Value = None) -> None:
        (self._top if name in self._scope.globals else self._scope).values[name].append(value)

    def _inside(self, parts: list[ast.AST], is_class: bool = False) -> None:
        outer, self._scope = self._scope, _Scope(self._scope, is_class)
        for part in parts:
            self.visit(part)
        self._scope = outer

    def generic_visit(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, context):
                self._scope_of[node] = self._scope
                if not isinstance(context, ast.Load):
                    self._set(name)
            case ast.Assign(targets, value) if all(isinstance(t, ast.Name) for t in targets):
                self.visit(value)
                for target in targets:
                    self._set(ast.unparse(target), value)
            case ast.AugAssign(ast.Name(name) as target, sign, value):
                self.visit(value)
                self._scope_of[target] = self._scope
                self._set(name, ast.BinOp(target, sign, value))
            case ast.Import(aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    self._set(alias.asname or top, alias.name if alias.asname else top)
            case ast.ImportFrom(module, aliases, level):
                for alias in aliases:
                    origin = None if level else f"{module}.{alias.name}"
                    self._set(alias.asname or alias.name, origin)
            case ast.Global(names) if self._scope is not self._top:
                self._scope.globals.update(names)
            case ast.Nonlocal(names):
                scope: _Scope | None = self._scope
                while scope and scope is not self._top:  # whichever has it: its type is unknown
                    for name in names:
                        scope.values[name].append(None)
                    scope = scope.outer
            case ast.arg(name):
                self._set(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                for part in outside_of(node):
                    self.visit(part)
                given = [part for part in ast.iter_child_nodes(node.args) if type(part) is ast.arg]
                if isinstance(node, ast.Lambda):
                    self._inside([*given, node.body])
                else:
                    self._set(node.name)
                    self._inside([*given, *node.body])
            case ast.ClassDef(name, bases, keywords, body, decorators):
                for outer in (*bases, *keywords, *decorators):
                    self.visit(outer)
                self._set(name)
                self._inside([*body], is_class=True)
            case _ if isinstance(node, COMPREHENSIONS):
                self._inside(list(ast.iter_child_nodes(node)))
                self.visit(node.generators[0].iter)  # this alone is worked out on the outside
            case _:
                if isinstance(node, ast.ExceptHandler) and node.name:
                    self._set(node.name)
                super().generic_visit(node)


def outside_of(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[ast.expr]:
    """What is worked out where a function is defined. Annotations never are, on the console."""
    decorators = [] if isinstance(node, ast.Lambda) else node.decorator_list
    return [*decorators, *node.args.defaults, *filter(None, node.args.kw_defaults)]
