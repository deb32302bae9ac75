"""The words on the screen are only for show."""

import pytest

from driver import READY, Game
from host_shim.presses import Presses
from support import DATA, ROOT, copy_project, edit

CHOOSING = 'return french if LANGUAGE == "French" else english'


def course_of(console, presses):
    game, frames = Game(console), []
    for frame in range(1, min(presses.end, 700)):
        console.hold(*presses.at(frame))
        console.advance()
        heads = [snake.head for snake in game.snakes] if game.state >= READY else []
        frames.append((game.state, heads, game.score, console.lights[0]))
    return frames


@pytest.mark.released
@pytest.mark.parametrize("word", ["", "SAME"])
@pytest.mark.parametrize("replay", ["solo-maze-3.txt", "duel-classic.txt", "two-wrap.txt"])
def test_any_wording_plays_the_same_game(gamebuino, tmp_path, replay, word):
    edit(copy_project(tmp_path) / "snake/words.py", CHOOSING, f'return "{word}"')
    presses = Presses.parse((DATA / "replays" / replay).read_text())
    assert course_of(gamebuino(tmp_path), presses) == course_of(gamebuino(ROOT), presses)
