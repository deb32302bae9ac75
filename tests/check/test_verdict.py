"""What the laptop must not call well: games that would fail on the console that is plugged in."""

import pytest

from gbsnake.trial.trial import try_out
from host_shim.firmware.release import is_0_0_2, with_heap_of_0_0_5
from support import FOR_EVER, IMPORTS, edit, files_in

GAME = IMPORTS + "begin()\n"
# Each link takes one block of 16 bytes. Firmware 0.0.2 has room for 684, and 0.0.5 for 673.
CHAIN = GAME + "a=None\nfor i in range({}): a=(a,1)\n" + FOR_EVER
FEATURES = "open snake/features.py and set a feature"


def give_0_0_2(drive):
    edit(drive / "boot_out.txt", "0.0.5", "0.0.1-dirty")


@pytest.fixture
def old_firmware(kept_firmware, firmware):
    if not is_0_0_2(firmware.read_bytes()):
        pytest.skip("needs firmware 0.0.2")
    return firmware.read_bytes()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("X = 1\n" + FOR_EVER, "code.py:2: firmware 0.0.2 crashes unless begin() is called"),
        (FOR_EVER + "    begin()", "code.py:4: begin() is inside a loop"),
        ("while True:\n    begin()\n    waitForUpdate()", "code.py:3: begin() is inside a loop"),
        ("update()\nbegin()\n" + FOR_EVER, "code.py:3: firmware 0.0.2 crashes, because"),
    ],
)
def test_deploy_refuses_a_missing_begin_only_for_0_0_2(deploy, drive, write, source, words):
    game = write(IMPORTS + source)
    assert deploy(game, "--dry-run")[0] == 0
    give_0_0_2(drive)
    before = files_in(drive)
    status, _, errors = deploy(game)
    assert status == 1
    assert words in errors
    assert files_in(drive) == before
    assert deploy(game, "--no-check")[0] == 0


def test_a_build_brings_its_own_begin(deploy, drive, write, fresh_build):
    give_0_0_2(drive)
    assert deploy(write(IMPORTS + FOR_EVER), "--build")[0] == 0


def test_begin_belongs_in_the_file_that_holds_the_loop(gbsnake, write):
    write('"""A game."""\n' + IMPORTS + FOR_EVER, "game.py")
    assert "game.py:3: warning: firmware 0.0.2" in gbsnake("check", write("import game"))[1]


def test_a_begin_for_each_round_plays_on_0_0_2(deploy, drive, write):
    give_0_0_2(drive)
    rounds = "while True:\n    begin()\n    for n in range(9):\n        waitForUpdate()"
    status, printed, _ = deploy(write(IMPORTS + rounds))
    assert status == 0
    assert "move begin() above the loop" in printed


@pytest.mark.slow
def test_the_smaller_heap_has_no_more_room_than_0_0_5(old_firmware):
    smaller = with_heap_of_0_0_5(old_firmware)
    assert not try_out(smaller, {"code.py": CHAIN.format(668).encode()}, 1).error
    assert try_out(smaller, {"code.py": CHAIN.format(674).encode()}, 1).is_out_of_heap


@pytest.mark.slow
def test_what_fits_only_0_0_2_is_a_warning_and_is_kept_from_0_0_5(
    deploy, drive, write, old_firmware, no_compiler
):
    game = write(CHAIN.format(679).replace("while True", "for i in range(3)"))
    status, printed, errors = deploy(game)
    assert status == 1
    assert "warning: it runs out of memory with the smaller heap of firmware 0.0.5" in printed
    assert "This console has firmware 0.0.5" in errors
    assert not (drive / "code.py").exists()
    give_0_0_2(drive)
    assert deploy(game)[0] == 0


@pytest.mark.parametrize("command", ["check", "build"])
@pytest.mark.parametrize("code", ["[][0]\n" + FOR_EVER, FOR_EVER + "    [][0]", "while 1: pass"])
def test_without_a_firmware_a_crash_before_any_press_fails(
    gbsnake, write, fresh_build, monkeypatch, command, code
):
    monkeypatch.setattr("host_shim.simulator.runner.MOST_BUSY_SECONDS", 0.2)
    status, _, errors = gbsnake(command, write(GAME + code))
    assert status == 1
    assert "fails on the console" in errors


@pytest.mark.parametrize(
    "code", ["import time\nwhile 1: time.sleep(9)", GAME + "updateDisplay()\nwhile 1: pass"]
)
def test_without_a_firmware_a_program_that_rests_still_builds(
    gbsnake, write, fresh_build, monkeypatch, code
):
    monkeypatch.setattr("host_shim.simulator.runner.MOST_BUSY_SECONDS", 0.2)
    status, printed, _ = gbsnake("build", write(code))
    assert status == 0
    assert "never waits for a frame" in printed


@pytest.mark.parametrize("has_firmware", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("code", ["display.print('a')", "while buttons.pressed(4): update()"])
def test_a_game_that_ends_without_a_frame_is_a_warning(deploy, write, request, has_firmware, code):
    if has_firmware:
        request.getfixturevalue("kept_firmware")
    printed = deploy(write(GAME + code), "--dry-run")[1]
    assert printed.count("the game never shows a frame") == 1


def test_snake_out_of_drive_leads_to_its_features(gbsnake, clone, fresh_build):
    with (clone / "snake/features.py").open("a") as file:
        file.write(f"print({'x' * 3000!r})\n")
    status, _, errors = gbsnake("build")
    assert status == 1
    assert FEATURES in errors


@pytest.mark.slow
def test_snake_out_of_heap_leads_to_its_features(gbsnake, clone, fresh_build, kept_firmware):
    with (clone / "snake/features.py").open("a") as file:
        file.write("bytearray(20000)\n")
    status, _, errors = gbsnake("build")
    assert status == 1
    assert "MemoryError" in errors
    assert FEATURES in errors


def test_notes_among_snakes_source_stay_on_the_laptop(deploy, drive, clone, fresh_build):
    (clone / "snake/notes.txt").write_text("notes\n")
    status, printed, _ = deploy()
    assert status == 0
    assert "snake/notes.txt stays on the laptop" in printed
    assert files_in(drive)["snake.mpy"] == fresh_build["snake.mpy"]
    assert not (drive / "snake").exists()


@pytest.mark.parametrize(
    ("opening", "boot"),
    [
        ("open('game/map1.txt')", ""),
        ("open('/Game/./MAP1.txt')", ""),
        ("open('game/' + 'map1.txt')", ""),
        ("for n in range(1, 2): open('game/map%d.txt' % n)", ""),
        ("", "open('game/map1.txt')"),
    ],
)
def test_a_package_keeps_the_data_that_is_opened_and_the_name_is_explained(
    gbsnake, write, fresh_build, opening, boot
):
    for name, text in {"game/rules.py": opening, "game/map1.txt": "#", "boot.py": boot}.items():
        write(text, name)
    game = write("import game.rules").parent
    printed = gbsnake("build", game)[1]
    assert (game / "cartridge/game/map1.txt").exists()
    assert "which would hide game.mpy. So the build is called game2.mpy" in printed
