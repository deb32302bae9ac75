"""Plays the page's game on the simulator. handheld.js gives it a screen, buttons and a clock."""

import base64
import math
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gbsnake.keys import Taps
from gbsnake.web.inside.switching import Alarm
from host_shim.errors import ProgramError
from host_shim.program import locate
from host_shim.simulator.buttons import Buttons
from host_shim.simulator.runner import Simulator
from host_shim.specs import STACK_BYTES

LONGEST_RUN = 0.02  # seconds, after which the browser gets a turn
PARTING_FRAMES = 4

time.thread_time = time.perf_counter  # Pyodide has no such clock, and only one thread


class LiveButtons(Buttons):
    """Takes taps when the game reads its buttons, which not every frame that is shown does."""

    def __init__(self) -> None:
        super().__init__()
        self.taps = Taps()

    def read(self, down: Collection[str]) -> None:
        super().read(self.taps.next_frame())


class Player:
    """One game, from power-on to its end. `page` is the object of that name in handheld.js.

    `game` has the `folder` that is its drive. It may have the `stack` and `save` of its settings.
    """

    def __init__(self, game: Any, page: Any) -> None:
        self._page = page
        self._save: Any = getattr(game, "save", None)
        self._kept = b""
        if self._save:
            with suppress(ValueError):  # a save that is damaged counts as none
                self._kept = base64.b64decode(self._save.data, validate=True)
        files = {self._save.name: self._kept} if self._kept else {}
        program = replace(locate(game.folder), stack_bytes=getattr(game, "stack", STACK_BYTES))
        self._deadline = math.inf
        self._simulator = Simulator(program, files, page.print, is_overdue=self._is_overdue)
        self._simulator.devices.buttons = self._buttons = LiveButtons()
        self._alarm, self._is_closing = Alarm(), False
        self._must_save = False

    def play(self) -> Any:
        """Returns when the game is over, with its error if it has one."""
        simulator = self._simulator
        try:
            while simulator.running and not self._is_closing:
                self._alarm = Alarm()
                if self._run_a_little():
                    self._page.show(simulator.pixels, simulator.lights)
                self._keep_save()
                self._page.wakeAt(simulator.due_ms)
                self._alarm.wait()
                if self._must_save:
                    self._must_save = False
                    self._press_to_save()
                    self._keep_save()
        except ProgramError as error:
            return self.describe(error)
        finally:
            simulator.power_off()
        return ""

    def describe(self, error: ProgramError) -> Any:
        """What play() returns for this error. A subclass may return more than its text."""
        return str(error)

    def hold(self, source: str, button: str) -> None:
        self._buttons.taps.hold(source, button or None)

    def wake(self) -> None:
        self._alarm.ring()

    def save_now(self) -> None:
        if self._save and self._save.button:
            self._must_save = True
            self.wake()

    def switch_off(self) -> None:
        self._is_closing = True
        self.wake()

    def _run_a_little(self) -> bool:
        """To the next frame, or less if the game sleeps or is busy. True if one was shown."""
        simulator = self._simulator
        self._deadline, due_ms = time.perf_counter() + LONGEST_RUN, simulator.due_ms
        while not (is_shown := simulator.resume()) and simulator.running:
            if simulator.due_ms > due_ms + 1000 * LONGEST_RUN or self._is_overdue():
                break
        self._deadline = math.inf
        return is_shown

    def _is_overdue(self) -> bool:
        """By the clock, since a few hundred large drawings would hold the tab for seconds."""
        return time.perf_counter() > self._deadline

    def _press_to_save(self) -> None:
        self._buttons.taps = Taps()
        self._simulator.run_frame()
        self.hold("the page", self._save.button)
        for _ in range(PARTING_FRAMES):
            self._simulator.run_frame()

    def _keep_save(self) -> None:
        if self._save:
            files = {name.lower(): data for name, data in self._simulator.files.items()}
            data = files.get(self._save.name.lower())
            if data and data != self._kept:
                self._kept = data
                self._page.store(base64.b64encode(data).decode())
