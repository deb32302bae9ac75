"""Makes lists of the instances of the classes in `flat-classes`, and functions of their methods.

    first.steer(UP); first.head   becomes   Snake.steer(first, UP); first[0]

Unlike the other passes this one was asked for, so it refuses what it cannot prove harmless.
"""

import ast
import copy
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, NoReturn

from gbsnake.builder.flatten.escapes import NONE, Flat, Follower
from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.attributes import own_attributes, uses_own_class, words
from gbsnake.builder.ir.effects import FLAT_ATTRIBUTE, OF_INSTANCES
from gbsnake.builder.ir.tree import Modules, load
from gbsnake.errors import Failure
from host_shim.language.flow import Flow

INIT = "__init__"
REACH_ANY_ATTRIBUTE = {"__dict__", "__setattr__", "__get__", "__set__"}
FEWEST_WORTH_REPEATING = 5  # as in [0] * 5


class Layout(NamedTuple):
    slots: dict[str, dict[str, int]]  # by class and attribute
    instances: dict[str, list[str]]  # the attributes in order, by each variable that holds one


def find_classes(modules: Modules, wanted: Collection[str]) -> list[str]:
    """List the full names of the classes that `flat-classes` asks for."""
    classes = [node for node in tree.walk(modules.values()) if isinstance(node, ast.ClassDef)]
    written = {naming.spelling(node.name) for node in classes if tree.place_of(node)}
    for name in sorted(set(wanted) - written):
        advice = f"its classes are {', '.join(sorted(written))}" if written else "take that out"
        raise Failure(f'flat-classes names "{name}", and the game has no such class; {advice}.')
    return [node.name for node in classes if naming.spelling(node.name) in wanted]


def flatten(modules: Modules, names: Collection[str]) -> Layout:
    nodes = tree.walk(modules.values())
    top_level = [statement for module in modules.values() for statement in module.body]
    definitions = [n for n in nodes if isinstance(n, ast.ClassDef) and n.name in names]
    classes: dict[str, Flat] = {}
    for node in definitions:
        if node.name in classes:
            _refuse(node, classes[node.name].name, "a file can define it only once; remove one")
        classes[node.name] = _read_class(node, top_level)
    _refuse_other_mentions(nodes, classes, definitions)
    follower = Follower(classes, _plain_attributes(nodes, definitions))
    follower.follow(top_level)
    for comparison, sides in follower.compared.items():
        if len(sides) == 2 and any(side <= {*classes.values(), NONE} for side in sides):
            vars(comparison)[OF_INSTANCES] = True
    starts = {name: _take_start(flat) for name, flat in classes.items()}
    _Flattener(classes, follower).rewrite(modules)
    new = {node: _as_functions(node, classes[node.name], starts[node.name]) for node in definitions}
    tree.Replacer(new).rewrite(modules)
    return Layout(
        {
            flat.name: {name: n for n, name in enumerate(flat.attributes)}
            for flat in classes.values()
        },
        {
            name: flat.attributes
            for name in dict.fromkeys(tree.bound(nodes))
            for flat in classes.values()
            if follower.held_by(name) - {NONE} == {flat}
        },
    )


def _refuse(node: ast.AST, name: str, reason: str) -> NoReturn:
    tree.refuse(node, f"{name} is in flat-classes, so {reason}")


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


# -- what such a class may be


