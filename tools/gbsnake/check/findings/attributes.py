"""Tells what an attribute of an object may hold, from every line that sets one of that name."""

import ast
from collections import defaultdict
from collections.abc import Mapping

from gbsnake import console_names
from gbsnake.check.findings.known_types import KnownTypes, Value
from gbsnake.payload.mentions import word_in
from host_shim.language.scopes import is_read


class Attributes:
    """`types` has, for each node of the program, what is known of that node's file.

    `in_modules` are the globals of its modules, which may follow a dot as well.
    """

    def __init__(self, types: Mapping[ast.AST, KnownTypes], in_modules: set[str]) -> None:
        self._members: dict[str, dict[Value, list[Value]]] = defaultdict(dict)  # by name, class
        self._assigned: dict[str, list[Value]] = defaultdict(list)
        self._foreign = in_modules | console_names.native_attributes()  # of no class of its own
        self._is_any_made_up = False  # whether the program computes the names of attributes
        for node, known in types.items():
            match node:
                case ast.ClassDef(body=[inside, *_]):
                    for name in known.scopes.visible(inside)[0].own:
                        self._members[name][node] = known.values(inside, name)
                case ast.Attribute(attr=name) if not is_read(node):
                    self._assigned[name].append(known.given.get(node))
                case ast.Call(ast.Name("setattr"), [_, ast.Constant(str(name)), _]):
                    self._assigned[name].append(None)
                case ast.Call(ast.Name("setattr")) | ast.FunctionDef("__getattr__"):
                    self._is_any_made_up = True
                case ast.Call(function) if word_in(function) == "namedtuple":
                    texts = (str(n.value) for n in ast.walk(node) if isinstance(n, ast.Constant))
                    self._foreign.update(" ".join(texts).replace(",", " ").split())

    def values(self, node: ast.Attribute, kind: Value) -> list[Value]:
        """List all that an attribute may hold, with None for anything unknown.

        `kind` is the class of the object before the dot, if that is known.
        """
        by_class = self._members[node.attr]
        members = [by_class[kind]] if kind in by_class else by_class.values()
        found = [*(value for each in members for value in each), *self._assigned[node.attr]]
        is_ours = isinstance(kind, ast.ClassDef) or word_in(node.value) == "self"
        is_all = found and not self._is_any_made_up and (is_ours or node.attr not in self._foreign)
        return found if is_all else [*found, None]
