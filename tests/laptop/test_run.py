import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from host_shim import Screen
from snake import palette
from support import FOR_EVER, IMPORTS, files_in


def test_snake_runs_in_silence_on_a_fresh_drive(gbsnake, tmp_path, data_folder):
    png = tmp_path / "out.png"
    result = gbsnake("run", "--frames", 31, "--press", "10:A,30:LEFT", "--png", png, "--scale", 3)
    assert result == (0, "", "")
    assert files_in(data_folder) == {}
    with Image.open(png) as picture:
        assert picture.size == (240, 192)
    assert Screen.load(png)[2 + 18 * 2, 32] == palette.HEAD


def test_a_crash_exits_1_and_keeps_what_came_before(gbsnake, write, tmp_path):
    program = write(IMPORTS + "print('hi')\ndisplay.fill(9)\nupdateDisplay()\n1 // 0")
    status, printed, errors = gbsnake("run", program, "--png", tmp_path / "out.png")
    assert status == 1
    assert printed == "hi\n"
    assert Screen.load(tmp_path / "out.png")[0, 0] == 9
    assert 'File "code.py", line 5' in errors
    assert "host_shim" not in errors


def test_a_reader_that_stops_early_is_no_error_to_report(write):
    program = write(IMPORTS + FOR_EVER + "    print('x' * 999)")
    command = [sys.executable, "-m", "gbsnake", "run", program, "--frames", "9999"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_replay_runs_to_its_end(gbsnake, write, encoding):
    program = write(IMPORTS + FOR_EVER + "    print(buttons.timeHeld(buttons.UP), end='')")
    replay = write("# é\r\n1-2: up\r\n5:END\r\n".encode(encoding), "replay.txt")
    assert gbsnake("run", program, "--replay", replay) == (0, "01200", "")


def test_a_gif_has_each_picture_for_as_long_as_it_was_shown(gbsnake, write, tmp_path):
    program = write(
        IMPORTS + "for n in range(9):\n waitForUpdate()\n display.drawPixel(n // 2, 0, 9 + n // 2)"
    )
    gif, png = tmp_path / "out.gif", tmp_path / "out.png"
    gbsnake("run", program, "--frames", 7, "--gif", gif, "--png", png)
    with Image.open(gif) as animation, Image.open(png) as last:
        assert [f.info["duration"] for f in ImageSequence.Iterator(animation)] == [80, 80, 80, 40]
        assert animation.convert("RGB").tobytes() == last.tobytes()


def test_a_long_gif_shows_progress_on_standard_error(gbsnake, write, tmp_path):
    program = write(IMPORTS + FOR_EVER)
    _, printed, errors = gbsnake("run", program, "--frames", 1200, "--gif", tmp_path / "a.gif")
    assert printed == ""
    assert "1,000 of 1,200 frames" in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing.py"], "nothing.py does not exist"),
        (["game.py"], "There is a game.py.txt"),
        (["."], "has no code.py"),
        (["--press", "3:START"], "there is no button 'START'"),
        (["--replay", "game.py.txt"], "game.py.txt: 'x': write FRAME:BUTTON"),
        (["--replay", "nothing.txt"], "nothing.txt: No such file"),
        (["--replay", os.devnull], "holds no presses"),
        (["--frames", "ten"], "'ten' is not a number"),
        (["--scale", "0"], "'0' is not a number from 1"),
        (["--png", "nowhere/out.png"], "the folder nowhere is missing"),
        (["--png", "game.py"], "would be overwritten"),
        (["--png", "GAME.PY"], "would be overwritten"),
        (["--png", "x" * 300], "xxx"),
        (["--replay", "game.py.txt", "--gif", "game.py.txt"], "is the replay"),
        (["game.py.txt", "--png", "game.py.txt"], "is part of the program"),
        (["--png", "out", "--gif", "./out"], "already being written"),
    ],
)
def test_bad_input_is_named(gbsnake, write, monkeypatch, arguments, message):
    monkeypatch.chdir(write("x = 1", "game.py.txt").parent)
    status, printed, errors = gbsnake("run", *arguments)
    assert status > 0
    assert printed == ""
    assert message in errors
    assert files_in(Path()) == {"game.py.txt": b"x = 1"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a disk that is always full")
@pytest.mark.parametrize("option", ["--png", "--gif"])
def test_a_full_disk_names_the_file(gbsnake, tmp_path, option):
    (tmp_path / "out").symlink_to("/dev/full")
    assert f"{tmp_path / 'out'}: No space left" in gbsnake("run", option, tmp_path / "out")[2]


def test_a_full_heap_leads_to_the_games_features(gbsnake, write):
    write("MUSIC = True", "features.py")
    assert "open features.py" in gbsnake("run", write("import features\nbytearray(99999)"))[2]
    assert "open features.py" not in gbsnake("run", write("import features\n1 // 0"))[2]


@pytest.mark.usefixtures("kept_firmware")
def test_so_does_a_full_drive(gbsnake, write):
    write("MUSIC = True", "features.py")
    write(bytes(20_000), "song.dat")
    game = write("import features\nopen('song.dat')")
    assert "open features.py" in gbsnake("run", game, "--on-firmware")[2]


def test_version(gbsnake):
    assert gbsnake("--version")[:2] == (0, f"gbsnake {version('gbsnake')}\n")
