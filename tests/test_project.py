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


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8").lower())
    return [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]), ids=lambda p: p.name
)
def test_links_lead_to_a_file_and_a_section_that_exist(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            assert anchor in anchors_in(target), name


def test_each_page_that_the_source_names_exists():
    folders = ("snake", "host_shim", "tools", "examples", "one-file")
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for name in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8")):
            assert (ROOT / name).exists(), path