def _read_class(node: ast.ClassDef, top_level: list[ast.stmt]) -> Flat:
    name = naming.spelling(node.name)
    if node not in top_level:
        _refuse(node, name, "it cannot be inside anything; move it to the top level of its file")
    if (
        node.keywords
        or uses_own_class(node)
        or [*map(tree.name_in, node.bases)] not in ([], ["object"])
    ):
        _refuse(node, name, "it cannot inherit; copy the methods that it needs into it")
    if node.decorator_list:
        _refuse(node, name, "it cannot have a decorator; take that out")
    methods: dict[str, ast.FunctionDef] = {}
    for member in node.body:
        if not isinstance(member, ast.FunctionDef) or not naming.is_member(member.name):
            _refuse(member, name, "it can hold only methods; move this line above the class")
        word = naming.spelling(member.name)
        if member.decorator_list or not member.args.args or (_is_special(word) and word != INIT):
            _refuse(member, name, f"{word} has to be a plain method, with self, no @ and no __")
        if word in methods or any(map(naming.is_member, tree.read(tree.walk(member)))):
            _refuse(member, name, "a method can be named only once in it; rename or remove one")
        methods[word] = member
    if INIT not in methods:
        methods[INIT] = tree.definition(naming.member(INIT), [], tree.place_of(node))
        methods[INIT].args.args.append(
            ast.arg(naming.local("self", f"flat{top_level.index(node)}"))
        )
        node.body.append(methods[INIT])
    flat = Flat(name, methods, [])
    flat.attributes = _attributes_of(flat)
    _set_by(methods[INIT], flat, frozenset(), ())
    for part in tree.walk(methods[INIT].body):
        if tree.bound([part]) == [_self_of(methods[INIT])]:
            _refuse(part, name, "__init__ cannot replace self; use another variable")
    for part in tree.walk_scope(methods[INIT].body):
        if isinstance(part, ast.Yield | ast.YieldFrom) or (
            isinstance(part, ast.Return) and part.value
        ):
            _refuse(part, name, "__init__ cannot give a value; write a bare `return`")
    return flat


def _self_of(method: ast.FunctionDef) -> str:
    return method.args.args[0].arg


def _on_self(code: tree.Code, method: ast.FunctionDef) -> list[ast.Attribute]:
    attributes = (node for node in tree.walk(code) if isinstance(node, ast.Attribute))
    return [node for node in attributes if tree.name_in(node.value) == _self_of(method)]


def _attributes_of(flat: Flat) -> list[str]:
    methods = flat.methods.values()
    stores = [node for m in methods for node in _on_self(m.body, m) if not tree.is_read(node)]
    for node in stores:
        if node.attr in flat.methods or _is_special(node.attr):
            _refuse(node, flat.name, f"{node.attr} cannot be an attribute; give it another name")
    return list(dict.fromkeys(node.attr for node in stores))


def _set_by(
    method: ast.FunctionDef, flat: Flat, known: frozenset[str], callers: tuple[str, ...]
) -> frozenset[str]:
    """Return the attributes that have a value after a method, given those `known` before it.

    Refuses any use of one that may have none yet, since a list could not tell."""
    me, everything = _self_of(method), frozenset(flat.attributes)

    def refuse(node: ast.AST, missing: Collection[str], when: str = "by now") -> None:
        for name in filter(missing.__contains__, flat.attributes):
            advice = f"start __init__ with self.{name} = 0"
            _refuse(node, flat.name, f"{name} needs a value {when}; {advice}")

    def check(code: tree.Code, missing: frozenset[str]) -> None:
        nodes, dots = tree.walk(code), _on_self(code, method)
        added_to = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
        for dot in dots:
            if tree.is_read(dot) or dot in added_to:
                refuse(dot, missing if dot.attr in flat.methods else missing & {dot.attr})
        for node in nodes:
            is_passed = tree.name_in(node) == me and all(dot.value is not node for dot in dots)
            if is_passed or isinstance(node, ast.Return):
                refuse(node, missing)

    def through(code: ast.AST, known: frozenset[str]) -> frozenset[str]:
        match code:
            case _ if known == everything or isinstance(code, ast.ExceptHandler):
                return known
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), name), given, [])):
                if owner == me and name in flat.methods and name not in callers:
                    check(given, everything - known)
                    return _set_by(flat.methods[name], flat, known, (*callers, name))
        check(code, everything - known)
        stores = _on_self(code.targets, method) if isinstance(code, ast.Assign) else []
        return known.union(node.attr for node in stores if not tree.is_read(node))

    at_end = Flow(method.body).follow(known, through, frozenset.intersection)
    if at_end is not None and not callers:
        refuse(method, everything - at_end, "from the start")
    return everything if at_end is None else at_end


