"""`gbsnake build`, and the choice between source and a build."""

from contextlib import nullcontext

import pytest

from gbsnake.builder import compiler
from gbsnake.builder.strip import short_names, strip
from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from host_shim import ProgramError
from host_shim.firmware.board import Board
from host_shim.firmware.image import read_image
from support import CARTRIDGE, FOR_EVER, IMPORTS, ROOT, edit, files_in

needs_compiler = pytest.mark.usefixtures("fresh_build")


def lines_of_code(count, name="f"):
    return f"def {name}(x, y):\n" + "    x = y + 1 * x\n" * count + "    return x\n"


def test_the_committed_cartridge_is_what_the_source_builds(fresh_build):
    assert fresh_build == CARTRIDGE, "cartridge/ is stale: run `make build`"


def test_the_committed_cartridge_is_from_this_source_even_without_a_compiler(no_compiler):
    assert payload_for(resolve(ROOT)).files == CARTRIDGE


@needs_compiler
def test_the_folder_and_the_line_ends_do_not_change_the_result(gbsnake, clone, tmp_path):
    for path in clone.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert gbsnake("build", "--out", tmp_path / "new folder")[0] == 0
    assert files_in(tmp_path / "new folder") == CARTRIDGE


@needs_compiler
@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (f"print(b'{'x' * 3000}')", "bytes of drive, and may have 13,824: snake.mpy ("),
        ("import json", "rules.py:2: the console has no module json"),
        ("score += ", "rules.py:2: "),
    ],
    ids=["too large", "a missing module", "a syntax error"],
)
@pytest.mark.parametrize("command", ["build", "check"])
def test_snakes_source_is_judged_and_nothing_is_written(gbsnake, clone, command, line, problem):
    edit(clone / "snake/world/rules.py", '"""\n\nfrom', f'"""\n{line}\nfrom')
    status, printed, _ = gbsnake(command)
    assert status == 1
    assert problem in printed
    assert files_in(clone / "cartridge") == CARTRIDGE


@needs_compiler
def test_it_will_not_overwrite_source(gbsnake, clone):
    before = files_in(clone)
    status, _, errors = gbsnake("build", "--out", clone)
    assert status == 1
    assert "would be lost" in errors
    assert files_in(clone) == before


@needs_compiler
def test_any_game_builds_into_a_folder_that_runs_and_deploys(gbsnake, write, deploy, drive):
    write("import setup  # at power-on", "boot.py")
    write("x = 1", "setup.py")
    write("x = 2", "unused.py")
    write("three", "game/level.txt")
    write(lines_of_code(400), "lib/big.py")
    game = write(IMPORTS + "import big\nprint(big.f(0, 1), open('game/level.txt').read())").parent
    for _ in range(2):  # the second must not take the first one's files for data
        assert gbsnake("build", game)[0] == 0
    built = files_in(game / "cartridge")
    assert set(built) == {"code.py", "boot.py", "setup.py", "game2.mpy", "game/level.txt"}
    assert gbsnake("run", game / "cartridge")[1] == "400 three\n"
    assert deploy(game / "cartridge")[0] == 0
    assert built.items() <= files_in(drive).items()
    assert "is built already" in gbsnake("build", game / "cartridge")[2]


def program_of(before=(), after=(), own=""):
    """With these modules, imported before and after begin()."""
    modules = {f"m{n}": text for n, text in enumerate([*before, *after])}
    imports = [f"import {name}\n" for name in modules]
    imports.insert(len(before), "begin()\n")
    modules["code"] = IMPORTS + "".join(imports) + own + FOR_EVER
    return {f"{name}.py": text.encode() for name, text in modules.items()}


def classes(count):
    body = " def __init__(self):\n  self.x = 1\n def draw(self):\n  print(self.x)\n"
    return "".join(f"class Enemy{n}:\n{body}" for n in range(count))


