"""All of a program's files, parsed, and what a name in one of them stands for."""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum, auto
from functools import cache, partial
from pathlib import PurePosixPath
from types import ModuleType
from typing import NamedTuple

from gbsnake import console_names
from gbsnake.builder.ir.tree import walk
from gbsnake.check.findings.attributes import Attributes
from gbsnake.check.findings.known_types import KnownTypes, Value
from gbsnake.payload.mentions import word_in
from host_shim.language import imports, syntax
from host_shim.language.constants import Constants
from host_shim.language.scopes import is_read, name_in

MAIN = "code.py"
SPRITES = "sprites"  # the module that is made from the pictures in art/
MAKES_NAMES = {"globals", "locals", "exec", "builtins", "__main__"}
MOST_ALIASES = 8  # followed in a row, since `a = b` and `b = a` would go round for ever
# A def, a class, a file or an expression; or one of the console's things by its dotted name.
Meaning = ast.AST | str | None


class Gravity(Enum):
    ERROR = auto()
    FAILS_ON_0_0_2 = auto()  # a warning, unless the game goes to a console with that firmware
    WARNING = auto()


class Remark(NamedTuple):
    file: str  # by its name on the drive
    line: int
    message: str
    gravity: Gravity = Gravity.WARNING


class Program:
    """`files` has every name on the drive, and `trees` the files that could be parsed.

    `why_no_sprite` gives advice on a missing name that a picture could have made, or "".
    """

    def __init__(
        self,
        files: Collection[str],
        trees: Mapping[str, ast.Module],
        why_no_sprite: Callable[[str], str] = lambda name: "",
    ) -> None:
        self.files, self.trees, self.why_no_sprite = files, trees, why_no_sprite
        self.nodes = {file: walk(tree) for file, tree in trees.items()}
        self.file_of = {node: file for file, nodes in self.nodes.items() for node in nodes}
        self.constants = {file: Constants(tree) for file, tree in trees.items()}
        self.too_new = {file: syntax.refusals(tree) for file, tree in trees.items()}
        self.words = set(map(word_in, self.file_of))
        statements = (statement for tree in trees.values() for statement in tree.body)
        self._at_top = {getattr(statement, "value", statement) for statement in statements}
        self._files_for: dict[str, str] = {}
        self._meanings: dict[ast.AST, Meaning] = {}
        self._exists = imports.among(files)
        self._find = cache(partial(imports.find, exists=self._exists))
        self._spelt = {file.lower(): file for file in files}
        # The modules whose every name is known. A program may add to `builtins`.
        self.known_modules = {n: m for n, m in console_names.modules().items() if n != "builtins"}
        self.types = {
            file: KnownTypes(tree, self.known_modules, _package_of(file))
            for file, tree in trees.items()
        }
        modules = (types.scopes.top.own for file, types in self.types.items() if file != MAIN)
        types_at = {node: self.types[file] for node, file in self.file_of.items()}
        self._attributes = Attributes(types_at, set[str]().union(*modules))
        self._top_calls = self._lines_that_call()
        self.hands_on_modules = self._hands_on_modules()
        self._set_from_outside = set(self._attributes_set_on_modules())
        self._learn_sprites()
        self.unwritten = {file: self._add_unwritten_globals(file) for file in trees}

    def has_module(self, module: str) -> bool:
        """Whether the drive holds this module, given by its full dotted name."""
        return bool(self._find(module))

    def can_import(self, module: str) -> bool:
        return console_names.is_built_in(module) or module == "__main__" or self.has_module(module)

    def forget_settings_outside(self, can_run: Collection[ast.AST]) -> bool:
        """Forget the constants that other code gives to variables. Says whether there were any."""
        has_forgotten = False
        for types in self.types.values():
            for target, value in types.given.items():
                if type(target) is ast.Name and type(value) is ast.Constant:
                    values = types.values(target, target.id)
                    if target not in can_run and values[1:] and value in values:
                        values.remove(value)
                        has_forgotten = True
        self._meanings.clear()
        return has_forgotten

    def file_for(self, module: str) -> str:
        """Return the file that `import module` runs, or "" if that is none of the program's."""
        if module not in self._files_for:
            is_built_in = console_names.is_built_in(module.partition(".")[0])
            found = "" if is_built_in else self._find(module)
            path = imports.code_of(found, self._exists)
            self._files_for[module] = self._spelt.get(path.lower(), "")
        return self._files_for[module]

    def module_of(self, node: ast.ImportFrom) -> str:
        """Return the full name of the module in `from module import ...`."""
        return imports.absolute(_package_of(self.file_of[node]), node.level, node.module)

    def imported_by(self, node: ast.AST) -> list[str]:
        """List the program's files that this statement imports, each package before its parts."""
        modules = imports.imported_by(node, _package_of(self.file_of.get(node, "")))
        return list(filter(None, map(self.file_for, modules)))

    def meaning(self, node: ast.AST) -> Meaning:
        """Follow a name, through imports and aliases, to the one thing that it is ever set to.

        Return None if it may be several things. Any other expression stands for itself.
        """
        if node not in self._meanings:
            self._meanings[node] = self._follow(node, MOST_ALIASES)
        return self._meanings[node]

    def definitions(self, where: ast.AST, name: str) -> set[Value]:
        """Return all that a variable is ever set to, in its own file or in one that it imports."""
        found: set[Value] = set()
        pending = [(where, name)]
        for where, name in pending:
            for value in self.types[self.file_of[where]].values(where, name):
                module, _, member = str(value).rpartition(".")
                tree = self.trees.get(self.file_for(module)) if isinstance(value, str) else None
                if tree and (tree, member) not in pending:
                    pending.append((tree, member))
                found.add(value)
            if name in self.unwritten[self.file_of[where]]:  # as by a chain of `import *`
                pending += [(t, name) for t in self.trees.values() if (t, name) not in pending]
        return found

    def members(self, node: ast.Attribute) -> list[Value]:
        """List all that an attribute of an object may be. None stands for anything unknown."""
        return self._members_at(node, self.meaning(node.value), MOST_ALIASES)

    def _members_at(self, node: ast.Attribute, owner: Meaning, aliases_left: int) -> list[Value]:
        made_by = self._follow(owner.func, aliases_left) if isinstance(owner, ast.Call) else owner
        return self._attributes.values(node, made_by)

    def _follow(self, value: Meaning, aliases_left: int) -> Meaning:
        match value:
            case ast.Name(name):
                return self._variable(value, name, aliases_left - 1)
            case ast.Attribute(before, name) if aliases_left > 0:
                owner = self._follow(before, aliases_left)
                if isinstance(owner, ast.Module | str):
                    return self._member(owner, name, aliases_left - 1)
                only, *others = self._members_at(value, owner, aliases_left - 1)
                return None if others else self._follow(only, aliases_left - 1)
            case ast.Attribute():
                return None
            case str(dotted) if console_names.is_built_in(dotted.partition(".")[0]):
                return dotted
            case str(dotted):
                if self.has_module(dotted) and not self.file_for(dotted):
                    return dotted  # a folder with no __init__.py
                owner_name, _, name = dotted.rpartition(".")
                return self.trees.get(self.file_for(dotted)) or self._member(
                    self.trees.get(self.file_for(owner_name)), name, aliases_left - 1
                )
        return value

    def _variable(self, where: ast.AST, name: str, aliases_left: int) -> Meaning:
        file = self.file_of[where]
        values = self.types[file].values(where, name)
        # Of several lines at the top level that set it, the last counts for all that runs later.
        if values[1:] and all(isinstance(each, str) or each in self._at_top for each in values):
            first, last = getattr(values[0], "lineno", 0), getattr(values[-1], "end_lineno", 0)
            if isinstance(where, ast.Module) or self.types[file].scopes.visible(where)[0].outer:
                runs_later = not any(first <= line <= last for line in self._top_calls[file])
            else:
                runs_later = getattr(where, "lineno", 0) > last
            values = values[-1:] if runs_later else values
        is_one_thing = len(set(values)) == 1  # which it is when imported twice, too
        return self._follow(values[0], aliases_left) if is_one_thing and aliases_left > 0 else None

    def _member(self, owner: Meaning, name: str, aliases_left: int) -> Meaning:
        if isinstance(owner, str):
            return self._follow(f"{owner}.{name}", aliases_left)
        if not isinstance(owner, ast.Module):
            return None
        file = self.file_of[owner]
        if file.endswith("/__init__.py") and name not in self.types[file].scopes.top.own:
            return self.trees.get(self.file_for(f"{_package_of(file)}.{name}"))
        return self._variable(owner, name, aliases_left)

    def _lines_that_call(self) -> dict[str, list[int]]:
        """List, by file, the top-level lines that call a function or class of the program's."""
        defined = {n.name for n in self.file_of if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        lines: dict[str, list[int]] = {file: [] for file in self.trees}
        for node, file in self.file_of.items():
            if isinstance(node, ast.Call) and word_in(node.func) in defined:
                is_in_a_function = self.types[file].scopes.visible(node)[0].outer
                lines[file] += [] if is_in_a_function else [node.lineno]
        return lines

    def _hands_on_modules(self) -> bool:
        """Whether a module is kept in a variable or a list, so that any object may be one."""
        owners = {node.value for node in self.file_of if isinstance(node, ast.Attribute)}
        handed_on = filter(is_read, self.file_of.keys() - owners)
        imports = (n for n in self.file_of if isinstance(n, ast.Import | ast.ImportFrom))
        aliases = (alias for node in imports if self.imported_by(node) for alias in node.names)
        return (
            bool(self.words & {"__import__", "modules"})
            or any(isinstance(self._follow(node, MOST_ALIASES), ast.Module) for node in handed_on)
            or any(self._is_one_of_several_modules(alias) for alias in aliases)
        )

    def _is_one_of_several_modules(self, alias: ast.alias) -> bool:
        """Whether an import gives a module a name that another line sets to something else."""
        values = set(self.types[self.file_of[alias]].values(alias, name_in(alias) or ""))
        return len(values) > 1 and any(isinstance(v, str) and self.file_for(v) for v in values)

    def _attributes_set_on_modules(self) -> Iterator[str]:
        """Yield the `speed` of each `game.speed = 2` in which `game` may be a module."""
        is_anywhere = self.hands_on_modules
        in_classes = set(walk([node for node in self.file_of if isinstance(node, ast.ClassDef)]))
        for nodes in self.nodes.values():
            imported = {name_in(node) for node in nodes if isinstance(node, ast.alias)}
            for node in nodes:
                match node:
                    case ast.Attribute(owner, name, ast.Store()):
                        path = ast.unparse(owner)
                        is_instance = path == "self" and node in in_classes
                        if path.partition(".")[0] in imported or (is_anywhere and not is_instance):
                            yield name
                    case ast.Call(ast.Name("setattr"), [_, ast.Constant(str(name)), _]):
                        yield name
                    case ast.Call(ast.Name("setattr")) if is_anywhere:
                        yield from self.words

    def _learn_sprites(self) -> None:
        """Count sprites.py among the known modules, if it holds nothing but plain constants."""
        tree = self.trees.get(f"{SPRITES}.py")
        if tree and all(isinstance(statement, ast.Assign) for statement in tree.body):
            module = self.known_modules[SPRITES] = ModuleType(SPRITES)
            own = self.types[f"{SPRITES}.py"].scopes.top.own
            vars(module).update(dict.fromkeys([*own, *self._set_from_outside, "__file__"]))

    def _add_unwritten_globals(self, file: str) -> set[str]:
        """Note and return the globals that `import *` brings, or that something else may set."""
        tree, types, nodes = self.trees[file], self.types[file], self.nodes[file]
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        imported = {node.name for node in nodes if isinstance(node, ast.alias)}
        brought: dict[str, tuple[str, int]] = {}  # each name's origin, and the import's line
        # Another file can reach the variables of code.py only by importing __main__.
        is_reachable = file != MAIN or "__main__" in self.words
        unknown = set(self._set_from_outside if is_reachable else ())
        if (used | imported) & MAKES_NAMES:
            unknown |= used
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                module = self.module_of(node)
                names = self._names_in(module)
                brought |= {name: (f"{module}.{name}", node.lineno) for name in names}
                if module not in self.known_modules:
                    unknown |= used - names
        if file.endswith("/__init__.py"):  # importing a package's module makes it a global here
            paths = map(PurePosixPath, self._spelt)
            unknown |= {part for path in paths for part in (*path.parts, path.stem)}
        for name in unknown:
            types.values(tree, name).append(None)
        for name, (dotted, line) in brought.items():
            values = types.values(tree, name)
            values.insert(sum(getattr(each, "lineno", line) < line for each in values), dotted)
        return unknown | brought.keys()

    def _names_in(self, module: str) -> set[str]:
        """Return the names that `from module import *` is known to bring."""
        if module in self.known_modules:
            return set(vars(self.known_modules[module]))
        types = self.types.get(self.file_for(module))
        return types.scopes.top.own if types else set()


def _package_of(file: str) -> str:
    return ".".join(file.split("/")[:-1])
