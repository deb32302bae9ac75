"""`gbsnake build --web`, and what it writes. These need no browser."""

import json
import re
import shutil
import subprocess
import sys
import zlib

import pytest

from gbsnake.payload.selection import contents, select_files
from gbsnake.project.target import resolve
from gbsnake.web.page import contents_of
from gbsnake.web.runtime import CDN
from support import FOR_EVER, IMPORTS, ROOT, files_in

GAME = IMPORTS + "begin()\n" + FOR_EVER


def game_files(page):
    files = contents_of(page.read_bytes())
    return {name[5:]: data for name, data in files.items() if name.startswith("game/")}


def facts(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page.read_text("utf-8"))[1])


@pytest.mark.slow
def test_the_committed_page_is_what_the_source_builds(page_of):
    fresh = contents_of(page_of(ROOT).read_bytes())
    committed = contents_of((ROOT / "docs/index.html").read_bytes())
    stale = [
        name or "the page" for name in fresh | committed if fresh.get(name) != committed.get(name)
    ]
    assert not stale, "docs/index.html is stale: run `make build`"


@pytest.mark.slow
def test_snakes_page_is_small_holds_its_source_and_needs_no_compiler(
    gbsnake, tmp_path, monkeypatch
):
    monkeypatch.setenv("MPY_CROSS", "no-such-mpy-cross")
    status, said, _ = gbsnake("build", ROOT, "--web", page := tmp_path / "snake.html")
    assert status == 0
    assert "Anyone who has the page can read the game's files" in said
    assert page.stat().st_size < 250_000
    assert facts(page)["save"]["menuBytes"] == [124, 636]
    assert game_files(page) == contents(select_files(resolve(ROOT)))
    assert set(re.findall(r"https?://[^\s\"]*", page.read_text("utf-8"))) == {CDN}


def test_the_python_in_a_page_imports_with_only_the_standard_library(page_of, write, tmp_path):
    files = contents_of(page_of(write(GAME)).read_bytes())
    assert not [name for name in files if "/firmware/" in name]
    files["python/pyodide/ffi.py"] = b"run_sync = None"
    for name in filter(None, files):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(files[name])
    modules = [n[7:-3].replace("/", ".") for n in files if n.startswith("python/")]
    assert "host_shim.simulator.runner" in modules
    script = f"import sys; sys.path.insert(0, 'python'); import {', '.join(modules)}"
    subprocess.run([sys.executable, "-I", "-S", "-c", script], cwd=tmp_path, check=True)


def test_a_page_in_the_games_folder_is_renewed_and_is_no_part_of_the_game(gbsnake, write):
    folder = write(GAME).parent
    write("secret", "notes.md")
    assert gbsnake("build", folder, "--web", folder / "game.html")[0] == 0
    write(GAME + "# more\n")
    assert gbsnake("build", folder, "--web", folder / "game.html")[0] == 0
    assert game_files(folder / "game.html") == {"code.py": (GAME + "# more\n").encode()}
    assert set(files_in(folder)) == {"code.py", "notes.md", "game.html"}


def test_a_page_that_another_zlib_packed_is_left_as_it_is(page_of, write, monkeypatch):
    packer = zlib.compressobj
    with monkeypatch.context() as patch:
        patch.setattr(zlib, "compressobj", lambda _level, *others: packer(1, *others))
        other = page_of(write(GAME)).read_bytes()
    assert page_of(write(GAME), name="fresh.html").read_bytes() != other
    assert page_of(write(GAME)).read_bytes() == other


@pytest.mark.parametrize("length", [600, -30_000])
def test_a_page_that_was_cut_short_is_replaced(page_of, write, length):
    whole = (page := page_of(write(GAME))).read_bytes()
    page.write_bytes(whole[:length])
    assert page_of(write(GAME)).read_bytes() == whole