def tables(count):
    return "".join(f"T{n} = [(1, 2, {n}), (3, 4, 5), (6, 7, 8), [9]]\n" for n in range(count))


def texts(count):
    return "".join(f"def tell{n}():\n print('Press A to start level {n}')\n" for n in range(count))


# On either side of each limit in payload/weight.py, with what is too much for the console.
SOURCES = {
    "one file": (program_of(own=lines_of_code(190)), None),
    "one file, too long": (program_of(own=lines_of_code(380)), "code.py"),
    "after begin": (program_of(after=[lines_of_code(80)]), None),
    "after begin, too long": (program_of(after=[lines_of_code(160)]), "m0.py"),
    "two files": (program_of(before=[lines_of_code(100)] * 2), None),
    "three late": (program_of(after=[classes(9)] * 3), "m1.py, with what comes before it,"),
    "too much in all": (program_of(before=[tables(22)] * 3), "All of the source together"),
    "classes": (program_of(own=classes(8)), None),
    "classes, too many": (program_of(own=classes(18)), "code.py"),
    "texts": (program_of(own=texts(20)), None),
    "texts, too many": (program_of(own=texts(45)), "code.py"),
}  # fmt: skip
every_source = pytest.mark.parametrize(("files", "too_much"), SOURCES.values(), ids=SOURCES)


@needs_compiler
@every_source
def test_source_goes_while_the_console_can_compile_it(deploy, drive, write, files, too_much):
    paths = {name: write(data, name) for name, data in files.items()}
    status, printed, _ = deploy(paths["code.py"])
    assert status == 0
    assert (drive / "game.mpy").exists() == bool(too_much)
    assert f"{too_much} is too much" in printed if too_much else "goes built" not in printed


@every_source
def test_the_firmware_agrees_on_what_it_can_compile(firmware, files, too_much):
    board = Board(read_image(firmware), files, {}, len)
    with pytest.raises(ProgramError, match="MemoryError") if too_much else nullcontext():
        board.run_frame()


@pytest.mark.parametrize(("count", "status"), [(260, 0), (400, 1)])
def test_source_that_cannot_be_built_goes_as_it_is_if_it_has_a_chance(
    deploy, drive, write, no_compiler, count, status
):
    result = deploy(write(lines_of_code(count)))
    assert result[0] == status
    assert (drive / "code.py").exists() == (not status)
    assert "gbsnake compiler" in result[1] + result[2]


@needs_compiler
def test_a_forced_build_takes_the_place_of_the_source(deploy, drive, write):
    write("N = 1", "art.py")
    game = write("import art\nprint(art.N)")
    assert deploy(game)[0] == 0
    assert (drive / "art.py").exists()
    assert deploy(game, "--build")[0] == 0
    assert [(drive / name).exists() for name in ("art.py", "game.mpy")] == [False, True]
    assert deploy(game)[0] == 0
    assert not (drive / "game.mpy").exists()


def test_without_a_compiler_it_names_one_command(gbsnake, clone, no_compiler):
    assert gbsnake("run", "--frames", 5)[0] == gbsnake("check")[0] == 0
    edit(clone / "snake/game.py", "IDLE_FRAMES = 250", "IDLE_FRAMES = 300")
    status, _, errors = gbsnake("build")
    assert status == 1
    assert "Run `gbsnake compiler`" in errors


@pytest.mark.slow
def test_a_new_comment_needs_no_compiler(gbsnake, clone, no_compiler):
    edit(clone / "snake/game.py", "\nIDLE_FRAMES", "\n# Be kind.\n\nIDLE_FRAMES")
    assert gbsnake("check")[0] == 0


def test_where_pip_installed_no_compiler_that_is_said(gbsnake, write, monkeypatch):
    monkeypatch.delenv("MPY_CROSS", raising=False)
    monkeypatch.setattr(compiler, "find_spec", lambda _: None)
    assert "pip has installed no compiler" in gbsnake("build", write("x = 1"))[2]


