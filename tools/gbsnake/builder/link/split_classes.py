"""Splits a class into what an import can pack, and members that are added when the program runs.

No class may be made with its methods once the program is running. The firmware would then copy
every global of their module to the top of the heap, and whatever else held one of those lists or
objects would be left with the old one. It spares only code.py, which the built program is not.
Firmware 0.0.2 spares nothing, and also does this when a class is given a method later.
"""

import ast
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.attributes import is_bare_super
from gbsnake.builder.ir.facts import is_accessor
from gbsnake.builder.ir.packing import is_packable
from gbsnake.builder.ir.tree import assign, load
from gbsnake.console_names import is_certain
from host_shim.language.scopes import COMPREHENSIONS

DEFINITIONS = ast.FunctionDef | ast.ClassDef
PLAIN_DATA = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.BinOp, ast.Lambda, *COMPREHENSIONS)
NewName = Callable[[str], str]  # gives a variable that nothing else uses, spelt like this name


@dataclass
class Parts:
    definition: ast.ClassDef
    late: list[ast.stmt]  # the members that main() has to add

    @property
    def can_be_base(self) -> bool:
        """Whether the import may make subclasses. The firmware then refuses a new property."""
        return not any(map(_may_be_property, self.late))

    def finish(self, new_name: NewName) -> list[ast.stmt]:
        """Take the late members out of the class, and return the statements that add them."""
        owner = self.definition.name
        _spell_out_super(self.definition, owner)
        statements: list[ast.stmt] = []
        for member in self.late:
            if not isinstance(member, ast.FunctionDef):
                self.definition.body.remove(member)
                statements.append(member)
                continue
            name = member.name
            if not is_packable(member):
                self.definition.body.remove(member)
                member.name = new_name(name)
                statements.append(member)
            value = _as_member(name, tree.take_decorators(member))
            statements.append(tree.placed(assign(name, value), tree.place_of(member)))
        # Out of its class, a member is an attribute of that class.
        members = (n for n in tree.walk(statements) if isinstance(n, ast.Name))
        dots = {
            node: ast.Attribute(load(owner), naming.spelling(node.id), node.ctx)
            for node in members
            if naming.is_member(node.id)
        }
        return tree.Replacer(dots).block(statements)


def split_class(node: ast.ClassDef, bases: Collection[str]) -> Parts | None:
    """Split a class, or return None if the import cannot make it. `bases` are made already."""
    base = tree.name_in(node.bases[0]) if node.bases else "object"
    has_known_base = base in bases or is_certain(f"builtins.{base}")
    if node.keywords or node.bases[1:] or not has_known_base or not all(map(_is_plain, node.body)):
        return None
    late = [member for member in node.body if _is_late(member)]
    return None if _is_tangled(node, late) else Parts(node, late)


class Opener(tree.Rewriter):
    """Makes each class empty, runs its body as ordinary code, and then gives it the members."""

    def __init__(self, new_name: NewName) -> None:
        self._new_name = new_name

    def visit_ClassDef(self, node: ast.ClassDef) -> list[ast.stmt]:
        node.body = body = self.block(node.body)
        name, node.name = node.name, self._new_name(node.name)
        _spell_out_super(node, node.name)
        node.body = []
        variables = {member: self._new_name(member) for member in _members(body)}
        stores, doubtful = [], may_be_unset(body)
        for member, variable in variables.items():
            target = ast.Attribute(load(node.name), naming.spelling(member), ast.Store())
            store = assign(target, _as_member(member, load(variable)))
            stores.append(tree.attempt(store, ["NameError"], []) if member in doubtful else store)
        tree.rename(body, variables)
        return [node, *body, *stores, assign(name, tree.take_decorators(node))]


def may_be_unset(body: list[ast.stmt]) -> set[str]:
    """Return the names that a block sets only in a branch or a loop, or deletes."""
    everything = tree.walk_scope(body)
    plain = tree.walk_scope(s for s in body if isinstance(s, ast.Assign | DEFINITIONS))
    return set(tree.bound(everything)) - set(tree.bound(plain)) | set(tree.deleted(everything))


def adds_property(node: ast.AST) -> bool:
    match node:
        case ast.Assign([ast.Attribute()], ast.Call(ast.Name("property"))):
            return True
    return False


# -- which members are late


def _members(body: tree.Code) -> list[str]:
    return list(dict.fromkeys(filter(naming.is_member, tree.bound(tree.walk_scope(body)))))


def _is_plain(member: ast.stmt) -> bool:
    if isinstance(member, ast.Assign):
        return all(naming.is_member(tree.name_in(target) or "") for target in member.targets)
    return isinstance(member, ast.FunctionDef) and naming.is_member(member.name)


def _is_late(member: ast.stmt) -> bool:
    if isinstance(member, ast.FunctionDef):
        wrappers = member.decorator_list
        is_packed = all(is_accessor(each) or tree.name_in(each) == "property" for each in wrappers)
        return not (is_packed and is_packable(member))
    return not (isinstance(member, ast.Assign) and isinstance(member.value, ast.Constant))


def _may_be_property(member: ast.stmt) -> bool:
    if isinstance(member, ast.FunctionDef):
        wrappers = map(tree.name_in, member.decorator_list)
        return any(wrapper not in ("staticmethod", "classmethod") for wrapper in wrappers)
    return not (isinstance(member, ast.Assign) and isinstance(member.value, PLAIN_DATA))


def _is_tangled(node: ast.ClassDef, late: list[ast.stmt]) -> bool:
    """Whether a class's body would go another way if the late members came after the others."""
    late_names = set(_members(late))
    late_reads = set(filter(naming.is_member, tree.read(tree.walk_scope(late))))
    early_reads = set(tree.read(tree.walk_scope(m for m in node.body if m not in late)))
    counts = Counter(tree.bound(tree.walk_scope(node.body)))
    wrapped = {m.name for m in node.body if isinstance(m, ast.FunctionDef) and m.decorator_list}
    return bool(
        any(counts[name] > 1 for name in late_names | late_reads)
        or late_reads & wrapped
        or late_names & early_reads
        or any(not naming.is_member(name) and name != "property" for name in early_reads)
    )


# -- moving a member out of its class


def _spell_out_super(node: ast.ClassDef, owner: str) -> None:
    """Give each super() its arguments. A bare one makes a closure, which cannot be packed."""
    for function in tree.walk(node.body):
        if isinstance(function, ast.FunctionDef) and function.args.args:
            for call in filter(is_bare_super, tree.walk_scope(function.body)):
                assert isinstance(call, ast.Call)
                call.args = [load(owner), load(function.args.args[0].arg)]
    tree.rename(node.body, {"__class__": owner})


def _as_member(name: str, value: ast.expr) -> ast.expr:
    """Make a static method of __new__, as a `class` statement does unasked."""
    is_plain_new = naming.spelling(name) == "__new__" and not isinstance(value, ast.Call)
    return tree.call("staticmethod", value) if is_plain_new else value
