"""`gbsnake play`: a program in a window, at the console's speed."""

import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pygame

from gbsnake.errors import Failure
from gbsnake.laptop import session
from gbsnake.laptop.controls import Controls
from gbsnake.laptop.gif import GifWriter
from gbsnake.laptop.save import LaptopSave
from gbsnake.laptop.watch import Watch
from gbsnake.laptop.window import Window
from gbsnake.target import Target
from host_shim import ProgramError, Screen
from host_shim.presses import Presses

GIF_SCALE = 4
LONGEST_NAP = 0.04  # seconds between looks at the window's events
MOST_CATCH_UP = 0.1  # after a longer stall, the game goes on from now


def play(
    target: Target, record: Path | None, replay: Path | None, gif: Path | None, scale: int
) -> None:
    script = session.read_replay(replay) if replay else Presses()
    # A replay is not the player's game, so it neither sees nor sets the player's records.
    save = LaptopSave() if target.save and not replay else None
    player = _Player(target, script, save)
    window = Window(f"{target.title} - Gamebuino META", scale)
    with ExitStack() as at_end:
        at_end.callback(window.close)
        at_end.callback(lambda: player.machine.power_off())
        if record:
            at_end.callback(lambda: record.write_text(str(player.recording), encoding="utf-8"))
        if gif:
            player.animation = GifWriter(gif, GIF_SCALE)
            at_end.callback(player.animation.close)
        player.loop(window)
    if player.has_failed:
        raise Failure("The program had stopped with the error above.")


class _Player:
    def __init__(self, target: Target, script: Presses, save: LaptopSave | None) -> None:
        self._program, self._script, self._save = target.program, script, save
        self._script_end = script.end or script.last + 1
        self._controls = Controls()
        self._is_being_edited = False
        self.animation: GifWriter | None = None
        self._start(save.load() if save else {})

    def _start(self, files: dict[str, bytes]) -> None:
        self.machine = session.switch_on(self._program, files)
        self.recording, self._watch = Presses(), Watch()
        self.has_failed = False
        self._has_buttons = False
        self._shown_until_ms = 0.0
        self._power_on_time = time.monotonic()

    def loop(self, window: Window) -> None:
        while self._handle_events():
            if self._was_saved():
                print("A file was saved: restarting.", file=sys.stderr)
                self._is_being_edited = True
                self.machine.power_off()
                self._start(self.machine.files)
            if self.machine.running and self._seconds_until_due() <= 0:
                self._run_a_little()
            window.draw(Screen(self.machine.pixels), self.machine.lights, self._alert())
            nap = self._seconds_until_due() if self.machine.running else LONGEST_NAP
            if nap < -MOST_CATCH_UP:
                self._power_on_time -= nap
            time.sleep(min(max(nap, 0), LONGEST_NAP))

    def _handle_events(self) -> bool:
        """False when the window is to close."""
        for event in pygame.event.get():
            is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if event.type == pygame.QUIT or is_escape:
                return False
            self._controls.handle(event)
        return True

    def _was_saved(self) -> bool:
        program = self._program
        watched = [program.main, *filter(None, [program.boot]), *self.machine.drive.files_read]
        if self.has_failed:
            watched.append(program.folder)  # the cure may be a file that is not there yet
        return self._watch.was_saved(watched)

    def _seconds_until_due(self) -> float:
        return self._power_on_time + self.machine.due_ms / 1000 - time.monotonic()

    def _run_a_little(self) -> None:
        """To the next frame; but a busy or sleeping program must not freeze the window."""
        machine = self.machine
        if not self._has_buttons:
            live = self._controls.next_frame()
            is_replay = machine.frames < self._script_end
            machine.down = self._script.at(machine.frames) if is_replay else live
            self.recording.record(machine.frames, machine.down)
        give_up = time.monotonic() + LONGEST_NAP
        try:
            while not (shown := machine.resume()) and machine.running:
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
        return "Replaying" if self.machine.frames < self._script_end else ""
