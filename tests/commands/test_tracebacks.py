"""A traceback of a built program, in the names and lines of its source."""

from gbsnake.build import command as build
from gbsnake.build.tracebacks import Translator
from support import ROOT


def test_a_traceback_gets_the_sources_names_and_lines():
    linked = build.link_game(ROOT)
    tick, score = linked.names["snake.game.tick"], linked.names["snake.rules.score"]
    line = (
        linked.text.splitlines().index(
            next(t for t in linked.text.splitlines() if t.endswith(f" {score} += 1"))
        )
        + 1
    )
    real = (ROOT / "snake/rules.py").read_text().splitlines().index("    score += 1") + 1

    def translated(line, name):
        text = f"  File \"snake.mpy\", line {line}, in {name}\nNameError: name '{score}' is not"
        return Translator().translate(text)

    assert translated(line, tick).splitlines() == [
        f'  File "snake/rules.py", line {real}, in eat_apple',
        "NameError: name 'snake.rules.score' is not",
    ]
    assert all(words in translated(1, tick) for words in ("in tick", "rules.eat_apple", "--lines"))
    assert "not built from this snake/" in translated(line, "main")
