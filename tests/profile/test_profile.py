"""`gbsnake profile`, and what `build` says of the heap, on programs whose costs are known."""

import re
import shutil
from dataclasses import replace

import pytest

from gbsnake.payload.prepare import payload_for
from gbsnake.profile.growth import heap_news
from gbsnake.project.target import resolve
from gbsnake.trial.trial import try_out
from host_shim.firmware.image import has_emulator
from support import FOR_EVER, IMPORTS, ROOT, edit

pytestmark = pytest.mark.slow

ALWAYS_BUILT = "[tool.gbsnake]\ncartridge = true\n"
WORK = """\
table = bytearray(1600)


def light():
    for n in range(30):
        table[n] = 1


class Ship:
    def __init__(self):
        self.cargo = bytearray(800)

    def heavy(self):
        n = 0
        while n < 180:
            n += 1
            table[n] = 1


def middling():
    assert table
    table[0] = table[1] + table[2] + table[3] + table[4] + table[5] + table[6] + table[7]
    table[1] = table[0] - table[2] + table[3] - table[4] + table[5] - table[6] & 1
    for n in range(90):
        table[n] = 1
"""
CALLS = {
    "work.py light": "work.light()",
    "work.py Ship.heavy": "ship.heavy()",
    "work.py middling": "work.middling()",
}
START = IMPORTS + "begin()\nimport work\nship = work.Ship()\n" + FOR_EVER


@pytest.fixture
def game(write, kept_firmware, fresh_build):
    write(WORK, "work.py")
    return write(START + "".join(f"    {call}\n" for call in CALLS.values())).parent


@pytest.fixture(params=["as source", "built"])
def either(request, game, write):
    if request.param == "built":
        write(ALWAYS_BUILT, "pyproject.toml")
    return request.param


def figure(pattern, text):
    found = re.search(pattern.replace("N", r"([\d,.]*\d)", 1), text)
    assert found, text
    return float(found[1].replace(",", ""))


def files_of(game):
    return payload_for(resolve(game)).files


def frame_ms(firmware, game):
    return try_out(firmware.read_bytes(), files_of(game), 3).meter.frames[-1].milliseconds


def test_each_functions_time_is_what_it_takes_alone(gbsnake, game, either, write, firmware):
    report = gbsnake("profile", game, "--frames", 12)[1]
    assert f", {either}, " in report
    whole = frame_ms(firmware, game)
    assert figure("TIME  N ms", report) == pytest.approx(whole, rel=0.04)
    for name, call in CALLS.items():
        write(f"{START}    {call}\n")
        alone = frame_ms(firmware, game)
        assert figure(rf"N +\d+%  {name}\n", report) == pytest.approx(alone, abs=whole / 20)
    assert "work.py:17 table[n] = 1\n" in report
    assert "work.py:15 while n < 180:\n" in report


def test_the_heap_is_named_and_adds_up(gbsnake, game, either, firmware):
    report = gbsnake("profile", game, "--frames", 3)[1]
    assert figure("work.table N", report) == 1616
    assert figure("ship.cargo N", report) == 816
    assert 20 < figure(r"work\.py: .*Ship\.heavy N", report) < 200
    parts = [figure(f"N  {part}", report) for part in ("code", "variables", "fixed", "free")]
    assert sum(parts) == figure("HEAP  N", report)
    whole = sum(parts) + figure("The screen takes another N", report)
    assert whole in (21_952, 22_080)  # the two firmwares' gc.mem_free() + gc.mem_alloc()
    assert figure(" other N", report) < 400
    trial = try_out(firmware.read_bytes(), files_of(game), 3)
    assert parts[-1] == trial.meter.least_free
    assert parts[-1] / 2 < figure("largest free block: N", report) <= parts[-1]
    assert "in pieces" not in report
    assert len(report.splitlines()) <= 45


def test_a_caught_error_hides_no_function(gbsnake, game, write):
    caught = "try:\n    open('no.sav')\nexcept OSError:\n    pass\n"
    write(caught + START + "    ship.heavy()\n")
    assert figure("N%  work.py Ship.heavy", gbsnake("profile", game, "--frames", 3)[1]) > 90


