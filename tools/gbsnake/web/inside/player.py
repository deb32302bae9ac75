"""Plays a page's game on the simulator. The page gives it a screen, buttons and a clock."""

import base64
import math
import shutil
import tempfile
import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from gbsnake.keys import Taps
from gbsnake.web.inside.switching import Alarm
from host_shim.errors import ProgramError
from host_shim.program import Program, locate
from host_shim.simulator.buttons import Buttons
from host_shim.simulator.python.random import FRESH_LUCK
from host_shim.simulator.runner import Simulator
from host_shim.specs import STACK_BYTES

LONGEST_RUN = 0.02  # seconds, after which the browser gets a turn
MOST_FRAMES_FOR_TAPS = 25  # a game may have stopped reading its buttons
MOST_FRAMES_TO_SAVE = 5

time.thread_time = time.perf_counter  # Pyodide has no such clock, and only one thread


class LiveButtons(Buttons):
    """Takes the next taps only when the game reads its buttons, which some frames do not."""

    def __init__(self) -> None:
        super().__init__()
        self.taps = Taps()

    def read(self, down: Collection[str]) -> None:
        super().read(self.taps.next_frame())


class Player:
    """One game, from power-on to its end. `game` and `page` are objects of the page's script.

    `game` has the `folder` that is its drive. It may have `main`, the author's name for code.py;
    a `stack`; and a `save` with a `name`, a `button`, and `data` in base64 or null.

    `page` has print(text), show(pixels, lights) and wakeAt(ms). For a game with a save it has
    store(data). It may have notKept(name), which hears of any other file that the game writes.
    """

    def __init__(self, game: Any, page: Any) -> None:
        self._page = page
        self._save: Any = getattr(game, "save", None)
        data = self._save.data if self._save else None
        self._kept = base64.b64decode(data) if isinstance(data, str) else None
        files = {self._save.name: self._kept} if self._save and self._kept is not None else {}
        self._deadline = math.inf
        self._simulator = Simulator(
            self._program_of(game), files, page.print, seed=FRESH_LUCK, is_overdue=self._is_overdue
        )
        self._simulator.devices.buttons = buttons = LiveButtons()
        self._taps = buttons.taps
        self._alarm = Alarm()
        self._is_on, self._must_save = True, False
        self._frame_of_last_save = 0
        self._told_of: set[str] = set()

    def play(self) -> Any:
        """Run the game until it is over. Return its error as `describe` gives it, or else ""."""
        try:
            while self._simulator.running and self._is_on:
                self._alarm = Alarm()
                self._take_a_turn()
                self._alarm.wait()
        except ProgramError as error:
            self._keep_files(has_failed=True)
            return self.describe(error)
        finally:
            self._simulator.power_off()
        return ""

    def describe(self, error: ProgramError) -> Any:
        """What play() returns for this error. A subclass may return more than its text."""
        return str(error)

    def hold(self, source: str, button: str) -> None:
        self._taps.hold(source, button or None)

    def wake(self) -> None:
        self._alarm.ring()

    def save_now(self) -> None:
        """Have the button pressed that makes the game save, if it has run since the last time."""
        if self._save and self._save.button and self._simulator.frames > self._frame_of_last_save:
            self._must_save = True
            self.wake()

    def switch_off(self) -> None:
        self._is_on = False
        self.wake()

    def _program_of(self, game: Any) -> Program:
        program = locate(game.folder)
        # A traceback names the file that was run, so run a copy that has the author's name.
        main = program.main
        if (name := getattr(game, "main", main.name)) != main.name:
            main = Path(shutil.copy(main, Path(tempfile.gettempdir(), name)))
        # The page says what the save is, even where the game's folder has one to start with.
        left_behind = (self._save.name,) if self._save else ()
        stack = getattr(game, "stack", STACK_BYTES)
        return replace(program, main=main, stack_bytes=stack, left_behind=left_behind)

    def _take_a_turn(self) -> None:
        simulator, frames = self._simulator, self._simulator.frames
        if self._must_save:
            self._press_to_save()
            self._must_save, self._frame_of_last_save = False, simulator.frames
            self._keep_files()
        elif self._run_a_little():
            self._keep_files()
        if simulator.frames > frames:
            self._page.show(simulator.pixels, simulator.lights)
        if simulator.running:
            self._page.wakeAt(simulator.due_ms)
        else:
            self.wake()

    def _run_a_little(self) -> bool:
        """Run until the game shows a frame, sleeps or ends.

        Return False if it had to be interrupted before that, perhaps with a file half written.
        """
        simulator = self._simulator
        self._deadline = time.perf_counter() + LONGEST_RUN
        sleeps_past_ms = simulator.due_ms + 1000 * LONGEST_RUN
        try:
            while not simulator.resume() and simulator.running:
                if simulator.due_ms > sleeps_past_ms:
                    break
                if self._is_overdue():
                    return False
            return True
        finally:
            self._deadline = math.inf

    def _is_overdue(self) -> bool:
        """Say whether the browser is due a turn. This goes by time, since drawing can be slow."""
        return time.perf_counter() > self._deadline

    def _press_to_save(self) -> None:
        """Press the save button, and run as few frames as saving takes: nobody sees them."""
        simulator, taps = self._simulator, self._taps
        taps.let_go()
        for _ in range(MOST_FRAMES_FOR_TAPS):  # the last taps may be what sets the record
            if taps.are_waiting:
                simulator.run_frame()
        taps.hold("the page", self._save.button)
        writes_at_first = simulator.drive.writes
        for frame in range(1, MOST_FRAMES_TO_SAVE + 1):
            if frame == MOST_FRAMES_TO_SAVE:  # some games act when a button is released
                taps.let_go()
            writes_before = simulator.drive.writes
            simulator.run_frame()
            if simulator.drive.writes == writes_before > writes_at_first:  # it has done writing
                break
        taps.let_go()

    def _keep_files(self, has_failed: bool = False) -> None:
        """Hand the save to the page if it has changed, and tell the page of any other file."""
        save = None
        for name, data in self._simulator.files.items():
            if self._save and name.lower() == self._save.name.lower():
                save = data
            elif name not in self._told_of and hasattr(self._page, "notKept"):
                self._told_of.add(name)
                self._page.notKept(name)
        # open(name, "w") empties a file, and the error may have come before anything was written.
        if save != self._kept and not (has_failed and save == b""):
            self._kept = save
            self._page.store(None if save is None else base64.b64encode(save).decode())
