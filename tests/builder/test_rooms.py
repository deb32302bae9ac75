"""pipeline.py shows the whole build: each pass is called from there, and from nowhere else."""

import ast
from collections import Counter

import pytest

from support import ROOT

BUILDER = ROOT / "tools/gbsnake/builder"
PASS_ROOMS = {"link", "constants", "flatten", "inline", "heap", "bytecode"}
BYTECODE_TREE = "bytecode.mpy"  # what ir/ is to the passes on the source
FILES = {
    ".".join(path.relative_to(BUILDER).with_suffix("").parts): path
    for path in BUILDER.rglob("[!_]*.py")
}


def imported_by(name):
    found = set()
    for node in ast.walk(ast.parse(FILES[name].read_bytes())):
        if isinstance(node, ast.ImportFrom):
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return {each.removeprefix("gbsnake.builder.") for each in found} & FILES.keys()


def room_of(name):
    return name.rpartition(".")[0]


IMPORTS = {name: imported_by(name) for name in FILES}
IN_PASS_ROOMS = {name for name in FILES if room_of(name) in PASS_ROOMS} - {BYTECODE_TREE}
PASSES = IMPORTS["pipeline"] & IN_PASS_ROOMS


def with_helpers(name):
    return {name}.union(*map(with_helpers, IMPORTS[name] & IN_PASS_ROOMS))


@pytest.mark.parametrize("name", sorted(PASSES))
def test_only_the_pipeline_imports_a_pass(name):
    assert [other for other in FILES if name in IMPORTS[other]] == ["pipeline"]


def test_every_other_file_in_those_rooms_serves_one_pass_beside_it():
    users = Counter(helper for name in PASSES for helper in with_helpers(name))
    assert users == Counter(IN_PASS_ROOMS)
    for name in FILES.keys() - {"pipeline"}:
        assert {room_of(other) for other in IMPORTS[name] & IN_PASS_ROOMS} <= {room_of(name)}


def test_what_the_passes_share_depends_on_nothing_else_in_the_builder():
    shared = {name for name in FILES if room_of(name) == "ir"}
    assert set().union(*(IMPORTS[name] for name in shared)) <= shared


def test_the_pipeline_says_what_each_pass_is_for():
    text = FILES["pipeline"].read_text(encoding="utf-8")
    lines, uses = text.splitlines(), {name.partition(".")[2]: 0 for name in PASSES}
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Call(ast.Attribute(ast.Name(module))) if module in uses:
                assert lines[node.lineno - 2].lstrip().startswith("# "), lines[node.lineno - 1]
                uses[module] += 1
    assert all(uses.values())


def test_a_room_has_about_a_dozen_files_at_most():
    rooms = Counter(map(room_of, FILES))
    assert rooms.keys() == PASS_ROOMS | {"ir", ""}
    assert max(rooms.values()) <= 13
