"""Proves that lists can stand for the instances of some classes, or says why they cannot."""

import ast
from collections.abc import Collection
from functools import lru_cache

from gbsnake.builder.flatten.escapes import INIT, NONE, Flat, Follower, refuse
from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.attributes import own_attributes, uses_own_class, words
from host_shim.language.flow import Flow

REACH_ANY_ATTRIBUTE = {"__dict__", "__setattr__", "__get__", "__set__"}
SMALLEST_LIST = 4  # even a shorter list has room for so many items


def prove(
    definitions: list[ast.ClassDef], top_level: list[ast.stmt], nodes: list[ast.AST]
) -> Follower:
    """Follow the instances of these classes, and change nothing. Raises NotFlat for one of them."""
    classes: dict[str, Flat] = {}
    for node in definitions:
        if node.name in classes:
            refuse(node, classes[node.name].name, "a file can define it only once; remove one")
        classes[node.name] = _read_class(node, top_level)
    _refuse_other_mentions(nodes, classes, definitions)
    follower = Follower(classes, _plain_attributes(nodes, definitions))
    follower.follow(top_level)
    callees = {node.func for node in nodes if isinstance(node, ast.Call)}
    for dot, owners in follower.owners.items():
        for flat in filter(owners.__contains__, classes.values()):
            if owners - {flat, NONE}:
                why = f"nothing else can stand before this .{dot.attr}"
                refuse(dot, flat.name, f"{why}; keep each kind in variables and lists of its own")
            _check_dot(dot, flat, dot in callees)
    return follower


def _check_dot(dot: ast.Attribute, flat: Flat, is_called: bool) -> None:
    name = dot.attr
    if name == INIT:
        refuse(dot, flat.name, "__init__ runs only once; move its lines to a method")
    if name in flat.methods:
        if not is_called:
            refuse(dot, flat.name, f"{name} can only be called; write lambda: thing.{name}()")
    elif name not in flat.attributes:
        refuse(dot, flat.name, f"it has only what __init__ sets; add self.{name} = 0 there")
    elif isinstance(dot.ctx, ast.Del):
        refuse(dot, flat.name, f"{name} cannot be deleted; set it to None")


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _read_class(node: ast.ClassDef, top_level: list[ast.stmt]) -> Flat:
    flat = Flat(naming.spelling(node.name), {}, {}, [])
    if node not in top_level:
        why = "it cannot be inside anything; move it to the top level of its file"
        refuse(node, flat.name, why)
    bases = [*map(tree.name_in, node.bases)]
    if node.keywords or uses_own_class(node) or bases not in ([], ["object"]):
        refuse(node, flat.name, "it cannot inherit; copy the methods that it needs into it")
    if node.decorator_list:
        refuse(node, flat.name, "it cannot have a decorator; take that out")
    for member in node.body:
        _read_member(member, flat)
    if INIT not in flat.methods:
        flat.methods[INIT] = init = tree.definition(naming.member(INIT), [], tree.place_of(node))
        init.args.args.append(ast.arg(naming.local("self", f"flat{top_level.index(node)}")))
    flat.attributes = list(dict.fromkeys([*_stored_attributes(flat), *flat.constants]))
    # An item takes half the room of an attribute, but each list holds the constants too.
    if len(flat.attributes) > max(SMALLEST_LIST, 2 * len(_stored_attributes(flat))):
        refuse(node, flat.name, "its constants would cost heap; move them above the class")
    _check_init(flat.methods[INIT], flat)
    return flat


def _read_member(member: ast.stmt, flat: Flat) -> None:
    names = tree.bound(tree.walk_scope(member))
    word = naming.spelling(names[0]) if names else ""
    is_named_twice = word in flat.methods or word in flat.constants
    if is_named_twice or any(map(naming.is_member, tree.read(tree.walk(member)))):
        refuse(member, flat.name, "a member can be named only once in it; rename or remove one")
    is_plain = all(map(naming.is_member, names)) and not _is_special(word)
    match member:
        case ast.FunctionDef() if naming.is_member(member.name):
            if member.decorator_list or not member.args.args or not (is_plain or word == INIT):
                why = f"{word} has to be a plain method, with self, no @ and no __"
                refuse(member, flat.name, why)
            flat.methods[word] = member
        case ast.Assign([ast.Name()], ast.Constant() as value) if is_plain:
            flat.constants[word] = value
        case _:
            why = "it can hold only methods and constants; move this line above the class"
            refuse(member, flat.name, why)


