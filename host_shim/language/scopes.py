"""Python's rules of scope: which function, class or module each name in a file belongs to."""

import ast
from dataclasses import dataclass, field

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)
NAME_FIELDS = {
    ast.Name: "id",
    ast.arg: "arg",
    ast.alias: "asname",
    ast.ExceptHandler: "name",
    ast.FunctionDef: "name",
    ast.AsyncFunctionDef: "name",
    ast.ClassDef: "name",
}


@dataclass(eq=False)
class Scope:
    outer: "Scope | None" = None  # never a class, since methods do not see their class's names
    is_class: bool = False
    own: set[str] = field(default_factory=set)  # the names that are set in this scope
    declared: dict[str, type] = field(default_factory=dict)  # name: ast.Global or ast.Nonlocal

    def lacks_member(self, name: str | None) -> bool:
        """Whether this is a class that has not set the name so far, and so looks outside."""
        return self.is_class and name is not None and name not in {*self.own, *self.declared}


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self.top = Scope()
        self.names: dict[ast.AST, str] = {}  # the name that each node reads or sets, in order
        self.added_to_too_soon: set[ast.AST] = set()  # the x of `x += 1` in a class that has no x
        self._scope_of: dict[ast.AST, Scope] = {}
        self._visit(tree, self.top)

    def visible(self, node: ast.AST) -> list[Scope]:
        """List the scopes whose names a node can see, the innermost first."""
        found = [self._scope_of[node]]
        while outer := found[-1].outer:
            found.append(outer)
        return found

    def owner(self, node: ast.AST, name: str) -> Scope | None:
        """Return the scope that a name at this node belongs to. None: the file never sets it."""
        for scope in self.visible(node):
            if scope.declared.get(name) is ast.Global:
                return self.top
            if name in scope.own and name not in scope.declared:
                return scope
        return None

    def _visit(self, node: ast.AST, scope: Scope) -> None:
        if node in self._scope_of:
            return
        self._scope_of[node] = inside = scope
        if isinstance(node, ast.Global | ast.Nonlocal):
            scope.declared.update(dict.fromkeys(node.names, type(node)))
        if isinstance(node, ast.Global):
            self.top.declared.update(dict.fromkeys(node.names, ast.Global))
        if isinstance(node, ast.AugAssign) and scope.lacks_member(name_in(node.target)):
            self.added_to_too_soon.add(node.target)
        if isinstance(node, ast.Assign):
            self._visit(node.value, scope)
        if isinstance(node, SCOPES):
            for outside in heading(node):
                self._visit(outside, scope)
            inside = Scope(scope.outer if scope.is_class else scope, isinstance(node, ast.ClassDef))
        for part in ast.iter_child_nodes(node):
            self._visit(part, inside)
        if name := name_in(node):
            self.names[node] = name
            if not is_read(node):
                scope.own.add(name)
            elif scope.outer and scope.lacks_member(name):
                self._scope_of[node] = scope.outer


def name_in(node: ast.AST) -> str | None:
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    return getattr(node, NAME_FIELDS[type(node)]) if type(node) in NAME_FIELDS else None


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def heading(scope: ast.AST) -> list[ast.expr]:
    """List the parts of a definition that are evaluated outside it, such as its defaults."""
    if isinstance(scope, COMPREHENSIONS):
        return [scope.generators[0].iter]
    if isinstance(scope, ast.ClassDef):
        return [*scope.decorator_list, *scope.bases, *(word.value for word in scope.keywords)]
    assert isinstance(scope, ast.FunctionDef | ast.Lambda)
    return [*getattr(scope, "decorator_list", ()), *defaults(scope)]


def defaults(function: ast.FunctionDef | ast.Lambda) -> list[ast.expr]:
    return [*function.args.defaults, *filter(None, function.args.kw_defaults)]
