"""Follows the instances of flat classes through a program, to prove that lists can stand for them.

Each variable, attribute and container has the set of all that it may ever hold. The sets grow
until a pass over the program adds nothing. Whatever this file does not know to be harmless
*exposes* its operands, and to expose an instance, or something that holds one, fails the proof.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, NoReturn

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.returns import always_returns

Function = ast.FunctionDef | ast.Lambda
Values = set[Hashable]  # each is a Flat, a Box, a Function, NONE or OTHER
NONE, OTHER = "None", "anything else, which holds no instance"
RMUL = naming.member("__rmul__")  # a class that has this is handed the list in `items * thing`
INIT = "__init__"
ADVICE = {
    "compare": "be compared by ==, != or <; write `is`, or compare an attribute",
    "search": "be searched for; write a loop that tests with `is`",
    "key": "be a key, or in a set; use a number of its own as the key",
    "type": "be asked for its type; give it an attribute that says what it is",
    "text": "have its attributes looked up as text; write them out, with a dot",
    "sequence": "be looped over or indexed; name one of its attributes",
    "pass on": "go where the build cannot follow it; pass on its attributes instead",
}
ADVICE_FOR_CALLS = {
    **dict.fromkeys(("index", "count", "remove"), "search"),
    **dict.fromkeys(("hash", "set", "add"), "key"),
    **dict.fromkeys(("isinstance", "type"), "type"),
    **dict.fromkeys(("getattr", "hasattr", "setattr", "dir"), "text"),
}


@dataclass(eq=False)
class Flat:
    """A class. Among values it stands for any of its instances."""

    name: str
    methods: dict[str, ast.FunctionDef]
    constants: dict[str, ast.Constant]  # of its body; each is an attribute's first value
    attributes: list[str]


class NotFlat(tree.Unlinkable):
    """A line by which a list could be told from an instance of the class `name`."""

    name: str


def refuse(node: ast.AST, name: str, reason: str) -> NoReturn:
    path, line, _ = tree.place_of(node) or ("code.py", 1, "")
    refusal = NotFlat(path, line, f"{name} is in flat-classes, so {reason}")
    refusal.name = name
    raise refusal


class Box(NamedTuple):
    """The lists, tuples or dicts that one expression makes. Only a tuple has several places."""

    made_by: ast.AST
    kind: type
    places: int = 1


class Follower:
    """Follows `classes`, given by full name. `own` are the attributes that only a dot can reach."""

    def __init__(self, classes: Mapping[str, Flat], own: Collection[str]) -> None:
        self.classes, self._own = classes, own
        self._held: dict[Hashable, Values] = defaultdict(set)
        self._methods = {m: flat for flat in classes.values() for m in flat.methods.values()}
        for flat in classes.values():
            for name, value in flat.constants.items():
                self._held[flat, name] = self._value(value)
        self._function: Function | None = None
        self._is_generator = cache(tree.is_generator)
        self.owners: dict[ast.Attribute, Values] = {}  # what may stand before each dot
        self.compared: dict[ast.Compare, list[Values]] = {}

    def follow(self, body: list[ast.stmt]) -> None:
        size = -1
        while size < (size := sum(map(len, self._held.values()))):
            for statement in body:
                self._run(statement)

    def held_by(self, name: str) -> Values:
        return self._held[name]

    def is_in_a_container(self, flat: Flat) -> bool:
        """Whether a list, tuple or dict may hold instances of this class, and so any number."""
        places = (key for key in self._held if isinstance(key, tuple) and isinstance(key[0], Box))
        return any(flat in self._held[place] for place in places)

    def _expose(self, values: Values, node: ast.AST, use: str = "pass on") -> Values:
        """Hand values to code that is not followed, which may read, change or call them."""
        pending = list(values - {OTHER})
        for value in pending:
            inside: Values = set()
            if isinstance(value, Flat):
                where = node if tree.place_of(node) else self._statement
                refuse(where, value.name, f"one cannot {ADVICE[use]}")
            elif isinstance(value, Box):
                self._put({value}, {OTHER})
                inside = self._inside(value)
            elif isinstance(value, Function):
                for parameter in tree.parameters(value):
                    self._held[parameter.arg].add(OTHER)
                inside = self._held[value]
            pending += inside.difference(pending)
        return {OTHER}

    # -- containers

    def _box(self, node: ast.AST, kind: type, *places: Values) -> Values:
        box = Box(node, kind, len(places))
        for place, values in enumerate(places):
            self._held[box, place] |= values
        return {box}

    def _inside(self, box: Box) -> Values:
        return _union(self._held[box, place] for place in range(box.places))

    def _put(self, boxes: Values, values: Values) -> None:
        for box in _boxes(boxes):
            for place in range(box.places):
                self._held[box, place] |= values

    def _items(self, values: Values, node: ast.AST, by_key: bool = False) -> Values:
        """Return what a loop over these values gives, or with `by_key` what indexing them gives."""
        boxes = _boxes(values)
        found = _union(self._inside(b) if by_key or b.kind is not dict else {OTHER} for b in boxes)
        others = values - boxes - {NONE}
        return found | self._expose(others, node, "sequence") if others else found

    # -- statements

    def _run(self, node: ast.AST) -> None:
        if isinstance(node, ast.stmt) and tree.place_of(node):
            self._statement = node
        match node:
            case ast.Assign() | ast.AugAssign():
                self._store(node)
            case ast.For() | ast.comprehension() | ast.If() | ast.While():
                self._branch(node)
            case ast.FunctionDef():
                self._def(node)
            case ast.Expr() | ast.Delete():
                for part in node.targets if isinstance(node, ast.Delete) else [node.value]:
                    self._value(part)
            case ast.Return(value):
                self._held[self._function] |= self._value(value) if value else {NONE}
            case ast.withitem(manager, ast.expr() as target):
                self._assign(target, self._expose(self._value(manager), manager))
            case _:
                if bound := tree.name_in(node):
                    self._held[bound].add(OTHER)
                self._expose_parts(node)

    def _store(self, node: ast.Assign | ast.AugAssign) -> None:
        values = self._value(node.value)
        if isinstance(node, ast.AugAssign):
            left = self._value(node.target)
            lists: Values = {box for box in _boxes(left) if box.kind is list}
            if lists and isinstance(node.op, ast.Add):
                self._put(lists, self._items(values, node))
            values = self._operate(node, left, values)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            self._assign(target, values)

    def _branch(self, node: ast.For | ast.comprehension | ast.If | ast.While) -> None:
        if isinstance(node, ast.For | ast.comprehension):
            self._assign(node.target, self._items(self._value(node.iter), node.iter))
        for test in [node.test] if hasattr(node, "test") else getattr(node, "ifs", ()):
            self._value(test)
        for statement in () if isinstance(node, ast.comprehension) else node.body + node.orelse:
            self._run(statement)

    def _def(self, node: ast.FunctionDef) -> None:
        values = self._define(node)
        if node in self._methods:
            self._held[node.args.args[0].arg].add(self._methods[node])
        else:
            self._bind(
                node.name, self._expose(values, node) if node.decorator_list else values, node
            )

    def _expose_parts(self, node: ast.AST, use: str = "pass on") -> Values:
        for part in ast.iter_child_nodes(node):
            if isinstance(part, ast.expr):
                self._expose(self._value(part), node, use)
            else:
                self._run(part)
        return {OTHER}

    def _define(self, node: Function) -> Values:
        """Follow a function's body. What it returns is held under its node."""
        given = node.args
        pairs = [*zip(given.args[::-1], given.defaults[::-1], strict=False)]
        for parameter, default in [*pairs, *zip(given.kwonlyargs, given.kw_defaults, strict=True)]:
            self._bind(parameter.arg, self._value(default) if default else set(), node)
        for parameter in filter(None, [given.vararg, given.kwarg]):
            self._held[parameter.arg].add(OTHER)
        if isinstance(node, ast.Lambda):
            values = self._value(node.body)
            self._held[node] |= values
            return {node}
        for decorator in node.decorator_list:
            self._expose(self._value(decorator), node)
        outer, self._function = self._function, node
        for statement in node.body:
            self._run(statement)
        self._function = outer
        if not always_returns(node.body):
            self._held[node].add(NONE)
        if self._is_generator(node):
            self._held[node] |= self._expose(self._held[node], node)
        return {node}

    def _bind(self, name: str, values: Values, node: ast.AST) -> None:
        self._held[name] |= self._expose(values, node) if naming.is_member(name) else values

    def _assign(self, target: ast.expr, values: Values) -> None:
        match target:
            case ast.Name(name):
                self._bind(name, values, target)
            case ast.Tuple(parts) | ast.List(parts):
                count = 0 if tree.has(parts, ast.Starred) else len(parts)
                alike = {b for b in _boxes(values) if b.kind is tuple and b.places == count}
                others = self._items(values - alike, target)
                for place, part in enumerate(parts):
                    self._assign(part, others.union(*(self._held[box, place] for box in alike)))
            case ast.Starred(rest):
                self._assign(rest, self._box(target, list, values))
            case ast.Subscript(container, index):
                boxes = self._value(container)
                self._expose(self._value(index), target, "key")
                self._items(boxes, target)
                if OTHER in boxes:
                    self._expose(values, target)
                is_slice = isinstance(index, ast.Slice)
                self._put(boxes, self._items(values, target) if is_slice else values)
            case ast.Attribute(owner, name):
                self.owners[target] = self._value(owner)
                for each in self.owners[target]:
                    if isinstance(each, Flat):
                        self._held[each, name] |= values
                    elif name in self._own:
                        self._held[OTHER, name] |= values
                        # On a class, a function becomes a method.
                        self._expose({v for v in values if isinstance(v, Function)}, target)
                    else:
                        self._expose(values, target)

    # -- expressions

    def _value(self, node: ast.expr) -> Values:
        match node:
            case ast.Constant(value):
                return {NONE if value is None else OTHER}
            case ast.Name(name):
                is_variable = naming.is_global(name) or naming.is_local(name)
                return set(self._held[name]) if is_variable else {OTHER}
            case ast.Attribute(owner):
                self.owners[node] = self._value(owner)
                return _union(self._attribute(each, node) for each in self.owners[node])
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                return self._define(node)
            case ast.Subscript(container, index):
                return self._index(node, self._value(container), index)
            case ast.BinOp(left, _, right):
                return self._operate(node, self._value(left), self._value(right))
            case ast.BoolOp() | ast.IfExp() | ast.UnaryOp(ast.Not()) | ast.Compare():
                return self._decide(node)
        return self._container(node)

    def _container(self, node: ast.expr) -> Values:
        """Return the box that an expression makes. Any other expression exposes its parts."""
        match node:
            case ast.Tuple(parts):
                return self._box(node, tuple, *map(self._value, parts))
            case ast.List(parts):
                return self._box(node, list, _union(map(self._value, parts)))
            case ast.Dict(keys, parts):
                self._expose(_union(map(self._value, filter(None, keys))), node, "key")
                return self._box(node, dict, _union(map(self._value, parts)))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                for loop in loops:
                    self._run(loop)
                return self._box(node, list, self._value(item))
        is_keyed = isinstance(node, ast.Set | ast.SetComp | ast.DictComp)
        return self._expose_parts(node, "key" if is_keyed else "pass on")

    def _decide(self, node: ast.BoolOp | ast.IfExp | ast.UnaryOp | ast.Compare) -> Values:
        """Follow `and`, `or`, `not`, a choice or a comparison. Only truth and `is` are harmless."""
        values = [self._value(p) for p in ast.iter_child_nodes(node) if isinstance(p, ast.expr)]
        if isinstance(node, ast.BoolOp | ast.IfExp):
            return _union(values[1:] if isinstance(node, ast.IfExp) else values)
        if isinstance(node, ast.Compare):
            self.compared[node] = values
            for sign, first, second in zip(node.ops, values, values[1:], strict=False):
                if isinstance(sign, ast.In | ast.NotIn):
                    dicts = {box for box in _boxes(second) if box.kind is dict}
                    self._expose(first | second - dicts, node, "search")
                elif not isinstance(sign, ast.Is | ast.IsNot):
                    self._expose(first | second, node, "compare")
        return {OTHER}

    def _attribute(self, owner: Hashable, node: ast.Attribute) -> Values:
        if isinstance(owner, Flat):
            return set(self._held[owner, node.attr])
        if node.attr in self._own:
            return set(self._held[OTHER, node.attr])
        if owner == NONE and not node.attr.startswith("__"):
            return set()
        return self._expose({owner}, node, ADVICE_FOR_CALLS.get(node.attr, "pass on"))

    def _index(self, node: ast.expr, values: Values, index: ast.expr) -> Values:
        self._expose(self._value(index), node, "key")
        if isinstance(index, ast.Slice):
            return self._box(node, list, self._items(values, node)) | values & {OTHER}
        place = index.value if isinstance(index, ast.Constant) else None
        known = {box for box in _boxes(values) if box.kind is tuple and place in range(box.places)}
        others = self._items(values - known, node, by_key=True)
        return others.union(*(self._held[box, place] for box in known))

    def _operate(self, node: ast.BinOp | ast.AugAssign, left: Values, right: Values) -> Values:
        """Follow an operator. Only joining and repeating sequences leaves their items alone."""
        left, right = left - {NONE}, right - {NONE}
        joined = _boxes(left)
        if isinstance(node.op, ast.Add) and left == joined and right == _boxes(right):
            return self._box(node, list, self._items(left | right, node))
        if isinstance(node.op, ast.Mult) and left == joined and not self._held[RMUL]:
            self._expose(right, node)
            return self._box(node, list, self._items(left, node))
        return self._expose(left | right, node)

    # -- calls

    def _call(self, node: ast.Call) -> Values:
        given = [*map(self._value, node.args)]
        named = {word.arg: self._value(word.value) for word in node.keywords}
        name = tree.name_in(node.func) or ""
        if flat := self.classes.get(name):
            self._enter(flat.methods[INIT], node, [{flat}, *given], named)
            return {flat}
        is_plain = not named and not tree.has(node.args, ast.Starred)
        if is_plain and (known := self._builtin(name, node, given)) is not None:
            return known
        results: Values = set()
        callees = set() if isinstance(node.func, ast.Attribute) else self._value(node.func)
        if isinstance(node.func, ast.Attribute):
            name, self.owners[node.func] = node.func.attr, self._value(node.func.value)
            for owner in self.owners[node.func]:
                if isinstance(owner, Flat) and name in owner.methods:
                    results |= self._enter(owner.methods[name], node, [{owner}, *given], named)
                elif is_plain and (known := self._method(owner, name, node, given)) is not None:
                    results |= known
                else:
                    callees |= self._attribute(owner, node.func)
        for callee in callees - {NONE}:
            if isinstance(callee, Function):
                results |= self._enter(callee, node, given, named)
            else:
                passed = _union([{callee}, *given, *named.values()])
                results |= self._expose(passed, node, ADVICE_FOR_CALLS.get(name, "pass on"))
        return results

    def _enter(
        self, callee: Function, node: ast.Call, given: list[Values], named: dict[str | None, Values]
    ) -> Values:
        """Pass a call's arguments to a function, and return what it may return."""
        by_word: dict[str | None, ast.arg] = {
            naming.spelling(each.arg): each for each in callee.args.args + callee.args.kwonlyargs
        }
        pairs = [*zip(callee.args.args, given, strict=False)]
        pairs += [(by_word[word], values) for word, values in named.items() if word in by_word]
        for parameter, values in pairs:
            self._held[parameter.arg] |= values
        spare = given[len(callee.args.args) :] + [named[w] for w in named if w not in by_word]
        self._expose(_union(spare), node)
        if None in named or tree.has(node.args, ast.Starred):
            for parameter in callee.args.args[len(given) :] + callee.args.kwonlyargs:
                self._held[parameter.arg].add(OTHER)
        return set(self._held[callee])

    def _builtin(self, name: str, node: ast.Call, given: list[Values]) -> Values | None:
        """Follow a builtin that never looks inside an item. Returns None for any other."""
        match name, given:
            case "len", [values]:
                self._items(values, node)
                return {OTHER}
            case "list" | "tuple", [] | [_]:
                return self._box(node, list, self._items(_union(given), node))
            case "reversed", [values] if all(box.kind is not dict for box in _boxes(values)):
                return self._box(node, list, self._items(values, node))
            case _, [values] if naming.native_path(name) == "random.choice":
                return self._items(values, node, by_key=True)
            case "enumerate", [values, *start]:
                self._expose(_union(start), node)
                pair = self._box(node, tuple, {OTHER}, self._items(values, node))
                return self._box(node, list, pair)
            case "zip", _:
                row = self._box(node, tuple, *(self._items(values, node) for values in given))
                return self._box(node, list, row)
        return None

    def _method(
        self, owner: Hashable, name: str, node: ast.Call, given: list[Values]
    ) -> Values | None:
        """Follow a container's method that never looks inside an item. None for any other."""
        if not isinstance(owner, Box):
            return None
        match name, given:
            case "append" | "insert", [*place, values]:
                self._expose(_union(place), node)
                self._put({owner}, values)
            case "extend", [values]:
                self._put({owner}, self._items(values, node))
            case "pop" | "get", _:
                self._expose(_union(given[:1]), node, "key")
                missing = given[1:] or ([{NONE}] if name == "get" else [])
                return self._inside(owner).union(*missing)
            case "copy", []:
                return {owner}
            case "keys", []:
                return {OTHER}
            case "values", []:
                return self._box(node, list, self._inside(owner))
            case "items", []:
                return self._box(node, list, self._box(node, tuple, {OTHER}, self._inside(owner)))
            case "clear" | "reverse", []:
                pass
            case _:
                return None
        return {NONE}


def _boxes(values: Values) -> set[Box]:
    return {value for value in values if isinstance(value, Box)}


def _union(sets: Iterable[Values]) -> Values:
    return set().union(*sets)