def _refuse_other_mentions(
    nodes: list[ast.AST], classes: dict[str, Flat], definitions: list[ast.ClassDef]
) -> None:
    allowed = {node.func for node in nodes if isinstance(node, ast.Call)}.union(definitions)
    for node in nodes:
        for part in ast.iter_child_nodes(node):
            if (flat := classes.get(tree.name_in(part) or "")) and part not in allowed:
                reason = f"it is no value, and can only be called, as in {flat.name}(...)"
                if isinstance(node, ast.ClassDef):
                    reason = "nothing can inherit from it; copy the methods that this class needs"
                elif isinstance(node, ast.Call) and tree.name_in(node.func) == "isinstance":
                    reason = (
                        "isinstance() cannot know one; give it an attribute that says what it is"
                    )
                _refuse(part if tree.place_of(part) else node, flat.name, reason)


def _plain_attributes(nodes: list[ast.AST], definitions: list[ast.ClassDef]) -> set[str]:
    """Return the attributes of other objects that only a dot reaches, and no property guards."""
    callees = tree.names(node.func for node in nodes if isinstance(node, ast.Call))
    spelt = {*words(nodes), *map(naming.spelling, tree.names(nodes))}
    if "property" in callees or spelt & REACH_ANY_ATTRIBUTE:
        return set()
    methods = {method for node in definitions for method in node.body}
    members = filter(naming.is_member, tree.names(node for node in nodes if node not in methods))
    return set(own_attributes(nodes)) - set(map(naming.spelling, members))


# -- rewriting


class _Flattener(tree.Rewriter):
    def __init__(self, classes: dict[str, Flat], follower: Follower) -> None:
        self._full_names, self._owners = {c: name for name, c in classes.items()}, follower.owners

    def _class_of(self, node: ast.Attribute) -> Flat | None:
        owners = self._owners.get(node, set())
        flat = next((each for each in self._full_names if each in owners), None)
        if flat and owners - {flat, NONE}:
            why = f"nothing else can stand before this .{node.attr}"
            _refuse(node, flat.name, f"{why}; keep each kind in variables and lists of its own")
        return flat

    def _owner(self, node: ast.Attribute) -> ast.expr:
        owner: ast.expr = self.visit(node.value)
        if NONE not in self._owners[node]:
            return owner
        failure = ast.Attribute(ast.Constant(None), node.attr, ast.Load())  # as the source fails
        return ast.BoolOp(ast.Or(), [owner, failure])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        dot = node.func
        flat = self._class_of(dot) if isinstance(dot, ast.Attribute) else None
        if not (
            flat and isinstance(dot, ast.Attribute) and dot.attr in flat.methods.keys() - {INIT}
        ):
            return self.generic_visit(node)
        node.func = load(f"{self._full_names[flat]}.{dot.attr}")
        self.generic_visit(node)
        node.args.insert(0, self._owner(dot))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        flat, name = self._class_of(node), node.attr
        if flat is None:
            return self.generic_visit(node)
        if name == INIT:
            _refuse(node, flat.name, "__init__ runs only once; move its lines to a method")
        if name in flat.methods:
            _refuse(node, flat.name, f"{name} can only be called; write lambda: thing.{name}()")
        if name not in flat.attributes:
            _refuse(node, flat.name, f"it has only what __init__ sets; add self.{name} = 0 there")
        if isinstance(node.ctx, ast.Del):
            _refuse(node, flat.name, f"{name} cannot be deleted; set it to None")
        item = ast.Subscript(self._owner(node), ast.Constant(flat.attributes.index(name)), node.ctx)
        vars(item)[FLAT_ATTRIBUTE] = name
        return item


def _take_start(flat: Flat) -> ast.expr:
    """Make one expression of the plain assignments that __init__ starts with: `[0] * 9 + [x]`.

    It also puts the attributes in that order."""
    init = flat.methods[INIT]
    values: dict[str, ast.expr] = dict.fromkeys(flat.attributes, ast.Constant(0))
    parameters = tree.names(tree.parameters(init)[1:])
    while init.body and isinstance(first := init.body[0], ast.Assign):
        is_constant = isinstance(first.value, ast.Constant) and not tree.is_on_heap(first.value)
        dots = [node for node in _on_self(first.targets, init) if node in first.targets]
        if len(dots) < len(first.targets) or not (
            is_constant or tree.name_in(first.value) in parameters
        ):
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
