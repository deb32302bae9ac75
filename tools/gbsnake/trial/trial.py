"""Plays a program on the real firmware for a while, and measures its heap and its frames."""

import random
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from gbsnake.project.stamp import is_stamped
from gbsnake.sourcemap.tracebacks import without_loader
from gbsnake.trial import cache
from gbsnake.trial.pace import FrameTime, Pace, is_new_screen
from host_shim import ProgramError
from host_shim.firmware.board import Board
from host_shim.firmware.inspect.census import CENSUS_CLASSES, Census
from host_shim.firmware.inspect.heap import Room
from host_shim.firmware.release import with_heap_of_0_0_5
from host_shim.specs import BUTTONS, SCREEN_SEND_MS
from host_shim.start import Start

FRAMES = 300
SEED = 2018
FRESH = Start()
# HOME opens the firmware's menu. MENU and B mostly pause or leave, so they come seldom.
HOW_OFTEN = {"A": 5, "B": 1, "MENU": 0.3, "HOME": 0}
HOW_OFTEN_A_DIRECTION = 3
# No pin or sensor can be the cause of these errors.
WHATEVER_THE_INPUT = ("MemoryError", "SyntaxError", "ImportError", "NameError", "AttributeError")


@dataclass
class Meter:
    """Gathers the heap and the time of each frame that `note` is called for."""

    least_free: int | None = None
    census: Census | None = None  # of the frame with the least free
    tightest: Room | None = None  # of the frame whose largest free piece is the smallest
    free: int = 0
    last_to_allocate: int = 0  # the number of the last frame that changed the heap
    frames: list[FrameTime] = field(default_factory=list)
    _uncollected: int = -1  # the bytes free at the last measure, with garbage counted as used
    _picture: Sequence[int] = ()

    def note(self, board: Board) -> None:
        allowed = max(0, board.machine.frame_period_ms - SCREEN_SEND_MS)
        frame = FrameTime(board.frames - 1, board.frame_ms, allowed)
        if frame.is_late and (frame.number == 0 or is_new_screen(self._picture, board.pixels)):
            frame = frame._replace(is_new_screen=True)
        self.frames.append(frame)
        self.pass_over(board)
        # Measuring runs the collector, which is slow, so skip frames that allocated nothing.
        if board.running and board.free_heap != self._uncollected:
            self._uncollected, room = board.free_heap, board.live_room
            self.free, self.last_to_allocate = room.free, frame.number
            if self.least_free is None or room.free < self.least_free:
                self.least_free, self.census = room.free, board.census()
            if self.tightest is None or room.largest < self.tightest.largest:
                self.tightest = room

    def pass_over(self, board: Board) -> None:
        """Remember a frame's picture, to compare the next with, and measure nothing."""
        self._picture = tuple(board.pixels)

    @property
    def pace(self) -> Pace:
        return Pace(self.frames)

    def __str__(self) -> str:
        if not self.frames:
            return "no frame was shown"
        heap = "" if self.least_free is None else f"least free heap {self.least_free:,} bytes, "
        return f"{heap}{self.pace}"


@dataclass(frozen=True)
class Trial:
    version: str
    meter: Meter
    error: str  # as the firmware gave it; empty if there was none
    unknown_input: str = ""  # such as "AnalogIn", if the program used one

    @property
    def doubt(self) -> str:
        """The reason why the error may not happen on a real console, or else an empty text."""
        is_sure = any(kind in self.error for kind in WHATEVER_THE_INPUT)
        if is_sure or not (self.error and self.unknown_input):
            return ""
        return (
            f"The program uses {self.unknown_input}, and the emulator has nothing connected to its "
            "pins and no sensors. So this may not happen on the console: try it there."
        )

    @property
    def is_out_of_heap(self) -> bool:
        return "MemoryError" in self.error


KEPT_WITH_A_TRIAL = (Trial, Meter, FrameTime, Room, *CENSUS_CLASSES)


def try_out(image: bytes, files: Mapping[str, bytes], frames: int = FRAMES) -> Trial:
    """Play a program with random presses. The result never varies, so it is cached."""
    return _try_out(image, tuple(files.items()), frames)


def fails_only_on_0_0_5(image: bytes, files: Mapping[str, bytes]) -> bool:
    """Whether a program that has room on firmware 0.0.2 runs out with the heap of 0.0.5."""
    smaller, trial = with_heap_of_0_0_5(image), try_out(image, files)
    if smaller == image or trial.is_out_of_heap:
        return False
    # Frames that allocate nothing cannot run out, so the last of them need not be played again.
    is_whole = len(trial.meter.frames) == FRAMES
    frames = trial.meter.last_to_allocate + 1 if is_whole else FRAMES
    return try_out(smaller, files, frames).is_out_of_heap


@lru_cache(maxsize=16)
def _try_out(image: bytes, files: tuple[tuple[str, bytes], ...], frames: int) -> Trial:
    path = cache.path_for(image, files, frames)
    if isinstance(known := cache.load(path, KEPT_WITH_A_TRIAL), Trial):
        return known
    trial = play(image, dict(files), random_presses(), frames)
    cache.store(path, trial)
    return trial


def play(
    image: bytes,
    files: Mapping[str, bytes],
    presses: Iterator[Collection[str]],
    frames: int,
    on_sampled_frame: Callable[[Board, int], object] | None = None,
    first_frame: int = 0,
    start: Start = FRESH,
) -> Trial:
    """Play a program with these presses, and measure it from `first_frame` on.

    `on_sampled_frame` gets the board after each measured frame, and the bytes free before it.
    """
    board, meter, error = Board(image, files, start.files, len, start.seed), Meter(), ""
    try:
        while board.running and (number := board.frames) < frames:
            free_before = board.free_heap if number else 0
            if on_sampled_frame and number == first_frame:
                board.machine.is_sampling = True
            board.down = next(presses)
            board.run_frame()
            if number < first_frame:
                meter.pass_over(board)
            elif board.frames > number:
                meter.note(board)
                if on_sampled_frame:
                    on_sampled_frame(board, free_before)
    except ProgramError as failure:
        error = str(failure)
    board.power_off()
    if is_stamped(files.get("code.py", b"")):
        error = without_loader(error)
    return Trial(board.version, meter, error, board.machine.unknown_input)


def random_presses() -> Iterator[Collection[str]]:
    """Yield each frame's buttons, the same in every run. A comes first, to leave a title."""
    chance = random.Random(SEED)
    weights = [HOW_OFTEN.get(button, HOW_OFTEN_A_DIRECTION) for button in BUTTONS]
    down = ["A"]
    while True:
        yield from [[]] * (2 + int(6 * chance.random()))
        yield from [down] * (1 + int(5 * chance.random()))
        down = chance.choices(BUTTONS, weights)