@needs_compiler
@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ("for n in 1, 2: print(open('level%d.py' % n).read())", {"level1.py", "level2.py"}),
        (
            "import level1\nfor n in 1, 2: open('level' + str(n) + '.py')",
            {"level1.py", "level2.py"},
        ),
        ("import os\nprint(os.listdir())", {"level1.py", "level2.py"}),
        ("from os import listdir as names\nprint(names())", {"level1.py", "level2.py"}),
        ("read = [open]\nread[0]('level%d.py' % len(read))", {"level1.py", "level2.py"}),
        ("open('level2.py')", {"level2.py"}),
        ("import level1\nFILE = 'best.sav'\nopen(FILE)", set()),
    ],
)
def test_source_that_may_be_opened_as_data_is_kept(write, code, kept):
    write("A = 1", "level1.py")
    write("A = 2", "level2.py")
    files = payload_for(resolve(write(code).parent), force_build=True).files
    assert set(files) == {"code.py", "game.mpy", *kept}


@needs_compiler
@pytest.mark.parametrize("force_build", [False, True])
@pytest.mark.parametrize("name", ["settings.py", "settings.txt"])
def test_what_runs_at_power_on_keeps_its_name(write, name, force_build):
    write("SPEED = 2", name)
    write("print('boot')", "boot.py")
    files = payload_for(resolve(write("x = 1").parent), force_build).files
    assert files[name] == b"SPEED = 2"
    assert b"print('boot')" in files["boot.py"]


@pytest.mark.parametrize(
    "script",
    [
        "def twice(value, by=2):\n    return value * by\nprint(twice(3, by=4), 1 .real, -1 - -2)",
        "import os.path\nfrom math import pi as a\nc = [b for b in 'x y']\nprint(c, a, os.sep)",
        "class Box:\n    size = 3\nprint(Box.size)",
        "size = 3\nprint(eval('size'))",
        "size = len('ab')\nlen = 5\ndef show():\n    global size\n    print(size, len)\nshow()",
    ],
)
def test_a_minified_boot_py_does_the_same(script, capsys):
    exec(script, {})
    expected = capsys.readouterr().out
    exec(strip(script, short_names(script)), {})
    assert capsys.readouterr().out == expected


@pytest.mark.slow
@needs_compiler
def test_source_that_runs_out_of_heap_only_in_play_goes_built(write, kept_firmware):
    """It starts, with too little to spare for what it makes in its tenth frame."""
    play = "for frame in range(10):\n    waitForUpdate()\nlate = bytearray(1500)\n"
    code = IMPORTS + "begin()\nimport gc\ngc.collect()\n"
    code += "early = [bytearray(200) for _ in range((gc.mem_free() - 1000) // 230)]\n"
    payload = payload_for(resolve(write(code + play + FOR_EVER)))
    assert payload.note.startswith("The console runs out of memory on the source")


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(("table", "status"), [("", 1), ("stack = 2560", 0)])
def test_a_build_that_runs_out_of_heap_is_offered_the_smaller_stack(
    gbsnake, write, kept_firmware, table, status
):
    write("[tool.gbsnake]\n" + table, "pyproject.toml")
    code = "begin()\nrows = [bytearray(400) for _ in range(26)]\n"
    result = gbsnake("build", write(IMPORTS + code + "print(len(rows))").parent)
    assert result[0] == status
    assert ("write stack = 2304" in result[2]) == bool(status)


@needs_compiler
def test_an_error_in_a_built_folder_shows_none_of_the_loaders_lines(gbsnake, write, no_rehearsal):
    write("def fail():\n    raise ValueError", "rules.py")
    game = write("import rules\nprint(rules.fail(), rules.fail)").parent
    gbsnake("build", game)
    errors = gbsnake("run", game / "cartridge")[2]
    calls = [line.strip() for line in errors.splitlines()[1:-1]]
    assert calls == ['File "code.py", line 2, in <module>', 'File "rules.py", line 2, in fail']
