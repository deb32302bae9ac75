"""The loop behind the window of `gbsnake play`."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

import pygame

from gbsnake.errors import Failure
from gbsnake.laptop.controls import Controls
from gbsnake.laptop.gif import GifWriter
from gbsnake.laptop.kept_save import LaptopSave
from gbsnake.laptop.session import Session
from gbsnake.laptop.source_watch import Watch
from gbsnake.laptop.window import Window
from host_shim import ProgramError, Screen
from host_shim.presses import Presses

LONGEST_NAP = 0.04  # seconds between looks at the window's events
MOST_CATCH_UP = 0.1  # seconds; after a longer stall the game does not hurry to catch up
FRAMES_WITHOUT_FOCUS = 2  # so that a restart from the editor shows its screen, or its error
PARTING_FRAMES = 4  # for which the save button is held as the window closes
Files = dict[str, bytes]


class PlayLoop:
    """Runs a program at the console's speed, and starts it afresh when a file is saved."""

    def __init__(
        self, switch_on: Callable[[Files], Session], script: Presses, save: LaptopSave | None
    ) -> None:
        self._switch_on, self._script, self._save = switch_on, script, save
        self._controls = Controls()
        self._is_being_edited, self._has_focus = False, True
        self.animation: GifWriter | None = None
        self._start(save.load() if save else {})

    @property
    def is_replaying(self) -> bool:
        return self.machine.frames < (self._script.end or self._script.last + 1)

    @property
    def has_meter(self) -> bool:
        return self._session.meter is not None

    def _start(self, files: Files) -> None:
        self._session, self._watch = self._switch_on(files), Watch()
        self.machine, self.recording = self._session.engine, Presses(end=0)
        self.has_failed = False
        self._has_buttons = False
        self._shown_until_ms = 0.0
        self._power_on_time = time.monotonic()

    def switch_off(self) -> None:
        """Press the game's save button, if it has one, keep its save, and switch it off."""
        if self._save and self._save.file.button and not self.has_failed:
            with suppress(ProgramError):
                for frame in range(1 + PARTING_FRAMES):
                    self.machine.down = [self._save.file.button] if frame else []
                    self.machine.run_frame()
        if self._save and not self.has_failed:
            self._save.keep(self.machine.files)
        self.machine.power_off()

    def _restart(self) -> None:
        print("A file was saved: restarting.", file=sys.stderr)
        self._is_being_edited = True
        self.switch_off()
        try:
            self._start(self.machine.files)
        except (Failure, ProgramError) as error:  # such as a build for the firmware that fails
            print(error, file=sys.stderr)
            self.has_failed = True

    def run(self, window: Window) -> None:
        while self._handle_events():
            if self._watch.was_saved(self._session.sources(self.has_failed)):
                self._restart()
            is_going = self.machine.running and not self._is_standing_still()
            if is_going and self._seconds_until_due() <= 0:
                self._run_a_little()
            screen = Screen(self.machine.pixels)
            window.draw(screen, self.machine.lights, self._alert(), self._session.meter)
            nap = self._seconds_until_due()
            if nap < (-MOST_CATCH_UP if is_going else 0):
                self._power_on_time -= nap
            time.sleep(min(max(nap, 0), LONGEST_NAP) if is_going else LONGEST_NAP)

    def _is_standing_still(self) -> bool:
        return not self._has_focus and self.machine.frames >= FRAMES_WITHOUT_FOCUS

    def _handle_events(self) -> bool:
        """Pass keys and pads on to the controls. Return False when the window is to close."""
        for event in pygame.event.get():
            is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or is_escape:
                return False
            if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
                self._has_focus = event.type == pygame.WINDOWFOCUSGAINED
            self._controls.handle(event)
        return True

    def _seconds_until_due(self) -> float:
        return self._power_on_time + self.machine.due_ms / 1000 - time.monotonic()

    def _run_a_little(self) -> None:
        """Run to the next frame, or less far if a busy program would freeze the window."""
        machine = self.machine
        if not self._has_buttons:
            live = self._controls.next_frame()
            machine.down = self._script.at(machine.frames) if self.is_replaying else live
            self.recording.record(machine.frames, machine.down)
        give_up = time.monotonic() + LONGEST_NAP
        try:
            while not (shown := self._session.resume()) and machine.running:
                if self._seconds_until_due() > 0 or time.monotonic() > give_up:
                    break
        except ProgramError as error:
            if not self._is_being_edited:
                raise
            # In the middle of editing, a typing mistake should not take the window away.
            print(error, file=sys.stderr)
            self.has_failed = True
            return
        self._has_buttons = not shown
        sys.stdout.flush()
        if self._save:
            self._save.keep(machine.files)
        if shown and self.animation:
            self.animation.add(Screen(machine.pixels), machine.due_ms - self._shown_until_ms)
            self._shown_until_ms = machine.due_ms

    def _alert(self) -> str:
        if self.has_failed:
            return "Error: see the terminal. Save the file to try again."
        if not self.machine.running:
            return "The program has ended. Save the file to run it again."
        if self._is_standing_still():
            return "Standing still. Click this window to go on."
        return "Replaying" if self.is_replaying else ""
