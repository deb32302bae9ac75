"""`make figures`: the device figures of the measurements page, from the firmware that is kept.

tests/game/test_budgets.py holds some of the same measures to their limits.
With ARGS=--whole-game the autopilot goes on to the full field, which takes about an hour.
"""

import random
import statistics
import sys
from dataclasses import dataclass, field
from itertools import product

from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from host_shim import ProgramError, Screen
from host_shim.firmware.board import Board
from host_shim.firmware.image import NO_IMAGE, image_if_kept
from host_shim.specs import BUTTONS
from player import ROOT, Player, menu

Files = dict[str, bytes]
MODES = 5
OPPONENTS = ("SOLO", "DUEL", "2 PLAYERS")
BALLAST_STEP = 64
MASHED_PAUSES, MASHED_CHORDS = 0.02, 0.15  # the share of frames with MENU, and with many buttons
STEERING = BUTTONS[:6]
DEMO_STARTS, DEMO_FRAMES = 253, 1500
FRAMES_AT_REST = 100  # a full field stands still for longer than this


@dataclass
class Round:
    free_heap: set[int] = field(default_factory=set)  # in any frame of play
    steps_ms: list[float] = field(default_factory=list)
    worst_ms: float = 0
    start_ms: float = 0


def play_round(image: bytes, files: Files, mode: int, large: bool, apples: int = 11) -> Round:
    """Play one round alone at speed 4, steered in its first frame, with a pause."""
    player = Player(menu(mode, 4, large))
    player.wait(1, "A")
    player.eat(apples)
    player.tap("MENU")
    player.wait(1, player.heading)
    player.wait(8 // player.field.size - 1)
    player.eat(apples + 2)
    return measure(image, files, player)


def play_duels(
    image: bytes, files: Files, opponent: int, mode: int, large: bool, frames: int = 600
) -> Round:
    """Play round after round at speed 5, where both snakes may step in one frame."""
    player = Player(menu(mode, 5, large, opponent))
    player.hunts_from = 1
    while player.console.frames < frames:
        player.tap("A")
        player.wait(1, "DOWN")
        player.play(frames // 2)
        if player.is_over:
            player.wait(25)
        else:
            player.tap("MENU B")
    return measure(image, files, player)


def mash(
    image: bytes, files: Files, opponent: int, mode: int, large: bool, frames: int = 600
) -> Round:
    """Play at speed 5 or 4 with stray presses in most frames, up to six at once, and pauses."""
    chance = random.Random(f"{opponent} {mode} {large}")
    player = Player(menu(mode, 4 if mode % 3 == 2 else 5, large, opponent))
    game, first, second = player.game, player.first, player.second
    while player.console.frames < frames:
        if game.state != game.PLAY:
            player.wait(1, "A" if game.state in (game.TITLE, game.OVER) else "DOWN")
            player.wait(1)
            continue
        stray = ["MENU"] if chance.random() < MASHED_PAUSES else []
        if opponent != player.rules.FRIEND and player.console.frames % 16 < 12:
            stray.append("A")
        is_about_to_eat = player.food.apple in (first.cell_ahead(), second.cell_ahead())
        if is_about_to_eat or chance.random() < MASHED_CHORDS:  # a new apple makes a slow frame
            stray += chance.sample(STEERING, chance.randint(4, len(STEERING)))
        elif player.console.frames % 2:  # a press of its own way, or of the reverse, turns nothing
            stray += [player.heading, BUTTONS[3 - first.heading]]
        player.wait(1, *player.buttons(), *stray)
    return measure(image, files, player)


def measure(image: bytes, files: Files, player: Player) -> Round:
    """Repeat the player's presses on the firmware, which must draw what the simulator drew."""
    board, figures, game = Board(image, files, {}, len), Round(), player.game
    state_before, has_paused = game.TITLE, False
    for frame, (screen, has_stepped, state) in enumerate(player.history):
        board.down = player.presses.at(frame)
        board.run_frame()
        if Screen(board.pixels) != screen:
            raise ProgramError(f"Frame {frame} is not the simulator's.")
        if state == game.READY != state_before:
            figures.start_ms = max(figures.start_ms, board.frame_ms)
            has_paused = False
        elif state != game.TITLE and not state == game.OVER == state_before:
            figures.worst_ms = max(figures.worst_ms, board.frame_ms)
            if has_stepped and not board.down:
                figures.steps_ms.append(board.frame_ms)
            has_paused = has_paused or state == game.PAUSE  # which saves, and that allocates
            if not has_paused:
                figures.free_heap.add(board.free_heap)
        state_before = state
    return figures


def starts_with_less(image: bytes, files: Files, ballast: int) -> bool:
    loader = b"_ballast = bytearray(%d)\n" % ballast + files["code.py"]
    board = Board(image, files | {"code.py": loader}, {}, len)
    try:
        for down in ("LEFT", "", "A", "UP", ""):  # into a maze, which also saves the menu
            board.down = down.split()
            board.run_frame()
    except ProgramError:
        return False
    return board.running


def autopilot(image: bytes, files: Files, to_the_end: bool = False) -> Round:
    board, figures, unchanged = Board(image, files, {}, len), Round(), 0
    while unchanged < FRAMES_AT_REST and (to_the_end or board.frames < DEMO_FRAMES):
        before = Screen(board.pixels)
        board.run_frame()
        if board.frames > DEMO_STARTS:
            unchanged = unchanged + 1 if Screen(board.pixels) == before else 0
            if not unchanged:
                figures.steps_ms.append(board.frame_ms)
            figures.free_heap.add(board.free_heap)
    figures.worst_ms = max(figures.steps_ms)
    return figures


def _row(name: str, figures: Round) -> str:
    heap = " to ".join(f"{n:,}" for n in sorted({min(figures.free_heap), max(figures.free_heap)}))
    step, start = statistics.median(figures.steps_ms), f"{figures.start_ms:.0f}".lstrip("0")
    return f"| {name} | {heap} | {step:.1f} | {figures.worst_ms:.1f} | {start} |"


def main() -> None:
    if (image := image_if_kept()) is None:
        sys.exit(NO_IMAGE)
    files = payload_for(resolve(ROOT)).files
    print(", ".join(f"{name} {len(data):,}" for name, data in files.items()))
    print("| game | free heap | median step | worst frame | start |")
    for opponent, mode, large in product(range(3), range(MODES), (False, True)):
        if opponent:
            played = play_duels(image, files, opponent, mode, large)
        else:
            played = play_round(image, files, mode, large)
        mashed = mash(image, files, opponent, mode, large)
        played.worst_ms = max(played.worst_ms, mashed.worst_ms)
        played.start_ms = max(played.start_ms, mashed.start_ms)
        name = f"{OPPONENTS[opponent]}, mode {mode}, {'large' if large else 'small'}"
        print(_row(name, played), flush=True)
    demo = autopilot(image, files, "--whole-game" in sys.argv)
    print(_row(f"autopilot, {len(demo.steps_ms):,} steps", demo))
    ballast = 0
    while starts_with_less(image, files, ballast + BALLAST_STEP):
        ballast += BALLAST_STEP
    print(f"It starts with up to {ballast} bytes less heap, in steps of {BALLAST_STEP}.")


if __name__ == "__main__":
    main()
