"""The shape of the project, and its docs."""

import re
import subprocess
import sys

import pytest

import pictures
from host_shim import Screen
from support import ROOT


def test_code_py_gives_way_to_the_standard_library():
    script = "import code, pdb; print(code.InteractiveConsole.__name__)"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert output.strip() == "InteractiveConsole"


def test_the_pictures_in_the_docs_are_todays():
    for name, screen in pictures.screens():
        assert Screen.load(ROOT / f"docs/pictures/{name}.png") == screen, "run `make pictures`"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/**/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists()
