"""A traceback of a built program, in the names and lines of its source."""

import json
import shutil
from dataclasses import asdict, replace

import pytest

from gbsnake.payload.source_maps import Maps
from gbsnake.project.target import resolve
from gbsnake.sourcemap.maps import map_for, tag_in
from gbsnake.sourcemap.tracebacks import explain
from host_shim import Console, ProgramError, Screen
from support import IMPORTS

RULES = """
class Ship:
    def fire(self):
        self.ammunition -= 1
def aim():
    for _ in range(2):
        Ship().fire()
"""


@pytest.fixture
def game(write, fresh_build, no_rehearsal):
    write(RULES, "rules.py")
    return write("import rules\nrules.aim()\n").parent


def tag_of(game, rules):
    files = {"code.py": (game / "code.py").read_bytes(), "rules.py": rules.encode()}
    return map_for(resolve(game), files, lines=False).tag


def as_the_console_says(known, line):
    fire, ammunition = (known.linked.attributes[name] for name in ("fire", "ammunition"))
    return (
        'Traceback (most recent call last):\n  File "code.py", line 35, in <module>\n'
        f'  File "{known.tag}", line 1, in main\n  File "{known.tag}", line {line}, in {fire}\n'
        f"AttributeError: 'Ship' object has no attribute '{ammunition}'"
    )


@pytest.mark.parametrize("command", ["build", "deploy"])
def test_a_later_command_knows_the_names_though_the_source_has_changed(
    gbsnake, game, drive, write, command
):
    where = ["--out", drive] if command == "build" else ["--drive", drive, "--build"]
    assert gbsnake(command, game, *where)[0] == 0
    known = Maps(game).find(tag_in((drive / "game.mpy").read_bytes()))
    write("x = 1", "rules.py")
    said = explain(as_the_console_says(known, 1), Maps(game))
    assert 'File "rules.py", in fire (which starts at line 3)' in said
    assert "aim (rules.py:5)" in said
    assert "'ammunition'" in said
    assert "--lines" in said
    assert "line 35" not in said


def test_a_built_folder_on_the_simulator(gbsnake, game):
    gbsnake("build", game)
    assert 'File "rules.py", line 4, in fire' in gbsnake("run", game / "cartridge")[2]


def test_a_common_error_comes_with_advice(gbsnake, write):
    assert "needs a boot.py" in gbsnake("run", write("open('best.txt', 'w')"))[2]


def test_an_unknown_build_is_said_to_be_one():
    assert "built elsewhere" in explain('  File "#000000", line 1, in main', Maps())


@pytest.mark.slow
def test_a_crash_in_the_trial_has_its_exact_line(gbsnake, game, kept_firmware, tmp_path):
    errors = gbsnake("build", game, "--out", tmp_path / "out")[2]
    assert 'File "rules.py", line 7, in aim\n  File "rules.py", line 4, in fire\n' in errors
    assert "no attribute 'ammunition'" in errors


def test_a_comment_keeps_the_tag_and_moves_the_lines(gbsnake, game, write):
    gbsnake("build", game)
    built = (game / "cartridge/game.mpy").read_bytes()
    write('"""Ships."""\n\n# More.' + RULES.replace("aim():", 'aim():\n    """Up."""'), "rules.py")
    assert 'File "rules.py", line 6, in fire' in gbsnake("run", game / "cartridge")[2]
    gbsnake("build", game)
    assert (game / "cartridge/game.mpy").read_bytes() == built


@pytest.mark.parametrize("change", [("-= 1", "-= 2"), ("-=", "+="), ("ammunition", "fuel")])
def test_a_change_of_the_code_changes_the_tag(game, change):
    assert tag_of(game, RULES) != tag_of(game, RULES.replace(*change))


def test_the_tag_is_the_same_on_every_python(game, monkeypatch):
    """Pythons write this text with different brackets, and give its nodes different fields."""
    text = "def main():\n    for (a, b) in {**e, 1: None}:\n        f(lambda : 'é', b'', -1.5)\n"
    linked = replace(map_for(resolve(game), {"code.py": b""}, False).linked, text=text, names={})
    monkeypatch.setattr("gbsnake.sourcemap.maps._link", lambda *_: linked)
    assert map_for(resolve(game), {}, False).tag == "#cc88b4"


def test_a_built_folder_beside_its_source_needs_no_stored_map(gbsnake, game, data_folder):
    gbsnake("build", game)
    shutil.rmtree(data_folder / "builds")
    assert 'File "rules.py", line 4, in fire' in gbsnake("run", game / "cartridge")[2]


TWINS = """
class Ship:
    def move(self, n):
        return self.speed // n
class Rock:
    def move(self, n):
        assert n < 9
        return 1 // n
def fall(n):
    while Rock().move(n) or Ship or Rock:
        n -= 1
        Ship.speed = n
"""


def error_of(program, firmware):
    with Console(program, firmware=firmware) as console, pytest.raises(ProgramError) as raised:
        console.advance(2)
    return str(raised.value)


