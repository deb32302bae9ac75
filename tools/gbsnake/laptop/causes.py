"""Adds a likely cause to a program's error, such as a file named like a built-in module."""

import re
from pathlib import Path

from gbsnake.console_names import is_built_in
from host_shim.errors import NOT_HERE
from host_shim.language import imports

FAILS_ON_A_NAME = re.compile(r"(?m)^(Import|Attribute|Name|Type|NotImplemented)Error\b")
NOT_SIMULATED = re.compile(rf"NotImplementedError: the module (\w+) {NOT_HERE}.*")
NO_BREAKPOINT = (
    "The console has no debugger. breakpoint() stops only on the simulator: "
    "leave out --on-firmware, or take that line out."
)


def with_cause(error: str, folder: Path) -> str:
    """Return the error's text, with its cause if the files in the program's folder show one."""
    if "NameError: name 'breakpoint'" in error:
        return f"{error}\n{NO_BREAKPOINT}"
    hidden = _hidden_modules(folder) if FAILS_ON_A_NAME.search(error) else {}
    if refused := NOT_SIMULATED.search(error):
        if refused[1] not in hidden:
            return error
        return error.replace(refused[0], f"ImportError: {_rename(refused[1], hidden[refused[1]])}")
    return "\n".join([error, *(f"Note: {_rename(*each)}" for each in hidden.items())])


def _rename(module: str, path: str) -> str:
    return (
        f"{path} is never imported, because the console has a module of its own called {module}. "
        f"Rename it, to my_{module} for instance, and its imports too."
    )


def _hidden_modules(folder: Path) -> dict[str, str]:
    """Return the game's files that a built-in module of the same name hides, by that name."""
    found = {}
    for place in imports.SEARCH_PATH:
        for path in sorted((folder / place).glob("*")):
            module = re.sub(r"\.m?py\Z", "", path.name.lower())
            is_file = module != path.name.lower()
            if is_built_in(module) and (is_file or any(path.glob("*.py"))):
                found[module] = path.relative_to(folder).as_posix()
    return found
