"""The [tool.gbsnake] table."""

import shutil

import pytest

from gbsnake.payload.prepare import payload_for
from gbsnake.payload.selection import select_files
from gbsnake.project.settings import SaveFile, Settings
from gbsnake.project.target import resolve
from host_shim import ProgramError
from support import CARTRIDGE, DATA, edit, files_in

needs_compiler = pytest.mark.usefixtures("fresh_build")
SAVE = '[tool.gbsnake.save]\nfile = "Best.sav"\n'


@pytest.fixture
def game(write):
    def with_table(table, code="x = 1"):
        write("[tool.gbsnake]\n" + table, "pyproject.toml")
        return write(code).parent

    return with_table


@pytest.mark.slow
@needs_compiler
def test_a_copy_of_snake_anywhere_builds_the_same(gbsnake, clone, tmp_path, monkeypatch):
    shutil.rmtree(clone / "cartridge")
    monkeypatch.chdir(tmp_path)
    status, printed, _ = gbsnake("build", clone)
    assert status == 0
    assert "with the save file" in printed
    assert files_in(clone / "cartridge") == CARTRIDGE


def test_inside_a_copy_of_snake_that_copy_is_the_default(clone, monkeypatch):
    monkeypatch.chdir(clone / "snake")
    assert resolve(None).program.folder == clone


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not = [toml",
        b"\xff\xfe",
        '[project]\nname = "gbsnake-pong"\n[tool.mypy]\nfiles = ["."]',
        '[tool.snakefmt]\nfiles = ["."]\n[tool.snake]\nspeed = 2',
        '[tool.uv.sources]\ngbsnake = { path = ".." }\n[dependency-groups]\ngbsnake = []',
    ],
)
def test_a_game_without_the_table_has_the_defaults(write, text):
    write(text, "pyproject.toml")
    assert resolve(write("x = 1").parent).settings == Settings()


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("stak = 3072", "no setting called stak. Did you mean stack?"),
        ("leave_out = []", "Did you mean leave-out?"),
        ("colour = 1", "no setting called colour. It has: name, files"),
        ("stack = 1024", "stack = 1024, and it must be a whole number from 2304 to 3840, or"),
        ("stack = 4000", "stack = 4000"),
        ('stack = "3072"', "stack = '3072'"),
        ("name = 7", "name = 7, and it must be a text in quotes"),
        ('files = "maps"', "must be a list in [ ]"),
        ('files = ["maps"]', "files has 'maps', and there is none such"),
        ("cartridge = 1", "must be true or false"),
        ('save = "best.sav"', "must be a table of its own"),
        ("[tool.gbsnake.save]\nsize = 2", "needs the name of the file"),
        ('[tool.gbsnake.save]\nfile = "../best.sav"', "with no folder"),
        ('[tool.gbsnake.save]\nfile = "code.py"', "is not a program"),
        (SAVE + "size = true", "[tool.gbsnake.save] has size = True"),
        (SAVE + 'button = "START"', "must be one of DOWN"),
        ("name = \u201cPong\u201d", "with straight quotes"),
        ('files = ["**.txt"]', 'To look in every folder, write it like "**/*.txt"'),
        ('files = ["a\\u0000*"]', "there is none such"),
        (f'files = ["{"x" * 300}/*"]', "there is none such"),
    ],
)
def test_a_mistake_is_named(gbsnake, game, table, words):
    status, _, errors = gbsnake("check", game(table))
    assert status == 1
    assert "pyproject.toml" in errors
    assert words in errors


@pytest.mark.parametrize(
    "name",
    ["code.txt", "Settings.TXT", "boot_out.txt", "BEST.PY",
     "x.MPY", "deploy.tmp", "._best", ".Trashes", "lib"],
)  # fmt: skip
def test_a_save_may_not_have_a_name_that_the_console_uses(gbsnake, game, name):
    status, _, errors = gbsnake("check", game(f'[tool.gbsnake.save]\nfile = "{name}"'))
    assert status == 1
    assert "that the console has no use for" in errors


@pytest.mark.parametrize("name", ["main.txt", "boot.txt"])
def test_a_save_keeps_a_name_that_the_console_would_try_only_after_the_games(gbsnake, game, name):
    assert gbsnake("check", game(f'[tool.gbsnake.save]\nfile = "{name}"'))[0] == 0


@pytest.mark.parametrize(
    ("text", "right"),
    [
        *((f"[{heading}]\nstack = 3072", "[tool.gbsnake]") for heading in (
            "tool.GBSnake", "tool.gb-snake", "tool.gb_snake", "tool.gbsanke", "tool.snake",
            "tool.gamebuino", "Tool.gbsnake", "tools.gbsnake", "gbsnake", '"tool.gbsnake"',
            "tool-gbsnake", "tool.gb.snake",
        )),
        ("stack = 3072", "[tool.gbsnake]"),
        ('[tool.gbsnake]\n[tool.GBSNAKE.save]\nfile = "a.sav"', "[tool.gbsnake]"),
        ('[tool.gbsnake-save]\nfile = "a.sav"', "[tool.gbsnake.save]"),
        ('[tool.gbsnake]\n[save]\nfile = "a.sav"', "[tool.gbsnake.save]"),
        ("[tool.sprites]\nhero = {}", "[tool.gbsnake.sprites]"),
    ],
)  # fmt: skip
def test_settings_under_a_wrong_heading_are_never_dropped(gbsnake, write, text, right):
    write(text, "pyproject.toml")
    status, _, errors = gbsnake("check", write("x = 1").parent)
    assert status == 1
    assert right in errors


