"""A frame flows one way through snake/: buttons, world/, the cells that changed, draw/."""

import ast
import re

import pytest

from driver import MODULES
from support import ROOT

TREES = {
    name: ast.parse((ROOT / name.replace(".", "/")).with_suffix(".py").read_bytes())
    for name in MODULES.values()
}
WORLD = [name for name in TREES if name.startswith("snake.world.")]
DRAW = [name for name in TREES if name.startswith("snake.draw.")]
# All of world/ that draw/ may call. None changes a cell or a snake, or draws a random number.
ONLY_LOOK = {
    "is_high",
    "bonus_worth",
    "last_mover",
    "is_match_over",
    "has_crashed",
    "touch",
    "forget_changes",
}


def nodes(module, kind):
    return [node for node in ast.walk(TREES[module]) if isinstance(node, kind)]


def imported_by(module):
    names = {alias.name for node in nodes(module, ast.Import) for alias in node.names}
    for node in nodes(module, ast.ImportFrom):
        names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


@pytest.mark.parametrize("module", WORLD)
def test_the_world_knows_neither_the_console_nor_the_screen_nor_the_menu(module):
    above = {"gamebuino_meta", "snake.game", "snake.controls", "snake.menu", "snake.draw", *DRAW}
    assert imported_by(module) & above == set()


@pytest.mark.parametrize("module", WORLD)
def test_the_world_holds_no_words(module):
    assert imported_by(module) & {"snake.words", "snake.mazes"} == set()


@pytest.mark.parametrize("module", DRAW)
def test_drawing_only_looks_at_the_world(module):
    of_the_world = {node.name for name in WORLD for node in nodes(name, ast.FunctionDef)}
    own = {node.name for name in DRAW for node in nodes(name, ast.FunctionDef)}
    called = {ast.unparse(call.func).split(".")[-1] for call in nodes(module, ast.Call)}
    assert called & of_the_world - own <= ONLY_LOOK
    assert imported_by(module) & {"random", "snake.game", "gamebuino_meta.buttons"} == set()


@pytest.mark.parametrize("module", TREES)
def test_no_module_writes_anothers_variables_and_only_the_world_writes_a_snakes(module):
    for node in nodes(module, ast.Attribute | ast.Subscript):
        if isinstance(node.ctx, ast.Store):
            owner = re.match(r"\w+", ast.unparse(node))[0]
            if owner in ("snake", "first", "second"):
                assert module in WORLD
            else:
                assert owner not in MODULES