def _check_init(init: ast.FunctionDef, flat: Flat) -> None:
    _set_by(init, flat, frozenset(flat.constants), ())
    for part in tree.walk_scope(init.body):
        gives = isinstance(part, ast.Return) and part.value
        if gives or isinstance(part, ast.Yield | ast.YieldFrom):
            refuse(part, flat.name, "__init__ cannot give a value; write a bare `return`")


def on_self(code: tree.Code, method: ast.FunctionDef) -> list[ast.Attribute]:
    """List each `self.x` in this part of a method."""
    attributes = (node for node in tree.walk(code) if isinstance(node, ast.Attribute))
    return [node for node in attributes if tree.name_in(node.value) == method.args.args[0].arg]


def _stored_attributes(flat: Flat) -> list[str]:
    methods = flat.methods.values()
    stores = [node for m in methods for node in on_self(m.body, m) if not tree.is_read(node)]
    for node in stores:
        if node.attr in flat.methods or _is_special(node.attr):
            refuse(node, flat.name, f"{node.attr} cannot be an attribute; give it another name")
    return list(dict.fromkeys(node.attr for node in stores))


@lru_cache  # or methods that each call the next one twice would double the work at every step
def _set_by(
    method: ast.FunctionDef, flat: Flat, known: frozenset[str], callers: tuple[str, ...]
) -> frozenset[str]:
    """Return the attributes that have a value after a method, given those `known` before it.

    Refuses any use of one that may have none yet, since a list could not tell."""
    me, everything = method.args.args[0].arg, frozenset(flat.attributes)
    for part in tree.walk(method.body):
        if tree.bound([part]) == [me]:
            refuse(part, flat.name, "__init__ cannot replace self; use another variable")

    def need(node: ast.AST, missing: Collection[str], when: str = "by now") -> None:
        for name in filter(missing.__contains__, flat.attributes):
            advice = f"start __init__ with self.{name} = 0"
            refuse(node, flat.name, f"{name} needs a value {when}; {advice}")

    def check(code: tree.Code, missing: frozenset[str]) -> None:
        nodes, dots = tree.walk(code), on_self(code, method)
        added_to = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
        for dot in dots:
            if tree.is_read(dot) or dot in added_to:
                need(dot, missing if dot.attr in flat.methods else missing & {dot.attr})
        for node in nodes:
            is_passed = tree.name_in(node) == me and all(dot.value is not node for dot in dots)
            if is_passed or isinstance(node, ast.Return):
                need(node, missing)

    def through(code: ast.AST, known: frozenset[str]) -> frozenset[str]:
        match code:
            case _ if known == everything or isinstance(code, ast.ExceptHandler):
                return known
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), name), given, [])):
                if owner == me and name in flat.methods and name not in callers:
                    check(given, everything - known)
                    return _set_by(flat.methods[name], flat, known, (*callers, name))
        check(code, everything - known)
        stores = on_self(code.targets, method) if isinstance(code, ast.Assign) else []
        return known.union(node.attr for node in stores if not tree.is_read(node))

    at_end = Flow(method.body).follow(known, through, frozenset.intersection)
    if at_end is not None and not callers:
        need(method, everything - at_end, "from the start")
    return everything if at_end is None else at_end


def _refuse_other_mentions(
    nodes: list[ast.AST], classes: dict[str, Flat], definitions: list[ast.ClassDef]
) -> None:
    allowed = {node.func for node in nodes if isinstance(node, ast.Call)}.union(definitions)
    for part in nodes:
        if (flat := classes.get(tree.name_in(part) or "")) and part not in allowed:
            node = next((each for each in nodes if part in ast.iter_child_nodes(each)), part)
            reason = f"it is no value, and can only be called, as in {flat.name}(...)"
            if isinstance(node, ast.ClassDef):
                reason = "nothing can inherit from it; copy the methods that this class needs"
            elif isinstance(node, ast.Call) and tree.name_in(node.func) == "isinstance":
                reason = "isinstance() cannot know one; give it an attribute that says what it is"
            refuse(part if tree.place_of(part) else node, flat.name, reason)


def _plain_attributes(nodes: list[ast.AST], definitions: list[ast.ClassDef]) -> set[str]:
    """Return the attributes of other objects that only a dot reaches, and no property guards."""
    callees = tree.names(node.func for node in nodes if isinstance(node, ast.Call))
    spelt = {*words(nodes), *map(naming.spelling, tree.names(nodes))}
    if "property" in callees or spelt & REACH_ANY_ATTRIBUTE:
        return set()
    methods = {method for node in definitions for method in node.body}
    members = filter(naming.is_member, tree.names(node for node in nodes if node not in methods))
    return set(own_attributes(nodes)) - set(map(naming.spelling, members))