@pytest.mark.parametrize("name", ["pyproject.toml.txt", "PyProject.toml.toml"])
def test_nor_are_those_in_a_misnamed_file(gbsnake, write, name):
    write(SAVE, name)
    assert "Rename it to pyproject.toml" in gbsnake("check", write("x = 1").parent)[2]


def test_a_mistake_is_named_in_a_test_too(gamebuino, game):
    with pytest.raises(ProgramError, match="no setting called stak"):
        gamebuino(game("stak = 1"))


def test_notepads_utf_8_reads_the_same_and_other_encodings_are_named(gbsnake, write):
    text, folder = '[tool.gbsnake]\r\nname = "Épée"\r\n', write("x = 1").parent
    write(text.encode("utf-8-sig"), "pyproject.toml")
    assert resolve(folder).title == "Épée"
    for encoding in ("utf-16", "cp1252"):
        write(text.encode(encoding), "pyproject.toml")
        assert "Save it again, as UTF-8" in gbsnake("check", folder)[2]


@needs_compiler
@pytest.mark.parametrize(
    ("name", "mpy"),
    [
        ("Space Race 2", "space_race_2.mpy"),
        ("Épée", "epee.mpy"),
        ("2048", "game.mpy"),
        ("Time", "time2.mpy"),
        ("Code", "code2.mpy"),
        ("Pass", "pass2.mpy"),
    ],
)
def test_the_build_is_called_after_the_game(game, name, mpy):
    assert set(payload_for(resolve(game(f'name = "{name}"')), True).files) == {"code.py", mpy}


@needs_compiler
def test_a_new_name_leaves_no_old_build_in_the_cartridge(gbsnake, game):
    gbsnake("build", game(""))
    gbsnake("build", folder := game('name = "Pong"'))
    assert set(files_in(folder / "cartridge")) == {"code.py", "pong.mpy"}


@pytest.mark.parametrize(
    ("table", "others"),
    [
        ("", {"maps/1.txt", "maps/2.bak", "notes.txt", "Best.sav"}),
        ('files = ["maps/"]', {"maps/1.txt", "maps/2.bak"}),
        ('files = ["maps/*.txt", "./notes.txt"]', {"maps/1.txt", "notes.txt"}),
        ('files = ["**.txt"]', {"notes.txt"}),
        ('files = ["**/**.txt"]', {"maps/1.txt", "notes.txt"}),
        ('files = ["MAPS"]', {"maps/1.txt", "maps/2.bak"}),
        ('files = ["*.sav"]\n' + SAVE, set()),
        ('files = ["best.SAV"]\n' + SAVE, {"Best.sav"}),
        ('leave-out = ["*.BAK", "notes.txt"]\n' + SAVE, {"maps/1.txt"}),
        ("leave-out = ['.\\maps\\']", {"notes.txt", "Best.sav"}),
    ],
)
def test_which_files_go(game, write, table, others):
    for name in ("rules.py", "boot.py", "maps/1.txt", "maps/2.bak", "notes.txt", "Best.sav"):
        write("", name)
    files = select_files(resolve(game(table, "import rules")))
    assert set(files) == {"code.py", "boot.py", "rules.py", *others}


@needs_compiler
def test_a_cartridge_knows_its_save_file_wherever_it_is(gbsnake, game, tmp_path):
    folder = game(SAVE + 'size = 6\nbutton = "B"\nmenu-bytes = [4, 5]')
    assert gbsnake("build", folder, "--out", tmp_path / "copy")[0] == 0
    assert resolve(tmp_path / "copy").settings.save == SaveFile("Best.sav", 6, "B", (4, 5))


def test_a_cartridge_that_names_no_save_still_spares_snakes(clone, deploy, drive):
    edit(clone / "cartridge/code.py", "#save=", "#")
    (clone / "cartridge/snake.sav").write_bytes(b"old")
    (drive / "snake.sav").write_bytes(records := (DATA / "version3.sav").read_bytes())
    assert deploy(clone / "cartridge")[0] == 0
    assert (drive / "snake.sav").read_bytes() == records


@needs_compiler
def test_a_smaller_stack_makes_a_game_go_built(game):
    assert "game.mpy" in payload_for(resolve(game("stack = 3072"))).files
    assert "game.mpy" not in payload_for(resolve(game("stack = 4096"))).files


@needs_compiler
def test_source_that_leaves_no_room_for_the_save_file_goes_built(gbsnake, game):
    status, printed, _ = gbsnake("check", game(SAVE, "#" * 13_400))
    assert status == 0
    assert "The source is too large for the drive" in printed


def test_the_room_for_more_source_counts_the_save_file(gbsnake, game):
    assert "hardly any more lines" in gbsnake("check", game(SAVE, "#" * 13_310))[1]
