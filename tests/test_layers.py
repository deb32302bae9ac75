"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

import pytest

from support import ROOT

# From the top. A folder imports only from the rows below its own; "" is the loose files.
LAYERS = {
    "gbsnake": [
        {"__main__"},
        {"cli", "seam"},
        {"commands"},
        {"workshop"},
        {"check", "laptop", "profile", "sd", "usb", "web"},
        {"payload"},
        {"trial"},
        {"sourcemap"},
        {"art", "builder"},
        {"project"},
        {""},
    ],
    "host_shim": [
        {"pytest_plugin"},
        {"console"},
        {"firmware", "simulator"},
        {"language"},
        {""},
    ],
}
FILES = {
    ".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__"): path
    for top, package in ((ROOT / "tools", "gbsnake"), (ROOT, "host_shim"))
    for path in (top / package).rglob("*.py")
}


def imported_by(path):
    """Those in functions too."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            inside = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in FILES else node.module for name in inside}
    return names


IMPORTS = {module: imported_by(path) for module, path in FILES.items()}


def place_of(module):
    """Its folder, and the row of that."""
    package, folder, *_ = module.split(".")
    if FILES[module].parent.name == package and not any(folder in row for row in LAYERS[package]):
        folder = ""
    (row,) = (number for number, row in enumerate(LAYERS[package]) if folder in row)
    return folder, row


@pytest.mark.parametrize("package", LAYERS)
def test_a_folder_imports_only_those_below_it(package):
    own = {module for module in FILES if module.startswith(package + ".")}
    for module in own:
        for other in IMPORTS[module] & own:
            (folder, row), (other_folder, other_row) = place_of(module), place_of(other)
            assert folder == other_folder or row < other_row, f"{module} imports {other}"


def test_no_files_form_a_circle():
    graph = {module: others & FILES.keys() for module, others in IMPORTS.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(FILES)


def test_no_verb_imports_another():
    for module, others in IMPORTS.items():
        assert not [name for name in others if name.startswith("gbsnake.commands")], module


def test_nothing_imports_snake_and_the_shim_does_not_import_the_tools():
    for module, others in IMPORTS.items():
        packages = {name.partition(".")[0] for name in others}
        assert "snake" not in packages, module
        assert "gbsnake" not in packages or module.startswith("gbsnake"), module


def test_the_shim_reaches_the_tools_only_through_its_seam():
    users = {module for module, path in FILES.items() if b"entry_points" in path.read_bytes()}
    assert users == {"host_shim.seam"}
