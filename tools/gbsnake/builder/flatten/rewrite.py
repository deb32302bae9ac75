"""Makes lists of a class's instances, and functions of its methods, where no program could tell.

    first.steer(UP); first.head   becomes   Snake.steer(first, UP); first[0]

Any other class stays as it is, unless `flat-classes` names it: then the build is refused.
"""

import ast
import copy
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from gbsnake.builder.flatten.escapes import INIT, NONE, Flat, Follower, NotFlat, Values, refuse
from gbsnake.builder.flatten.proof import SMALLEST_LIST, on_self, prove
from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.effects import FLAT_ATTRIBUTE, OF_INSTANCES
from gbsnake.builder.ir.tree import Modules, load
from gbsnake.errors import Failure

FEWEST_WORTH_REPEATING = 5  # as in [0] * 5


class Layout(NamedTuple):
    slots: dict[str, dict[str, int]]  # by class and attribute
    instances: dict[str, list[str]]  # the attributes in order, by each variable that holds one


def require_classes(nodes: list[ast.AST], wanted: Collection[str]) -> None:
    """Refuse a name in `flat-classes` that is no class of the game's."""
    if any(tree.REFUSAL in vars(node) for node in nodes if type(node) is ast.Raise):
        return  # the class may be in a file that does not parse, and that has its own message
    written = {naming.spelling(node.name) for node in _classes(nodes)}
    for name in sorted(set(wanted) - written):
        advice = f"its classes are {', '.join(sorted(written))}" if written else "take that out"
        raise Failure(f'flat-classes names "{name}", and the game has no such class; {advice}.')


def flatten(modules: Modules, nodes: list[ast.AST], wanted: Collection[str]) -> Layout:
    """Flatten as many classes as can be. `nodes` are all that is in the modules."""
    top_level = [statement for module in modules.values() for statement in module.body]
    definitions = _classes(nodes)
    while definitions:
        try:
            follower = prove(definitions, top_level, nodes)
            _refuse_costly(definitions, follower, wanted)
        except NotFlat as refusal:
            if refusal.name in wanted:
                raise
            # The others are proved anew, as this one's methods can no longer be followed.
            definitions = [n for n in definitions if naming.spelling(n.name) != refusal.name]
        else:
            _rewrite(modules, definitions, follower)
            return _layout(follower, tree.bound(nodes))
    return Layout({}, {})


def _refuse_costly(nodes: list[ast.ClassDef], follower: Follower, wanted: Collection[str]) -> None:
    """Refuse a class that may have many instances, if each would be larger as a list.

    An instance has room only for what has been set on it, and a list for its constants too.
    """
    for node in nodes:
        flat = follower.classes[node.name]
        init = flat.methods[INIT]
        stored = {dot.attr for dot in on_self(init.body, init) if not tree.is_read(dot)}
        count = len(flat.attributes) - len(flat.constants.keys() - stored)
        is_larger = not count or len(flat.attributes) > max(SMALLEST_LIST, 2 * count)
        if is_larger and flat.name not in wanted and follower.is_in_a_container(flat):
            refuse(node, flat.name, "its instances would cost more heap")


def _classes(nodes: list[ast.AST]) -> list[ast.ClassDef]:
    """List the classes of the source. One that a pass has made has no place."""
    return [node for node in nodes if isinstance(node, ast.ClassDef) and tree.place_of(node)]


def _rewrite(modules: Modules, definitions: list[ast.ClassDef], follower: Follower) -> None:
    classes = follower.classes
    for comparison, sides in follower.compared.items():
        if len(sides) == 2 and any(side <= {*classes.values(), NONE} for side in sides):
            vars(comparison)[OF_INSTANCES] = True
    starts = {name: _take_start(flat) for name, flat in classes.items()}
    _Flattener(follower).rewrite(modules)
    new: dict[ast.stmt, list[ast.stmt]] = {
        node: _as_functions(node, classes[node.name], starts[node.name]) for node in definitions
    }
    for module in modules.values():
        module.body = [each for old in module.body for each in new.get(old, [old])]