@pytest.mark.slow
def test_the_emulator_names_the_exact_line_of_a_build_without_lines(game, write, firmware):
    write("[tool.gbsnake]\ncartridge = true\n", "pyproject.toml")
    write(TWINS, "rules.py")
    write(IMPORTS + "import rules\nbegin()\nwaitForUpdate()\nrules.fall(2)\n")
    assert error_of(game, firmware).splitlines() == [
        "Traceback (most recent call last):",
        '  File "rules.py", line 10, in fall',
        '  File "rules.py", line 8, in move',
        "ZeroDivisionError: division by zero",
    ]


@pytest.mark.slow
def test_the_screen_that_shows_an_error_is_not_a_frame(game, write, firmware):
    write("[tool.gbsnake]\ncartridge = true\n", "pyproject.toml")
    write(IMPORTS + "import rules\nbegin()\nwaitForUpdate()\nrules.aim()\n")
    with Console(game, firmware=firmware) as console:
        with pytest.raises(ProgramError, match="no attribute 'ammunition'"):
            console.advance()
        assert console.frames == 0
        assert console.screen != Screen([0] * 80 * 64)


def test_the_simulator_too_gives_the_real_name_of_an_attribute(gbsnake, game):
    gbsnake("build", game)
    assert "no attribute 'ammunition'" in gbsnake("run", game / "cartridge")[2]


def test_every_call_in_the_loader_is_hidden():
    loader = '  File "code.py", line 22, in <module>\n'
    assert "code.py" not in explain(3 * loader + '  File "#000000", line 1, in main', Maps())


@pytest.mark.parametrize("junk", [[], {}, 7, None, "(", {"1": []}, {"x": [[1]]}, 1e999])
def test_a_malformed_map_is_harmless(game, data_folder, junk):
    known = map_for(resolve(game), {"code.py": b"import rules", "rules.py": RULES.encode()}, False)
    linked, path = asdict(known.linked), data_folder / f"builds/{known.tag[1:]}.json"
    path.parent.mkdir()
    parts = [junk, *({**linked, key: junk} for key in linked)]
    for stored in [junk, *({"linked": part, "has_lines": True} for part in parts)]:
        path.write_text(json.dumps(stored))
        error = f"  File \"{known.tag}\", line 1, in x\nNameError: name 'A0' is not defined"
        assert "NameError" in explain(error, Maps())


SHORT = "speeds = bytearray(1)\ndef speed_of(level):\n    return 1 + speeds[level]\n"
CALLER = "import rules\nbegin()\nfor n in {}:\n    print((7, 8)[n], rules.speed_of(n) // n)\n"


@pytest.mark.parametrize(
    ("numbers", "place"),
    [("1, 1", '"rules.py", line 3, in speed_of'), ("0, 1", '"code.py"'), ("2, 1", '"code.py"')],
)
@pytest.mark.slow
def test_an_error_is_placed_in_an_inlined_expression_or_around_it(
    game, write, firmware, numbers, place
):
    write("[tool.gbsnake]\ncartridge = true\n", "pyproject.toml")
    write(SHORT, "rules.py")
    write(IMPORTS + CALLER.format(numbers))
    _, frame, _ = error_of(game, firmware).splitlines()
    assert frame.startswith(f"  File {place}")


def test_a_line_number_alone_names_both_the_caller_and_the_inlined_expression(gbsnake, game, write):
    write(SHORT, "rules.py")
    write(IMPORTS + CALLER.format("1, 1"))
    gbsnake("build", game)
    said = gbsnake("run", game / "cartridge")[2]
    assert 'in <module>\n    or File "rules.py", line 3, in speed_of\nIndexError' in said


def test_a_method_of_a_flat_class_is_named_with_its_class(gbsnake, game, write):
    write('[tool.gbsnake]\nflat-classes = ["Ship"]\n', "pyproject.toml")
    start = "    def __init__(self):\n        self.ammunition = None\n    def fire"
    write(RULES.replace("    def fire", start), "rules.py")
    gbsnake("build", game)
    assert 'File "rules.py", line 6, in Ship.fire' in gbsnake("run", game / "cartridge")[2]


TURNS = """
class Ship:
    def __init__(self):
        self.hold = bytearray(208)
first = Ship()
def intro():
    logo = bytearray(50)
    print(len(logo), len(logo))
def play(board):
    while True:
        waitForUpdate()
        board[0] = first.hold[0] = 1
begin()
intro()
play(bytearray(496))
"""


@pytest.mark.slow
def test_profile_knows_variables_and_functions_of_a_cartridge_away_from_its_source(
    gbsnake, game, write, kept_firmware, tmp_path_factory
):
    write('[tool.gbsnake]\nflat-classes = ["Ship"]\n', "pyproject.toml")
    write(IMPORTS + TURNS)
    away = tmp_path_factory.mktemp("away") / "cartridge"
    gbsnake("build", game, "--out", away)
    report = gbsnake("profile", away, "--frames", 4)[1]
    assert "board in play 512" in report
    assert "first.hold 224" in report
    assert "code.py play\n" in report
