"""Splits a class into what an import can pack, and members that are added when the program runs."""

import ast
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from gbsnake.build.linker import tree
from gbsnake.build.linker.facts import is_plain_decorator
from gbsnake.build.linker.tree import assign, load
from gbsnake.console_names import is_certain


def is_packable(function: ast.FunctionDef) -> bool:
    """A generator is two objects, and the firmware moves only the outer one."""
    are_constant = all(isinstance(value, ast.Constant) for value in tree.defaults(function))
    return are_constant and not tree.is_generator(function)


@dataclass
class Parts:
    definition: ast.ClassDef
    late: list[ast.stmt]

    @property
    def can_be_base(self) -> bool:
        """The firmware refuses to add a property to a class that has subclasses already."""
        for member in self.late:
            wrappers = getattr(member, "decorator_list", [])
            if any(tree.name_in(each) not in ("staticmethod", "classmethod") for each in wrappers):
                return False
            if isinstance(member, ast.Assign) and isinstance(member.value, ast.Call | ast.Name):
                return False
        return True

    def finish(self, new_name: Callable[[], str]) -> list[ast.stmt]:
        """Returns the statements that add the late members."""
        owner = _Owner(self.definition.name)
        for method in self.definition.body:
            if isinstance(method, ast.FunctionDef):
                for call in _bare_supers(tree.walk_scope(method.body)):
                    # A bare super() makes the method a closure, which the firmware cannot move.
                    call.args = [load(owner.name), load(method.args.args[0].arg)]
        statements: list[ast.stmt] = []
        for member in self.late:
            if isinstance(member, ast.FunctionDef):
                name, wrappers, member.decorator_list = member.name, member.decorator_list, []
                if not is_packable(member):
                    self.definition.body.remove(member)
                    member.name = new_name()
                    statements.append(owner.visit(member))
                value: ast.expr = load(member.name)
                for wrapper in reversed(wrappers):
                    value = ast.Call(wrapper, [value], [])
                member = tree.placed(assign(name, value), tree.place_of(member))
            else:
                self.definition.body.remove(member)
            statements.append(owner.visit(member))
        return statements


def split_class(node: ast.ClassDef, bases: Collection[str]) -> Parts | None:
    """None if it has to be made whole, where it stands. `bases` are the classes made so far."""
    known = [
        name for name in tree.names(node.bases) if name in bases or is_certain(f"builtins.{name}")
    ]
    if node.keywords or node.bases[1:] or len(known) < len(node.bases):
        return None
    late: list[ast.stmt] = []
    own_supers = []
    for member in node.body:
        if isinstance(member, ast.FunctionDef):
            own_supers += _bare_supers(tree.walk_scope(member.body)) if member.args.args else []
            is_property = all(
                is_plain_decorator(each)
                and tree.name_in(each) not in ("staticmethod", "classmethod")
                for each in member.decorator_list
            )
            late += [] if is_property and is_packable(member) else [member]
        elif isinstance(member, ast.Assign) and all(n.startswith(".") for n in _targets(member)):
            late += [] if isinstance(member.value, ast.Constant) else [member]
        else:
            return None
    inside = list(tree.walk(node.body))
    if len(own_supers) < len(_bare_supers(inside)) or "__class__" in tree.read(inside):
        return None
    counts = Counter(tree.bound(tree.walk_scope(node.body)))
    late_names = set(tree.bound(tree.walk_scope(late)))
    late_reads = {name for name in tree.read(tree.walk_scope(late)) if name.startswith(".")}
    wrapped = {m.name for m in node.body if isinstance(m, ast.FunctionDef) and m.decorator_list}
    early_reads = tree.read(tree.walk_scope(m for m in node.body if m not in late))
    is_tangled = (
        any(counts[name] > 1 for name in late_names | late_reads)
        or any(name.startswith(".__") and not name.endswith("__") for name in late_names)
        or late_reads & wrapped
        or late_names.intersection(early_reads)
        or any(not name.startswith(".") and name != "property" for name in early_reads)
    )
    return None if is_tangled else Parts(node, late)


def _targets(node: ast.Assign) -> list[str]:
    return [tree.name_in(target) or "" for target in node.targets]


def _bare_supers(nodes: Any) -> list[ast.Call]:
    calls = (node for node in nodes if isinstance(node, ast.Call))
    return [call for call in calls if tree.name_in(call.func) == "super" and not call.args]


class _Owner(tree.Rewriter):
    """Outside its class, a member is an attribute."""

    def __init__(self, name: str) -> None:
        self.name = name

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_member = node.id.startswith(".")
        return ast.Attribute(load(self.name), node.id[1:], node.ctx) if is_member else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return node
