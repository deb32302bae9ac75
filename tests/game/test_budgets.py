"""The committed cartridge on the real firmware. Times are modelled, so the same on every run."""

import statistics

import pytest

import figures
from driver import DUEL, SOLO, TWO_PLAYERS, WRAP
from host_shim import Console
from host_shim.firmware.release import version_in
from host_shim.presses import Presses
from player import Player
from snake import palette
from support import CARTRIDGE, DATA, ROOT

LEAST_FREE_HEAP, START_MARGIN = 768, 512
STEP_MS, WORST_FRAME_MS = 5.75, 19.5
SET_UP_MS = 82

pytestmark = [pytest.mark.slow, pytest.mark.released]


@pytest.fixture
def image(firmware):
    return firmware.read_bytes()


@pytest.fixture
def allowance(image):
    """The limits are for firmware 0.0.2, and 0.0.5 takes over a fifth longer."""
    return 1 if version_in(image) == "0.0.2" else 1.22


@pytest.fixture
def least_free_heap(image):
    """So that firmware 0.0.5, which has less, is left with enough."""
    return LEAST_FREE_HEAP + (144 if version_in(image) == "0.0.2" else 0)


@pytest.mark.parametrize(("mode", "large"), [(0, False), (4, False), (3, True)])
def test_a_round_has_room_allocates_nothing_and_keeps_time(
    image, allowance, least_free_heap, mode, large
):
    played = figures.play_round(image, CARTRIDGE, mode, large, apples=6)
    (free,) = played.free_heap
    assert free >= least_free_heap
    assert played.worst_ms < WORST_FRAME_MS * allowance
    if not large:
        assert statistics.median(played.steps_ms) < STEP_MS * allowance


@pytest.mark.parametrize("opponent", [DUEL, SOLO, TWO_PLAYERS])
def test_so_do_two_snakes_at_their_slowest(image, allowance, least_free_heap, opponent):
    played = figures.play_duels(image, CARTRIDGE, opponent, WRAP, large=True, frames=250)
    (free,) = played.free_heap
    assert free >= least_free_heap
    assert played.worst_ms < WORST_FRAME_MS * allowance


@pytest.mark.parametrize(
    ("opponent", "mode", "large"), [(DUEL, WRAP, True), (TWO_PLAYERS, 0, True), (SOLO, 4, False)]
)
def test_mashing_makes_no_frame_late_and_no_set_up_stalls(image, allowance, opponent, mode, large):
    played = figures.mash(image, CARTRIDGE, opponent, mode, large, frames=250)
    assert played.worst_ms < WORST_FRAME_MS * allowance
    assert played.start_ms < SET_UP_MS * allowance


def test_four_buttons_at_once_make_no_frame_late(image, allowance):
    player, presses = Player(idle=1), Presses.parse((DATA / "replays/late-frame.txt").read_text())
    for frame in range(1, presses.end):
        player.wait(1, *presses.at(frame))
    played = figures.measure(image, CARTRIDGE, player)
    assert played.worst_ms < WORST_FRAME_MS * allowance


def test_a_hundred_rounds_in_a_row_leave_the_heap_as_it_was(firmware):
    """Each goes straight into a wall. Every tenth is 2 PLAYERS, and the rest are duels."""
    free = set()
    with Console(ROOT / "cartridge", firmware=firmware) as console:
        console.advance(5, "0:MENU,1:DOWN,2:LEFT,3:DOWN,4:RIGHT")
        for number in range(100):
            console.advance(2, "0:A,1:DOWN")
            free.add(console.free_heap)
            while console.screen[0, 0] == palette.WALL:
                assert console.frames < 100 * (number + 1), "the round does not end"
                console.advance()
            console.advance(24 if number % 10 == 9 else 12)
            if number % 10 == 8:
                console.advance(2, "0:B,1:MENU")
            elif number % 10 == 9:
                console.advance(4, "0:B,1:MENU,3:MENU")
    assert len(free) == 1


def test_so_does_the_autopilot(image, allowance, monkeypatch):
    monkeypatch.setattr(figures, "DEMO_FRAMES", 600)
    played = figures.autopilot(image, CARTRIDGE)
    assert len(played.free_heap) == 1
    assert played.worst_ms < WORST_FRAME_MS * allowance


@pytest.mark.parametrize("ballast", range(128, START_MARGIN + 1, 128))
def test_it_starts_with_less_heap(image, ballast):
    assert figures.starts_with_less(image, CARTRIDGE, ballast)


def test_other_files_on_the_drive_cost_no_heap(firmware):
    def free_beside(files):
        with Console(ROOT / "cartridge", files, firmware) as console:
            console.advance(5, "1:A")
            return console.free_heap

    others = {f"an old program, copy {number}.py": b"" for number in range(20)}
    assert free_beside(others) == free_beside({})


def test_the_one_file_game_plays_there_too(firmware):
    """A press in frame 0 seeds the first apple, which firmware 0.0.5 would take from its clock."""
    with (
        Console(ROOT / "one-file", firmware=firmware) as real,
        Console(ROOT / "one-file") as simulated,
    ):
        for console in (real, simulated):
            console.advance(130, "0:LEFT,15:UP")
        assert real.screen == simulated.screen