def test_garbage_and_the_slowest_frame(gbsnake, game, write):
    stall = "    if buttons.pressed(buttons.B):\n        work.middling()\n        work.middling()\n"
    write(START + "    bytearray(1584)\n" + stall)
    report = gbsnake("profile", game, "--frames", 20, "--press", "7:B")[1]
    assert figure("Allocated: N bytes", report) == pytest.approx(1600, rel=0.1)
    assert figure("Garbage collections: N", report) >= 3
    assert figure("with N% of the time", report) > 15
    assert re.search(r"Slowest: frame 7, [\d.]+ ms: work.py middling", report)


def test_from_leaves_out_the_time_and_the_heap_of_what_came_before(gbsnake, game, write):
    early = (
        "big = bytearray(4000)\nfor _ in range(3):\n waitForUpdate()\n work.middling()\ndel big\n"
    )
    write(START.replace(FOR_EVER, early + FOR_EVER) + "    work.light()\n")
    whole = gbsnake("profile", game, "--frames", 7)[1]
    assert "middling\n" in whole
    assert "big 4,016" in whole
    report = gbsnake("profile", game, "--frames", 7, "--from", 3)[1]
    assert ": 4 frames of random presses, from frame 3.\n\n" in report
    assert "0 of 4 took over" in report
    assert "middling\n" not in report
    assert "big" not in report
    assert figure("Allocated: N", report) == 0
    assert figure("Slowest: frame N", report) >= 3


def test_it_starts_from_a_save_or_a_recordings_save_and_seed(gbsnake, write, kept_firmware):
    write('[tool.gbsnake.save]\nfile = "level.sav"\nsize = 1', "pyproject.toml")
    game = write(
        "import random\nraise ValueError(open('level.sav').read(), random.randrange(9999))"
    )
    replay = write("# seed: 7\n# save: level.sav, 1 byte:\n# 33\n2:END", "../round.txt")
    save = write("5", "../kept.sav")
    for options, level in (([], "3"), (["--save", save], "5")):
        error = gbsnake("profile", game, "--replay", replay, *options)[2].splitlines()[-1]
        assert f"('{level}', " in error
        assert error == gbsnake("run", game, "--replay", replay, *options)[2].splitlines()[-1]
    assert save.read_text() == "5"


def test_from_past_the_end(gbsnake, write, kept_firmware):
    assert "--from 300 leaves nothing" in gbsnake("profile", write(""), "--from", 300)[2]
    assert "not get as far as frame 9" in gbsnake("profile", write(""), "--from", 9)[1]


def test_a_game_that_keeps_its_own_frame_rate_is_not_late(gbsnake, game, write):
    write(START + "    setFrameRate(10)\n    ship.heavy()\n    ship.heavy()\n")
    report = gbsnake("profile", game, "--frames", 3)[1]
    assert figure("TIME  N", report) > 24
    assert "0 of 2 took over the 84 ms" in report


SIEVE = """\
import gc
rows = [None] * 60
try:
    for n in range(60):
        rows[n] = bytearray(240)
except MemoryError:
    pass
for n in range(0, 60, 2):
    rows[n] = None
gc.collect()
waitForUpdate()
waitForUpdate()
bytearray(1500)
"""


def test_a_heap_in_pieces_is_said_to_be(gbsnake, write, kept_firmware):
    _, report, errors = gbsnake("profile", write(IMPORTS + "begin()\n" + SIEVE))
    assert figure("N  free", report) > 3000
    assert 240 <= figure("largest free block: N", report) < 1500
    assert "The heap is in pieces" in report
    assert figure("The heap had N bytes free, but in pieces", errors) > 3000


def test_a_replay_gives_the_presses_and_the_length(gbsnake, game, write):
    replay = write("2:A\n5:END\n", "../round.txt")
    assert ": 5 frames." in gbsnake("profile", game, "--replay", replay)[1]


def test_a_program_with_no_room_to_start_still_has_its_code_measured(gbsnake, game, write):
    edit(game / "work.py", "1600)", f"20000)\nMAP = b'{'x' * 3000}'\nprint(MAP)")
    status, report, errors = gbsnake("profile", game)
    assert status == 1
    assert figure(r"work\.py: \(top level\) N", report) == pytest.approx(3050, abs=50)
    assert 'File "work.py", line 1, in <module>\nMemoryError' in errors


def test_without_a_compiler_a_build_still_has_its_functions(gbsnake, game, write, monkeypatch):
    write(WORK + "print(Ship)\n", "work.py")  # so that it stays a class, and is not inlined
    for name, data in payload_for(resolve(game), force_build=True).files.items():
        write(data, f"cartridge/{name}")
    monkeypatch.setenv("MPY_CROSS", "no-such-mpy-cross")
    report = gbsnake("profile", game / "cartridge", "--frames", 3)[1]
    assert "There is no compiler" in report
    assert "work.py heavy\n" in report


