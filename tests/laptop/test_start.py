"""What a run starts from: a replay's save, seed and version, and --save."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gbsnake.laptop.replay import game_version
from gbsnake.payload.flash import make_bin
from gbsnake.project.target import resolve
from host_shim.presses import Presses
from host_shim.start import LARGEST_SEED, Start, can_be_carried
from support import FOR_EVER, IMPORTS

SAYS_ITS_SAVE = f"""{IMPORTS}begin()
try:
    print(open("my.sav").read())
except OSError:
    print("no save")
{FOR_EVER}"""
SAVE_TABLE = '[tool.gbsnake.save]\nfile = "my.sav"\n'
LEVEL_3 = "# save: my.sav, 1 byte:\n#   33\n2:END\n"
DRAW = "print(randrange(999), randint(1, 99), choice('abcdef'), getrandbits(9), random())\n"


@pytest.fixture(params=["simulator", pytest.param("firmware", marks=pytest.mark.slow)])
def run(request, gbsnake):
    flags = []
    if request.param == "firmware":
        request.getfixturevalue("kept_firmware")
        flags = ["--on-firmware"]
    return lambda *arguments: gbsnake("run", *arguments, "--frames", 2, *flags)


@pytest.fixture
def game(write):
    write(SAVE_TABLE, "pyproject.toml")
    return write(SAYS_ITS_SAVE).parent


def test_a_replay_starts_from_its_save(run, game, write):
    assert run(game, "--replay", write(LEVEL_3, "../replay.txt"))[1] == "3\n"


def test_a_given_save_goes_before_the_replays(run, game, write):
    replay, save = write(LEVEL_3, "../replay.txt"), write("7", "../level 7.bak")
    assert run(game, "--replay", replay, "--save", save)[1] == "7\n"


@pytest.mark.parametrize(("files", "said"), [("", "no save\n"), ('files = ["my.sav"]', "7\n")])
def test_a_save_in_the_folder_counts_only_if_it_is_listed(run, game, write, files, said):
    write(f"[tool.gbsnake]\n{files}\n{SAVE_TABLE}", "pyproject.toml")
    write("7", "my.sav")
    assert run(game)[1] == said


@pytest.mark.parametrize(("files", "fails"), [("", False), ('files = ["my.sav"]', True)])
def test_check_has_the_same_rule_where_it_has_no_firmware(gbsnake, game, write, files, fails):
    write(f"[tool.gbsnake]\n{files}\n{SAVE_TABLE}", "pyproject.toml")
    write("7", "my.sav")
    write(SAYS_ITS_SAVE.replace(".read()", ".read()[99]"))
    assert ("IndexError" in gbsnake("check", game)[2]) == fails


def test_the_fixture_has_the_same_rule_and_reads_a_recordings_save(gamebuino, game, write):
    write("7", "my.sav")
    fresh, recorded = gamebuino(game), gamebuino(game)
    fresh.advance(2)
    recorded.advance(2, LEVEL_3)
    assert (fresh.printed, recorded.printed) == ("no save\n", "3\n")


@pytest.mark.parametrize("table", ["", "stack = 3072"])
def test_random_starts_from_the_seed_and_begin_leaves_it_alone(run, write, table, fresh_build):
    def draws(start, replay):
        source = f"{IMPORTS}from random import *\n{start}{DRAW}begin()\n{DRAW}{FOR_EVER}"
        return run(write(source).parent, "--replay", write(replay, "../replay.txt"))[1]

    write(f"[tool.gbsnake]\n{table}", "pyproject.toml")
    first, second = draws("", "# seed: 77\n2:END").splitlines()
    assert first.startswith("170 42 c 160 0.33")
    assert second.startswith("181 53 a 58 0.77")
    assert draws("seed(77)\n", "# seed: 5\n2:END") == f"{first}\n{second}\n"


def test_a_game_for_the_sd_card_gets_the_save_too(gbsnake, write, firmware):
    game = write(
        make_bin(firmware.read_bytes(), {"code.py": SAYS_ITS_SAVE.encode()}, 1), "Game.bin"
    )
    assert gbsnake("run", game, "--replay", write(LEVEL_3, "replay.txt"))[1] == "3\n"


def test_another_version_is_said_in_one_line(gbsnake, game, write):
    replay = write(f"# game version: {game_version(resolve(game))}\n2:END", "replay.txt")
    write(b"\xef\xbb\xbf", "notes.txt")
    write(SAYS_ITS_SAVE.replace("\n", "\r\n"))
    assert gbsnake("run", game, "--replay", replay) == (0, "no save\n", "")
    write(SAYS_ITS_SAVE.replace("no save", "new game"))
    status, printed, errors = gbsnake("run", game, "--replay", replay)
    assert (status, printed, errors.count("\n")) == (0, "new game\n", 1)
    assert "another version" in errors


def test_a_level_that_is_opened_by_number_is_part_of_the_version(write):
    game = write("open('level%d.txt' % 1)").parent
    write("#", "level1.txt")
    before = game_version(resolve(game))
    write("##", "level1.txt")
    assert game_version(resolve(game)) != before


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("# save: my.sav, 2 bytes:\n#  33", "has 1 bytes, and not 2"),
        ("# save: my.sav, 1 byte:\n#  3333", "has 2 bytes, and not 1"),
        ("# save: rules.py, 1 byte:\n#  33", "cannot be the name"),
        ("# save: ../my.sav, 1 byte:\n#  33", "cannot be the name"),
        ("".join(f"# save: {n}, 0 bytes:\n" for n in range(600)), "600 saves"),
        ("# seed: -1", "from 0 to"),
        ("# seed: " + "9" * 5000, "from 0 to"),
    ],
    ids=["short", "long", "code", "outside", "many", "negative", "huge"],
)
def test_a_damaged_start_is_refused(gbsnake, game, write, lines, reason):
    status, _, errors = gbsnake("run", game, "--replay", write(f"{lines}\n2:END", "../replay.txt"))
    assert status == 1
    assert reason in errors


def carrying(*names):
    return f"{Start(dict.fromkeys(names, b'print(666)'))}2:END"


@pytest.mark.parametrize(
    "names",
    [
        "code.txt", "CODE.TXT", "settings.txt", "boot.txt", "main.txt", "code.py.txt", "extra.MPY",
        "lib/extra.py", "code.py/x", "rules/x", "Helper/x", "lib/helper/x", "pack", "pack/inner/x",
        "map.dat/x", "a a/b",
    ],
)  # fmt: skip
def test_a_replay_brings_nothing_that_runs_or_hides_the_games_code(run, game, write, names):
    for name in ("rules.py", "lib/helper.py", "pack/inner.py", "map.dat"):
        write("", name)
    status, printed, errors = run(game, "--replay", write(carrying(*names.split()), "../r.txt"))
    assert (status, printed) == (1, "")
    assert f"{names.split()[0]} cannot be the name of its save" in errors


@pytest.mark.slow
@pytest.mark.usefixtures("kept_firmware", "fresh_build")
def test_nor_a_folder_that_hides_its_build(gbsnake, game, write):
    write("[tool.gbsnake]\ncartridge = true", "pyproject.toml")
    replay = write(carrying("Game/x"), "../r.txt")
    assert "in place of the game" in gbsnake("run", game, "--replay", replay, "--on-firmware")[2]


def test_nor_does_one_that_is_given_to_a_console(gamebuino, game):
    with pytest.raises(ValueError, match=r"code\.txt cannot be"):
        gamebuino(game).advance(2, carrying("code.txt"))


@pytest.mark.parametrize("name", ["scores.txt", "saves/1.txt", "main.txt", "boot.txt"])
def test_a_replay_brings_whatever_data_the_game_keeps(run, write, name):
    write("", "boot.py")
    game = write(SAYS_ITS_SAVE.replace("my.sav", name)).parent
    assert run(game, "--replay", write(carrying(name), "../r.txt"))[:2] == (0, "print(666)\n")


def test_a_games_own_settings_txt_is_brought_only_where_it_cannot_run(gbsnake, write):
    game = write(SAYS_ITS_SAVE.replace("my.sav", "settings.txt")).parent
    replay = write(carrying("settings.txt"), "../r.txt")
    assert gbsnake("run", game, "--replay", replay)[:2] == (0, "print(666)\n")
    assert "cannot be the name" in gbsnake("run", game, "--replay", replay, "--on-firmware")[2]
    assert "cannot be the name" in gbsnake("profile", game, "--replay", replay)[2]


def test_a_wrong_save_is_refused(gbsnake, game, write):
    save = write("7", "../7.sav")
    assert "would be overwritten" in gbsnake("run", game, "--save", save, "--png", save)[2]
    assert "No such file" in gbsnake("run", game, "--save", game / "none.sav")[2]
    assert "larger than" in gbsnake("run", game, "--save", write(bytes(20_000), "../big.sav"))[2]
    write("", "pyproject.toml")
    assert "[tool.gbsnake.save]" in gbsnake("run", game, "--save", save)[2]
    assert save.read_text() == "7"


def test_other_comments_stay_comments():
    text = "# seed: the usual\n# save: the princess\n# game version: 2\n# cafe\n1:A  # seed: 3"
    assert Start.parse(text) == Start()


def test_case_spaces_and_line_ends_do_not_matter():
    text = " #SEED : 7 \r\n#Save:my.sav , 2 Bytes:\r\n\r\n# 0A ff\r\n"
    assert Start.parse(text) == Start({"my.sav": b"\n\xff"}, 7)


@given(
    st.dictionaries(
        st.text("aB1,#. /", min_size=1).map(str.strip).filter(can_be_carried),
        st.binary(max_size=99),
    ),
    st.none() | st.integers(0, LARGEST_SEED),
)
def test_a_start_is_read_back_whole_and_is_only_comments_to_the_presses(files, seed):
    start = Start(files, seed, "0123abcd")
    assert Start.parse(f"{start}1:A") == start
    assert Presses.parse(f"{start}1:A") == Presses.parse("1:A")
