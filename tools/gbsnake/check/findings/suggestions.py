"""What a program's other files, and the console's modules, offer to the file that is checked."""

import ast
import difflib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from types import ModuleType

from gbsnake import console_names
from gbsnake.art.module import MODULE as SPRITES_FILE
from gbsnake.art.pictures import why_not_converted
from host_shim.language.scopes import Scopes, name_in

SPRITES = SPRITES_FILE.removesuffix(".py")
OFTEN_IMPORTED_FROM = ("gamebuino_meta", "random", "math", "time")
INSIDE_GAMEBUINO_META = ("display", "buttons", "color", "collide", "gui")


@dataclass
class Neighbours:
    files: Collection[str]  # all the names on the drive
    trees: Mapping[str, ast.Module] = field(default_factory=dict)
    game: Path | None = None  # their folder on the laptop

    @cached_property
    def attributes_set(self) -> set[str]:
        """The `speed` of each `game.speed = 2`, where `game` was imported."""
        found = set()
        for nodes in (list(ast.walk(tree)) for tree in self.trees.values()):
            imported = {name_in(node) for node in nodes if isinstance(node, ast.alias)}
            for node in nodes:
                match node:
                    case ast.Attribute(owner, name, ast.Store()):
                        if ast.unparse(owner).partition(".")[0] in imported:
                            found.add(name)
        return found

    @cached_property
    def known_modules(self) -> dict[str, ModuleType]:
        """Those whose every name is known: the console's, and a sprites.py of plain constants."""
        known = dict(console_names.modules())
        del known["builtins"]  # a program may add to it
        tree = self.trees.get(SPRITES_FILE)
        if tree and all(isinstance(statement, ast.Assign) for statement in tree.body):
            known[SPRITES] = ModuleType(SPRITES)
            names = {*Scopes(tree).top.own, *self.attributes_set, "__file__"}
            vars(known[SPRITES]).update(dict.fromkeys(names))
        return known

    def import_of_module(self, name: str, importer: str) -> str:
        """What to write, if there is a module of this name. Otherwise empty."""
        if console_names.is_built_in(name):
            return f"write `import {name}` at the top"
        for module in self._own_modules(importer):
            if module.rpartition(".")[2] == name:
                return f"write `{_import_of(module)}` at the top"
        return ""

    def import_of_member(self, name: str, importer: str) -> str:
        """The same, if a module has something of this name."""
        for module in OFTEN_IMPORTED_FROM:
            if name in console_names.members(module):
                return f"write `from {module} import {name}` at the top"
        for module, path in self._own_modules(importer).items():
            if path in self.trees and name in _defined_in(self.trees[path]):
                # A variable that is imported by itself is a copy, which never changes.
                if name in _variables_of(self.trees[path]):
                    short = module.rpartition(".")[2]
                    return f"write {short}.{name}, with `{_import_of(module)}` at the top"
                return f"write `from {module} import {name}` at the top"
        return ""

    def why_no_sprite(self, name: str) -> str:
        """Names the picture that this constant, or the module `sprites`, could have come from."""
        if self.game is None or not (name == SPRITES or name.isupper()):
            return ""
        return why_not_converted(self.game, "" if name == SPRITES else name)

    def _own_modules(self, importer: str) -> dict[str, str]:
        """The file of each, by its dotted name. The nearest to `importer` comes first."""
        folder = PurePosixPath(importer).parent
        paths = sorted(map(PurePosixPath, self.files), key=lambda p: (p.parent != folder, p))
        found: dict[str, str] = {}
        for path in paths:
            if path.suffix in (".py", ".mpy") and str(path) not in (importer, "code.py", "boot.py"):
                dotted = ".".join(path.with_suffix("").parts).removeprefix("lib.")
                found.setdefault(dotted.removesuffix(".__init__"), str(path))
        for packages in [list(_packages_of(module)) for module in found]:
            found |= {package: "" for package in packages if package not in found}
        return found


def owner_of_member(name: str) -> str:
    """What to write for a `fillRect` or a `RED` that stands alone. Otherwise empty."""
    for owner in INSIDE_GAMEBUINO_META:
        if name in console_names.members(f"gamebuino_meta.{owner}"):
            return f"did you mean {owner}.{name}?"
    return ""


def close_to(name: str, known: Collection[str]) -> str:
    by_lower_case = {each.lower(): each for each in known}
    close = difflib.get_close_matches(name.lower(), by_lower_case, 1, 0.75)
    return f"did you mean {by_lower_case[close[0]]}?" if close else ""


def _import_of(module: str) -> str:
    package, _, name = module.rpartition(".")
    return f"from {package} import {name}" if package else f"import {name}"


def _packages_of(module: str) -> Iterator[str]:
    while module := module.rpartition(".")[0]:
        yield module


def _defined_in(tree: ast.Module) -> set[str | None]:
    assigned = (name for node in tree.body if isinstance(node, ast.Assign) for name in node.targets)
    return {name_in(node) for node in (*tree.body, *assigned)}


def _variables_of(tree: ast.Module) -> set[str]:
    """By custom, a name in capitals is a constant."""
    made_once = {name_in(node) for node in tree.body}
    return {name for name in Scopes(tree).top.own - made_once if not name.isupper()}
