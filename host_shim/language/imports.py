"""How the console finds a module. Here a path that ends in "/" is a folder."""

import ast
import posixpath
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

SEARCH_PATH = ("", "lib")
Exists = Callable[[str], bool]


def places(name: str, folders: Sequence[str] = SEARCH_PATH) -> list[str]:
    """List the paths that the console tries, in order, for a module name without dots."""
    stems = [posixpath.join(folder, name) for folder in folders]
    return [stem + end for stem in stems for end in ("/", ".py", ".mpy")]


def find(module: str, exists: Exists, folders: Sequence[str] = SEARCH_PATH) -> str:
    """Return the path of a module's file or a package's folder, or "" if there is none."""
    for name in module.split("."):
        found = next(filter(exists, places(name, folders)), "") if name else ""
        folders = [found] if found.endswith("/") else []
    return found


def code_of(found: str, exists: Exists) -> str:
    """Return the file that importing a path from `find` runs, or "" if a package has none."""
    if not found.endswith("/"):
        return found
    return next(filter(exists, places("__init__", [found])[1:]), "")


def among(files: Iterable[str]) -> Exists:
    """Make the `exists` test for a drive that holds these files. It ignores letter case."""
    names = {name.lower() for name in files}
    names |= {name[: end + 1] for name in names for end in range(len(name)) if name[end] == "/"}
    return lambda path: path.lower() in names


def absolute(package: str, level: int, module: str | None) -> str:
    """Return the full name that `from ..module` means in a package, or "" for too many dots."""
    parts = package.split(".") if package else []
    if level > len(parts):
        return ""
    base = parts[: len(parts) + 1 - level] if level else []
    return ".".join(filter(None, [*base, module]))


def lineage(module: str) -> list[str]:
    """List the modules that importing a.b.c loads: a, a.b and a.b.c."""
    return list(accumulate(module.split("."), "{}.{}".format))


def imported_by(node: ast.AST, package: str = "") -> list[str]:
    """List the full names that a statement may load as modules, each package before its parts."""
    if not isinstance(node, ast.Import | ast.ImportFrom):
        return []
    names = [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        module = absolute(package, node.level, node.module)
        names = [f"{module}.{name}" for name in names if module]
    return [step for name in names for step in lineage(name)]
