"""Runs a program a little at a time, and notices when it is stuck.

A program's main loop never returns, so it runs in a greenlet: no thread, and pdb works.
"""

import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from greenlet import GreenletExit, getcurrent, greenlet

from host_shim import engine
from host_shim.debugging import Breakpoint, ends_the_tests, is_quitting, is_under_a_debugger
from host_shim.errors import HardFault, ProgramError, describe, format_stack
from host_shim.program import BOOT_SCRIPTS, Program
from host_shim.simulator.advice import add_advice
from host_shim.simulator.devices import Devices, Pause
from host_shim.simulator.drive import Drive, read_from_laptop
from host_shim.simulator.python.interpreter import Interpreter
from host_shim.simulator.python.library import ReloadException, library
from host_shim.simulator.python.random import Yasmarang
from host_shim.specs import STACK_BYTES, stack_for
from host_shim.translation import _

LOOP_TURNS_PER_PAUSE = 256
RELOAD_MS = 110
MOST_BUSY_SECONDS = 2  # of this computer's time without a frame, which is minutes on the console
MOST_SECONDS_OF_A_STEP = 0.25  # a longer step counts as this: a debugger may have stopped in it


class Simulator(engine.Engine):
    """A simulated console that is switched on, with this program and these extra `files`.

    `compiled` gives the source to run in place of each .mpy, by its bytes. `can_stop` lets the
    program call breakpoint(), which the console lacks. While `is_overdue()` is true, the program
    pauses at every loop turn and call.
    """

    def __init__(
        self,
        program: Program,
        files: Mapping[str, bytes],
        on_print: Callable[[str], object],
        compiled: Mapping[bytes, str] | None = None,
        seed: int | None = None,
        can_stop: bool = False,
        is_overdue: Callable[[], bool] = lambda: False,
    ) -> None:
        self.devices = Devices(self._pause)
        if seed is not None:
            self.devices.random = Yasmarang(seed)
        self.drive = Drive(program.folder, files, program.left_behind)
        self.interpreter: Interpreter | None = None
        self._program, self._on_print, self._compiled = program, on_print, compiled or {}
        self._is_built = program.stack_bytes != STACK_BYTES
        self._can_stop, self._is_overdue = can_stop, is_overdue
        self._reloads = 0  # since the last frame
        self._runner = greenlet(self._run)
        self._printed: list[str] = []
        self._turns_left = LOOP_TURNS_PER_PAUSE
        self._busy_seconds = self._last_frame_ms = 0.0

    @property
    def pixels(self) -> Sequence[int]:
        return self.devices.shown

    @property
    def lights(self) -> Sequence[int]:
        return self.devices.shown_lights

    @property
    def due_ms(self) -> float:
        return self.devices.due_ms

    @property
    def files(self) -> dict[str, bytes]:
        return self.drive.written

    def resume(self) -> bool:
        """Run to the next pause, which is never far. True if a frame was shown."""
        if not self.running:
            return False
        self.devices.down, self._turns_left = self.down, LOOP_TURNS_PER_PAUSE
        began, loaded = time.thread_time(), self._files_loaded()
        try:
            reason = self._runner.switch()
        finally:
            self.running = not self._runner.dead
            self._pass_on_printed()  # out here, where the program cannot catch a broken pipe
        if reason is Pause.FRAME:
            self.frames += 1
            self._busy_seconds, self._last_frame_ms = 0.0, self.devices.now_ms
            self._reloads = 0
            return True
        if self._files_loaded() == loaded:  # compiling takes seconds in a phone's browser
            self._busy_seconds += min(time.thread_time() - began, MOST_SECONDS_OF_A_STEP)
        waited_ms = self.devices.now_ms - self._last_frame_ms
        if self._busy_seconds > MOST_BUSY_SECONDS or waited_ms > engine.MOST_MS_WITHOUT_FRAME:
            self._stop_stuck()
        return False

    def power_off(self) -> None:
        self.running = False
        self._runner.throw()

    def _run(self) -> None:
        memory, boot = self.devices.memory, self._program.boot
        if boot:
            try:
                self._run_file(boot, is_boot=True)
            except ProgramError:
                if boot.name.lower() in BOOT_SCRIPTS:  # a settings.txt is likely just data
                    raise
        while self.running:
            # A game that has a stack in its settings is built, and its loader asks for that stack.
            memory.stack_bytes = (
                stack_for(self._program.stack_bytes) if self._is_built else memory.next_stack_bytes
            )
            if not self._run_file(self._program.main, is_boot=False):
                return
            self._reloads += 1
            self.devices.sleep(RELOAD_MS)

    def _run_file(self, path: Path, is_boot: bool) -> bool:
        """Run a file in a fresh Python, and return True if it asks for a reload.

        What boot.py prints is dropped, since the console's serial port is not up by then.
        """
        modules = library(self.devices, self.drive, len if is_boot else self._print, is_boot)
        stack = self.devices.memory.stack_bytes, self._is_built and not is_boot
        interpreter = Interpreter(self.drive, modules, self._loop_turn, self._compiled, *stack)
        self.interpreter, self.drive.cwd = interpreter, "/"
        self.devices.before_sending = interpreter.stack.check_room_to_send
        self.devices.random.start_a_run()
        if self._can_stop:
            stop = Breakpoint(self._program.folder, self._pass_on_printed)
            vars(interpreter.builtins)["breakpoint"] = stop
        source = read_from_laptop(path)
        try:
            interpreter.run(source, path.name, file=path)
        except ReloadException:
            return True
        except (SystemExit, GreenletExit):
            pass
        except (Exception, HardFault) as error:
            if ends_the_tests(error):
                raise
            if is_quitting(error):
                raise ProgramError("The program was ended in the debugger.") from None
            if self.running:
                add_advice(error, modules, interpreter.has_file_for)
                raise ProgramError(describe(error)) from None
        return False

    def _files_loaded(self) -> object:
        """Return a value that changes whenever the program loads a file or starts again."""
        return self.interpreter and (self.interpreter, self.interpreter.files_loaded)

    def _print(self, text: str) -> None:
        if self.running:
            self._printed.append(text)
            if is_under_a_debugger():  # whoever steps over a print() expects to see it
                self._pass_on_printed()

    def _pass_on_printed(self) -> None:
        if self._printed:
            text, self._printed = "".join(self._printed), []
            self._on_print(text)

    def _loop_turn(self) -> bool:
        self._turns_left -= 1
        # A test may call the program's functions too, and those calls have nobody to hand back to.
        if (self._turns_left < 0 or self._is_overdue()) and getcurrent() is self._runner:
            self._pause(Pause.BUSY)
        return True

    def _pause(self, reason: Pause) -> None:
        if not self.running:
            raise GreenletExit  # again and again, in case the program has a bare `except:`
        assert self._runner.parent is not None
        try:
            self._runner.parent.switch(reason)
        except GreenletExit:
            self.running = self.drive.writable = False
            self._turns_left = 0
            raise

    def _stop_stuck(self) -> None:
        if self.running:
            stack = format_stack(reversed(list(traceback.walk_stack(self._runner.gr_frame))))
            self.power_off()
            if self._reloads > engine.MOST_RELOADS_WITHOUT_FRAME:
                raise ProgramError(engine.RESTARTS_FOR_EVER)
            raise ProgramError(
                _(
                    "The program was stopped here, because it never waits for a frame:\n{stack}"
                    "Call waitForUpdate() in its main loop."
                ).format(stack=stack)
            )