@pytest.mark.parametrize("text", ["<!doctype html><h1>My site about gbsnake</h1>", ""])
def test_a_file_that_it_did_not_make_is_never_overwritten(gbsnake, write, tmp_path, text):
    (page := tmp_path / "index.html").write_text(text)
    status, _, error = gbsnake("build", write(GAME), "--web", page, "--out", tmp_path / "out")
    assert status == 1
    assert "index.html was not made by gbsnake" in error
    assert page.read_text() == text
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--pyodide", "http://school/pyodide/"], "Add --web"),
        (["--name", "Snake 2"], "Add --sd"),
        (["--web", "a.html", "--name", ""], "Add --sd"),
        (["--web", "game"], "End its name with .html"),
        *(
            (["--web", "a.html", "--pyodide", url], "needs the web address of a folder")
            for url in ("", "school:8000/py", "http://", "py?v=1")
        ),
        *(
            (["--web", "a.html", "--pyodide", url], "is a path on this computer's disk")
            for url in ("file:///py", r"C:\py", "~/py", "/Users/ada/py/", "/home/ada/py", "/etc")
        ),
    ],
)
def test_a_mistake_in_the_options_is_told(gbsnake, write, monkeypatch, options, words):
    monkeypatch.chdir(folder := write(GAME).parent)
    status, _, error = gbsnake("build", ".", *options)
    assert status == 1
    assert words in error
    assert set(files_in(folder)) == {"code.py"}


@pytest.mark.parametrize(
    ("url", "folder"),
    [
        ("http://school:8000/py", "http://school:8000/py/"),
        (" HTTPS://school/py/pyodide.js ", "HTTPS://school/py/"),
        ("pyodide/", "pyodide/"),
        ("/shared/pyodide", "/shared/pyodide/"),
        ("pyodide.mjs", "./"),
    ],
)
def test_pyodide_may_come_from_elsewhere(page_of, write, url, folder):
    page = page_of(write(GAME), "--pyodide", url)
    assert facts(page)["pyodide"]["folder"] == folder
    assert CDN not in page.read_text("utf-8")


def test_a_mistake_in_the_source_is_told_and_no_page_is_written(gbsnake, write, tmp_path):
    status, said, _ = gbsnake("build", write("import json\n"), "--web", tmp_path / "a.html")
    assert status == 1
    assert "code.py:1: the console has no module json" in said
    assert not (tmp_path / "a.html").exists()


def test_a_game_that_fails_before_its_first_frame_gets_no_page(gbsnake, write, tmp_path):
    status, _, errors = gbsnake("build", write("print([][0])\n"), "--web", tmp_path / "a.html")
    assert status == 1
    assert re.search(r"(?s)IndexError.*fails before its first frame", errors)


def test_a_game_that_fails_soon_after_gets_a_warning(gbsnake, write, tmp_path):
    status, said, _ = gbsnake(
        "build", write(GAME + "    updateDisplay()\n    [][0]\n"), "--web", tmp_path / "a.html"
    )
    assert status == 0
    assert re.search(r"(?s)warning: the page will stop .*IndexError", said)


def test_a_game_without_a_name_is_called_after_its_folder_or_file_and_no_path(page_of, write):
    assert facts(page_of(write(GAME).parent))["name"] == "my game é"
    assert facts(page_of(write(GAME, "pong.py")))["name"] == "pong"


def test_a_lone_file_has_the_save_beside_it_unless_that_is_another_games(page_of, write):
    write('[tool.gbsnake.save]\nfile = "best.sav"\n', "pyproject.toml")
    assert facts(page_of(write(GAME, "pong.py")))["save"]["name"] == "best.sav"
    write(GAME)
    assert facts(page_of(write(GAME, "pong.py")))["save"] is None
    assert facts(page_of(write('FILE = "best.sav"\n' + GAME, "pong.py")))["save"]


@pytest.mark.slow
def test_with_out_it_writes_the_cartridge_too(page_of, fresh_build, tmp_path):
    game = shutil.copytree(ROOT / "examples/breakout", tmp_path / "breakout")
    assert "ball.py" in game_files(page_of(game, "--out", tmp_path / "out"))
    assert "breakout.mpy" in files_in(tmp_path / "out")
