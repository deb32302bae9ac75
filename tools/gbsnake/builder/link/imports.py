"""Turns each import into what it does: load a module, then assign a name."""

import ast
from collections.abc import Iterator, Mapping

from gbsnake.builder.ir import naming, tree
from gbsnake.builder.ir.attributes import words
from gbsnake.builder.ir.modules import IF_MISSING, Source
from gbsnake.builder.ir.tree import assign, load
from gbsnake.console_names import HARDWARE_NAMES, is_built_in, is_certain, members
from host_shim.graphs import reached
from host_shim.language.imports import lineage

SURE_TO_SET = (ast.Assign, ast.FunctionDef, ast.ClassDef)


def lower_imports(sources: Mapping[str, Source]) -> set[str]:
    """Rewrite every import. Returns the modules that their package offers, as os offers os.path."""
    lowerer = _Lowerer(sources)
    lowered = {name: lowerer.lower(source) for name, source in sources.items()}
    for name, body in lowered.items():
        sources[name].code.body = body
        package, _, last = name.rpartition(".")
        if package and name not in lowerer.submodules:
            # Its package has a variable of the same name, which loading it replaces.
            body.append(assign(ast.Attribute(_module(package), last, ast.Store()), _module(name)))
    return lowerer.submodules


def _module(name: str) -> ast.Name:
    return load(naming.module(name))


class _Lowerer(tree.Rewriter):
    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._nodes = {name: tree.walk(source.code) for name, source in sources.items()}
        nodes = [node for each in self._nodes.values() for node in each]
        self._words = words(nodes)
        self._own = {name: set(self._bound_in(source)) for name, source in sources.items()}
        self._stars = {name: self._starred(source) for name, source in sources.items()}
        self.submodules = {
            name for name in sources
            if "." in name and name.rpartition(".")[2] not in self._own[name.rpartition(".")[0]]
        }  # fmt: skip
        raised = tree.names(tree.walk(node for node in nodes if isinstance(node, ast.Raise)))
        certainties = (each for source in sources.values() for each in self._certainties(source))
        self._may_fail = "ImportError" in raised or not all(certainties)

    def lower(self, source: Source) -> list[ast.stmt]:
        self._source = source
        return self.block(source.code.body)

    # -- what a module offers

    def _bound_in(self, source: Source) -> Iterator[str]:
        """Yield a module's variables, other than those that only name its own submodules."""
        for node in self._nodes[source.name]:
            yield from node.names if isinstance(node, ast.Global) else ()
        for node in tree.walk_scope(source.code.body):
            if isinstance(node, ast.Import | ast.ImportFrom):
                is_own = isinstance(node, ast.ImportFrom) and source.absolute(node) == source.name
                for alias in node.names:
                    if alias.asname or not is_own:
                        yield alias.asname or alias.name.partition(".")[0]
            elif not isinstance(node, ast.alias):
                yield from tree.bound([node])

    def _starred(self, source: Source) -> list[str]:
        imports = (node for node in self._nodes[source.name] if isinstance(node, ast.ImportFrom))
        return [source.absolute(node) for node in imports if node.names[0].name == "*"]

    def _offered(self, module: str) -> set[str]:
        """Return the names that `import *` takes from a module and the program mentions."""
        offered: set[str] = set()
        for each in reached([module], lambda name: self._stars.get(name, ())):
            if each in self._sources:
                offered |= self._own[each]
                inside = (sub.rpartition(".") for sub in self.submodules)
                offered |= {last for package, _, last in inside if package == each}
            else:
                offered |= members(each) or (HARDWARE_NAMES if is_built_in(each) else self._words)
        return offered & self._words

    def _certainties(self, source: Source) -> Iterator[bool]:
        """Yield, for each thing that a module imports, whether it is sure to be there."""
        for node in self._nodes[source.name]:
            if isinstance(node, ast.Import):
                yield from (a.name in self._sources or is_certain(a.name) for a in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = source.absolute(node)
                defined = self._sources[module].code.body if module in self._sources else []
                there = tree.bound(
                    tree.walk_scope(s for s in defined if isinstance(s, SURE_TO_SET))
                )
                for alias in node.names:
                    name = f"{module}.{alias.name}"
                    yield alias.name in there or name in self.submodules or is_certain(name)

    # -- statements

    def _loads(self, module: str) -> list[ast.stmt]:
        started = [naming.MAIN, *lineage(self._source.name)]
        steps = [step for step in lineage(module) if step not in started]
        missing = ast.Constant(f"no module named '{module}'")
        return [
            ast.Expr(tree.call(naming.loader(step)))
            if step in self._sources
            else tree.throw("ImportError", missing)
            for step in steps
        ]

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        lowered: list[ast.stmt] = []
        for alias in node.names:
            top = alias.name.partition(".")[0]
            module, name = (alias.name, alias.asname) if alias.asname else (top, top)
            if top in self._sources:
                lowered += self._loads(alias.name)
                if alias.name in self._sources:
                    lowered.append(assign(name, _module(module)))
            elif alias.name == top and is_certain(top):
                lowered.append(assign(name, load(naming.native(top))))
            else:
                steps = dict.fromkeys([alias.name, module])
                lowered += [ast.Import([ast.alias(step, name)]) for step in steps]
        return lowered

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        module = self._source.absolute(node)
        is_own = module.partition(".")[0] in self._sources
        lowered = self._loads(module) if is_own else []
        if is_own and module not in self._sources:
            return lowered
        if node.names[0].name != "*":
            for alias in node.names:
                if f"{module}.{alias.name}" in self.submodules:
                    lowered += self._loads(f"{module}.{alias.name}")[-1:]
                lowered.append(self._copy(module, alias.name, alias.asname or alias.name, False))
            return lowered
        if not is_own and not is_certain(module):
            lowered.append(ast.Import([ast.alias(module, "_" + module.replace(".", "_"))]))
        public = sorted(name for name in self._offered(module) if not name.startswith("_"))
        return lowered + [self._copy(module, name, name, True) for name in public]

    def _copy(self, module: str, member: str, name: str, is_optional: bool) -> ast.stmt:
        """Stand in for `from module import member as name`. With `import *` each is optional."""
        if f"{module}.{member}" in self.submodules:
            return assign(name, _module(f"{module}.{member}"))
        if module in self._sources:
            copy = assign(name, ast.Attribute(_module(module), member, ast.Load()))
            failure = tree.throw("ImportError", ast.Constant(f"cannot import name {member}"))
            vars(copy)[IF_MISSING] = [] if is_optional else [failure]
            return copy
        if is_certain(f"{module}.{member}"):
            return assign(name, load(naming.native(f"{module}.{member}")))
        real = ast.ImportFrom(module, [ast.alias(member, name)], 0)
        return tree.attempt(real, ["ImportError"], []) if is_optional else real

    def visit_Try(self, node: ast.Try) -> ast.AST | list[ast.stmt]:
        """Drop an `except ImportError` that cannot run, since every module is there."""
        only_imports = all(isinstance(part, ast.Import | ast.ImportFrom) for part in node.body)
        caught = {handler.type and ast.unparse(handler.type) for handler in node.handlers}
        if only_imports and caught == {"ImportError"} and not node.finalbody and not self._may_fail:
            return self.block(node.body + node.orelse)
        return self.generic_visit(node)
