"""Who calls whom once main() is made, and which variables a call might change."""

import ast
from collections import Counter
from collections.abc import Iterable

from gbsnake.builder.ir import tree
from host_shim.graphs import reached


class Calls:
    def __init__(self, program: ast.Module) -> None:
        self.functions = {f.name: f for f in program.body if isinstance(f, ast.FunctionDef)}
        self.count = Counter(tree.read(tree.walk(program)))
        inside = {name: tree.walk(function.body) for name, function in self.functions.items()}
        self._mentions = {name: set(tree.names(nodes)) for name, nodes in inside.items()}
        self._sets = {name: set(tree.bound(nodes)) for name, nodes in inside.items()}
        # A method, an inner function or a function that is passed around may run at any moment.
        unseen = tree.walk(each for each in program.body if isinstance(each, ast.ClassDef))
        unseen += tree.in_inner_scopes([s for f in self.functions.values() for s in f.body])
        callees = (n.func for nodes in inside.values() for n in nodes if isinstance(n, ast.Call))
        passed_around = self.count - Counter(tree.read(callees))
        self._unseen = [*tree.read(unseen), *passed_around]
        self._set_unseen = set(tree.bound(unseen))

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """Return these names, all that the functions among them mention, and so on."""
        return set(reached(names, lambda name: self._mentions.get(name, ())))

    def changed_by(self, call: ast.Call) -> set[str]:
        """Return the variables that this call, or its arguments, might set."""
        callees = self.reached_from([*tree.read(tree.walk(call)), *self._unseen])
        return self._set_unseen.union(*(self._sets.get(name, ()) for name in callees))
