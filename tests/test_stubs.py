"""Editors and type checkers know the console's modules."""

import ast
import subprocess
import sys

import pytest

from gbsnake.project.settings import tomllib
from support import ROOT


@pytest.mark.parametrize("stub", sorted(ROOT.glob("host_shim/stubs/*.pyi")), ids=lambda p: p.name)
def test_each_function_has_a_line_of_docs(stub):
    nodes = ast.walk(ast.parse(stub.read_bytes()))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    assert functions
    assert [function.name for function in functions if not ast.get_docstring(function)] == []


def test_the_wheel_installs_only_under_names_that_are_ours():
    """Adafruit's circuitpython-stubs owns storage-stubs, and the stubs of every other module."""
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = wheel["tool"]["hatch"]["build"]["targets"]["wheel"]
    names = {package.rpartition("/")[2] for package in wheel["packages"]}
    names |= {path.partition("/")[0] for path in wheel["force-include"].values()}
    assert names == {"gbsnake", "gbsnake_game", "host_shim", "gamebuino_meta-stubs"}


@pytest.mark.slow
def test_mypy_knows_the_consoles_modules_in_a_new_game(gbsnake, tmp_path):
    gbsnake("new", tmp_path)
    boot = (ROOT / "examples/breakout/boot.py").read_text("utf-8")
    mistakes = "import gamebuino_meta\ngamebuino_meta.display.setColor('red')\nstorage.remount(1)\n"
    (tmp_path / "boot.py").write_text(boot + mistakes, "utf-8")
    mypy = [sys.executable, "-m", "mypy", "--no-error-summary", "boot.py", "code.py"]
    done = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True)
    first, second = done.stdout.splitlines()
    assert 'error: Argument 1 to "setColor"' in first
    assert 'error: Argument 1 to "remount"' in second