def _layout(follower: Follower, variables: list[str]) -> Layout:
    layout = Layout({}, {})
    for flat in follower.classes.values():
        layout.slots[flat.name] = {name: number for number, name in enumerate(flat.attributes)}
        holders = (name for name in variables if follower.held_by(name) - {NONE} == {flat})
        layout.instances.update(dict.fromkeys(holders, flat.attributes))
    return layout


class _Flattener(tree.Rewriter):
    def __init__(self, follower: Follower) -> None:
        self._full_names = {flat: name for name, flat in follower.classes.items()}
        self._owners: dict[ast.AST, Values] = dict(follower.owners.items())

    def _class_of(self, node: ast.expr) -> Flat | None:
        return next(filter(self._owners.get(node, ()).__contains__, self._full_names), None)

    def _owner(self, node: ast.Attribute) -> ast.expr:
        owner: ast.expr = self.visit(node.value)
        if NONE not in self._owners[node]:
            return owner
        failure = ast.Attribute(ast.Constant(None), node.attr, ast.Load())  # as the source fails
        return ast.BoolOp(ast.Or(), [owner, failure])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        dot = node.func
        flat = self._class_of(dot)
        if flat and isinstance(dot, ast.Attribute) and dot.attr in flat.methods:
            node.func = load(f"{self._full_names[flat]}.{dot.attr}")
            self.generic_visit(node)
            node.args.insert(0, self._owner(dot))
            return node
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if not (flat := self._class_of(node)):
            return self.generic_visit(node)
        index = ast.Constant(flat.attributes.index(node.attr))
        item = ast.Subscript(self._owner(node), index, node.ctx)
        vars(item)[FLAT_ATTRIBUTE] = node.attr
        return item


def _take_start(flat: Flat) -> ast.expr:
    """Make one expression of the plain assignments that __init__ starts with: `[0] * 9 + [x]`.

    It also puts the attributes in that order."""
    init = flat.methods[INIT]
    values: dict[str, ast.expr] = {
        name: flat.constants.get(name, ast.Constant(0)) for name in flat.attributes
    }
    parameters = tree.names(tree.parameters(init)[1:])
    while init.body and isinstance(first := init.body[0], ast.Assign):
        is_constant = isinstance(first.value, ast.Constant) and not tree.is_on_heap(first.value)
        dots = [node for node in on_self(first.targets, init) if node in first.targets]
        is_plain = is_constant or tree.name_in(first.value) in parameters
        if len(dots) < len(first.targets) or not is_plain:
            break
        values |= {node.attr: first.value for node in dots}
        del init.body[0]
    counts = Counter(map(ast.dump, values.values()))
    flat.attributes.sort(key=lambda name: (-counts[ast.dump(values[name])], ast.dump(values[name])))
    # An empty list would be false.
    items = [copy.copy(values[name]) for name in flat.attributes] or [ast.Constant(0)]
    repeats = max(counts.values(), default=0)
    if repeats < FEWEST_WORTH_REPEATING:
        return ast.List(items, ast.Load())
    start = ast.BinOp(ast.List(items[:1], ast.Load()), ast.Mult(), ast.Constant(repeats))
    rest = ast.List(items[repeats:], ast.Load())
    return ast.BinOp(start, ast.Add(), rest) if rest.elts else start


def _as_functions(node: ast.ClassDef, flat: Flat, start: ast.expr) -> list[ast.stmt]:
    """Make functions of the methods. __init__ takes the name of its class, and returns the list."""
    init = flat.methods[INIT]
    me = init.args.args.pop(0).arg
    del init.args.defaults[: max(0, len(init.args.defaults) - len(init.args.args))]
    for part in tree.walk_scope(init.body):
        if isinstance(part, ast.Return):
            part.value = load(me)
    whole = [tree.assign(me, start), *init.body, ast.Return(load(me))]
    init.body = [
        tree.placed(each, tree.place_of(init))
        for each in (whole if init.body else [ast.Return(start)])
    ]
    for name, method in flat.methods.items():
        method.name = node.name if name == INIT else f"{node.name}.{name}"
        for part in tree.walk(method):
            if (place := tree.place_of(part)) and place.function == name:
                vars(part)["place"] = place._replace(function=f"{flat.name}.{name}")
    return list(flat.methods.values())
