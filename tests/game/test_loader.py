"""code.py, as built, in front of a whole and of a broken snake.mpy."""

import io
import shutil

import pytest

from driver import Game
from gbsnake.build.loader import FIRMWARE_NAMES
from host_shim import Screen
from support import CARTRIDGE, DATA, ROOT

MPY = CARTRIDGE["snake.mpy"]


@pytest.fixture
def drive(tmp_path):
    return shutil.copytree(ROOT / "cartridge", tmp_path / "drive")


def test_the_cartridge_shows_what_the_firmware_showed(gbsnake, tmp_path):
    png = tmp_path / "out.png"
    status = gbsnake("run", ROOT / "cartridge", "--replay", DATA / "tour.txt", "--png", png)
    assert status == (0, "", "")
    assert Screen.load(png) == Screen.load(DATA / "tour.png")


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"snake.mpy": None}, "Copy it again"),
        ({"snake.mpy": b""}, "Copy it again"),
        ({"snake.mpy": MPY[:4096]}, "Copy it again"),
        ({"snake.mpy": bytes(len(MPY))}, "Copy it again"),
        ({"snake/__init__.py": b""}, "Delete snake/"),
        ({"SNAKE.PY": b""}, "Delete snake/"),
    ],
    ids=["missing", "empty", "cut", "zeroed", "folder", "source"],
)
def test_screen_and_port_say_what_to_do(gamebuino, drive, files, advice):
    for name, data in files.items():
        (drive / name).parent.mkdir(exist_ok=True)
        (drive / name).unlink() if data is None else (drive / name).write_bytes(data)
    game = Game(gamebuino(drive), None)
    assert game.console.running
    for words in ("snake.mpy", advice):
        assert words in game.console.printed
        assert game.shows(words)


def test_every_cut_and_every_changed_byte_is_noticed(gamebuino, drive):
    (drive / "snake.mpy").write_bytes(b"")
    console = gamebuino(drive)
    console.advance()
    loader = console.module()

    def problem_with(data):
        loader.open = lambda *_: io.BytesIO(data)
        return getattr(loader, FIRMWARE_NAMES["problem"])("damaged", "hidden")

    assert not problem_with(MPY)
    for at in range(len(MPY)):
        assert problem_with(MPY[:at])
        assert problem_with(MPY[:at] + bytes([MPY[at] ^ 1 << at % 8]) + MPY[at + 1 :])