@pytest.mark.skipif(not has_emulator(), reason="needs unicorn")
def test_without_an_image_it_says_what_it_needs(gbsnake, write):
    assert "gbsnake firmware FILE" in gbsnake("profile", write(""))[2]


@pytest.fixture
def news(game, firmware):
    def after_a_build():
        target = resolve(game)
        files = payload_for(target, force_build=True).files
        return "\n".join(heap_news(target, files, try_out(firmware.read_bytes(), files, 2)))

    return after_a_build


def test_a_build_says_how_the_heap_has_moved_and_why(news, game):
    assert news() == ""
    assert news().endswith("the same as at the last build.")
    edit(game / "work.py", "(800)", "(1120)")
    edit(game / "work.py", "        n = 0\n", "        n = 0\n        middling()\n")
    said = news()
    assert figure("N less than", said) >= 320
    assert "No longer inlined, mostly for a new caller: work.py middling\n" in said
    assert "light" not in said
    assert "Grown most: ship.cargo +320" in said
    edit(game / "work.py", "(1120)", "(1040)")
    assert news().endswith("80 more than at the last build.")


def test_a_method_is_never_said_to_be_no_longer_inlined(tmp_path, firmware, fresh_build):
    game = shutil.copytree(ROOT / "examples/breakout", tmp_path / "breakout")
    more = "        self.best = best.load()\n        self.trail = bytearray(200)\n"
    for lines in ("", more):
        edit(game / "game.py", "        self.score = 0\n", "        self.score = 0\n" + lines)
        files = payload_for(resolve(game), force_build=True).files
        said = "\n".join(heap_news(resolve(game), files, try_out(firmware.read_bytes(), files, 2)))
    assert "game.trail +224" in said
    assert "inlined" not in said


def test_a_build_is_not_compared_with_one_on_another_firmware(game, firmware):
    target = resolve(game)
    files = payload_for(target, force_build=True).files
    trial = try_out(firmware.read_bytes(), files, 2)
    assert heap_news(target, files, trial) == []
    assert heap_news(target, files, replace(trial, version="0.0.9")) == []
    assert heap_news(target, files, replace(trial, version="0.0.9")) != []
    ran_out = replace(trial, error="MemoryError")
    assert "last build" not in "".join(heap_news(target, files, ran_out))


def test_a_build_that_runs_out_is_compared_with_the_last_good_one(news, game):
    news()
    edit(game / "work.py", "def light():\n", f"def light():\n    print(b'{'x' * 9000}')\n")
    for _ in range(2):
        said = news()
        assert "has run out. The last build had" in said
        assert figure(r"Grown most: work\.py light \+N", said) > 9000


@pytest.mark.parametrize("text", ["", "[]", '{"version": "0.0.2", "free": Infinity}'])
def test_a_damaged_record_is_as_good_as_none(news, data_folder, text):
    news()
    (record,) = data_folder.glob("builds/heap-*")
    record.write_text(text)
    assert news() == ""


NESTED = """\
def steps():
    while True:
        yield sorted([n + 1 for n in range(20)], key=lambda n: n)


def run(world):
    walk = steps()
    while True:
        waitForUpdate()
        world[0] = next(walk)[0]


run(bytearray(496))
"""


def test_a_comprehension_and_a_lambda_count_where_they_are_written(gbsnake, game, either, write):
    write(IMPORTS + "begin()\n" + NESTED)
    report = gbsnake("profile", game, "--frames", 6)[1]
    assert figure(r"N%  code\.py:5 yield sorted", report) > 60
    assert set(re.findall(r"%  code\.py:(\d+)", report)) <= {"4", "5", "10", "11", "12"}
    assert figure("walk in run N", report) > 32
    assert figure(r"(?:world in run|a variable at code\.py:15) N", report) == 512


def test_a_program_that_ends_at_once_is_said_to(gbsnake, write, kept_firmware):
    assert gbsnake("profile", write("print(1)"))[1].endswith("presses.\nThe program ended there.\n")


def test_a_first_build_that_runs_out_names_the_largest_parts(news, game):
    edit(game / "work.py", "1600", "16000")
    said = news()
    assert re.search(r"The largest parts: .*work\.py middling \d+", said)
    assert "One object needs 16,000 bytes" in said
