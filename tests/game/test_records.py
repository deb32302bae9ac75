"""Records, the save file, and boot.py which looks after it."""

import itertools
import shutil
import struct

import pytest

from driver import Game
from host_shim import Console
from support import DATA, ROOT, edit

SAMPLE = (DATA / "version1.sav").read_bytes()  # written by the firmware: 3 in the default game


def save_of(game):
    return game.console.files["snake.sav"]


def score(game, points):
    game.start().eat("R" * points)
    game.advance(2, "0:MENU,1:B")
    return game


def best(game):
    return game["records.best"](game["menu.slot"]())


def test_a_record_survives_power_off_and_belongs_to_its_choice(switch_on):
    files = score(switch_on().choose(mode=1, speed=3, large=True), 2).console.files
    game = switch_on(files)
    assert game.shows("BEST     0")
    assert game.choose(mode=1, speed=3, large=True).shows("BEST     2")


def test_the_format_is_as_documented(game):
    for mode, speed, size in itertools.product(range(5), range(6), range(2)):
        game["menu.chosen"][:] = bytes([mode, speed, size])
        game["rules.score"] = 1000 + mode * 100 + speed * 10 + size
        game["game.count_score"]()
    words = struct.unpack_from("<64H", save_of(game))
    assert (len(save_of(game)), save_of(game)[:4]) == (1024, b"SN\1\0")
    assert words[2:62] == tuple(
        1000 + m * 100 + s * 10 + z for m in range(5) for s in range(6) for z in range(2)
    )
    assert words[63] == sum(words[:63]) % 65521 + 1


def test_a_version_1_file_opens_and_is_backed_up_at_power_on(switch_on):
    game = switch_on({"snake.sav": SAMPLE})
    assert (best(game), save_of(game)) == (3, SAMPLE[:512] * 2)


def test_only_a_new_record_writes_and_only_in_the_first_copy(switch_on):
    game = switch_on({"snake.sav": SAMPLE})
    before = save_of(game)
    assert save_of(score(game, 3)) is before
    after = save_of(score(game, 4))
    assert (after[128:], best(game)) == (before[128:], 4)


@pytest.mark.parametrize("rest", ["old", "erased", "zeroed", "missing"])
def test_a_save_cut_at_any_byte_costs_at_most_the_records_since_power_on(edition, rest):
    def power_on(data):
        return Game(Console(edition[0], {"snake.sav": data}), edition[1])

    old = save_of(power_on(SAMPLE))
    new = save_of(score(power_on(old), 5))
    filler = {"old": old, "erased": b"\xff" * 512, "zeroed": bytes(512)}.get(rest)
    for cut in (*range(130), 511):
        # With the rest missing, it is boot.py's own second copy that was being written.
        torn = new[:cut] + filler[cut:512] + old[512:] if filler else new[:512] + new[:cut]
        game = power_on(torn)
        assert best(game) == (5 if torn[:128] == new[:128] else 3)
        assert save_of(game)[:512] == save_of(game)[512:]
        game.console.close()


@pytest.mark.parametrize("data", [b"", b"SN", SAMPLE[:100], b"\xff" * 1024, bytes(range(256)) * 4])
def test_a_file_beyond_repair_is_started_afresh(switch_on, data):
    game = switch_on({"snake.sav": data})
    assert best(game) == 0
    assert best(switch_on(score(game, 1).console.files)) == 1


@pytest.mark.parametrize("at", [2, 514])
def test_a_newer_file_is_left_untouched_by_boot(switch_on, at):
    newer = SAMPLE[:at] + b"\2" + SAMPLE[at + 1 :]
    assert save_of(switch_on({"snake.sav": newer})) == newer


def test_a_newer_file_is_left_untouched_by_the_game(switch_on):
    newer = (b"SN\2\0" + bytes(508)) * 2
    game = score(switch_on({"snake.sav": newer}), 4)
    assert (best(game), save_of(game)) == (4, newer)


@pytest.fixture
def without_boot(tmp_path):
    shutil.copytree(ROOT / "snake", tmp_path / "snake")
    shutil.copy(ROOT / "code.py", tmp_path)
    return tmp_path


@pytest.mark.parametrize("data", [None, SAMPLE, SAMPLE[:60], SAMPLE[::-1]])
def test_on_a_read_only_drive_records_last_until_power_off(gamebuino, without_boot, data):
    files = {"snake.sav": data} if data else {}
    game = score(Game(gamebuino(without_boot, files), None), 4)
    assert (best(game), game.console.files) == (4, files)


def test_boot_copes_with_the_older_firmware(gamebuino, without_boot):
    boot = without_boot / "boot.py"
    shutil.copy(ROOT / "boot.py", boot)
    # Firmware 0.0.2 starts writable, and refuses the keyword.
    edit(boot, "import storage", "import storage\nstorage.remount('/', False)")
    edit(boot, "disable_concurrent_write_protection", "unknown")
    assert len(save_of(Game(gamebuino(without_boot), None))) == 1024
