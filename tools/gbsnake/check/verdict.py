"""Whether a program would start on the console. `check`, `build` and `deploy` all ask."""

from gbsnake.check.all_files import report_on, warnings_as_source
from gbsnake.check.rehearsal import error_on_simulator
from gbsnake.errors import Failure
from gbsnake.payload import space
from gbsnake.payload.prepare import Payload, payload_for
from gbsnake.payload.selection import select_files, unnamed_files
from gbsnake.payload.source_maps import maps_of
from gbsnake.project.stamp import is_built, is_stamped
from gbsnake.project.target import Target
from gbsnake.sourcemap.tracebacks import explain
from gbsnake.trial.pace import Pace
from gbsnake.trial.trial import Trial, try_out
from host_shim.errors import RESETS
from host_shim.firmware import fat
from host_shim.firmware.image import has_emulator, image_if_kept, why_no_image
from host_shim.specs import CLUSTER, SCREEN_SEND_MS, SMALLEST_STACK, STACK_BYTES, WORK_MS, drive_for

UNSEEN = "Heap and speed were not tried: that needs the console's firmware. See `gbsnake firmware`."
SPARE_HEAP = 300
TRADE_STACK = (
    f"For nearly {{more:,}} bytes more, write stack = {SMALLEST_STACK} under [tool.gbsnake] in the "
    "game's pyproject.toml. Calls then nest only about 8 deep, in place of 15, and those that lead "
    "to waitForUpdate() about 4."
)


class Verdict:
    """Prints what it finds as it goes."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self.warnings = 0
        self.payload: Payload | None = None
        self.trial: Trial | None = None

    def approve(
        self, force_build: bool = False, lines: bool = False, on_firmware: bool = True
    ) -> Payload:
        """What to put on the drive, or else a Failure that says why it would not start."""
        self.require_sound_source(is_strict=on_firmware)
        self.payload = payload = payload_for(self._target, force_build, lines)
        if payload.doubt:
            self._warn(payload.doubt)
        if not is_stamped(payload.files["code.py"]):
            self._count(warnings_as_source(select_files(self._target)))
        if not is_built(self._target.program.folder):
            self._warn_of_stray_files(payload)
        self._require_room(payload)
        if on_firmware:
            self._require_start(payload)
        return payload

    def require_sound_source(self, is_strict: bool = True) -> None:
        problems, warnings, *_ = report_on(select_files(self._target), self._target.program.folder)
        for line in problems:
            print(line)
        self._count(warnings)
        if problems and is_strict:
            raise Failure(f"{self._target.title} would not start on the console.")

    def _warn(self, words: str) -> None:
        self._count([f"warning: {words}"])

    def _count(self, warnings: list[str]) -> None:
        self.warnings += len(warnings)
        for line in warnings:
            print(line)

    def _warn_of_stray_files(self, payload: Payload) -> None:
        program = self._target.program
        is_replaced = (
            program.main.name.lower() != "code.py" and (program.folder / "code.py").exists()
        )
        if self._target.goes_whole and is_replaced:
            self._warn(f"{program.main.name} goes in place of code.py: the console prefers it.")
        for name in unnamed_files(self._target):
            if (size := len(payload.files.get(name, b""))) > CLUSTER:
                self._warn(
                    f"{name} takes {drive_for(size):,} bytes of drive, though the program "
                    "never names it. To keep it on the laptop, move it into art/, or write "
                    f'leave-out = ["{name}"] under [tool.gbsnake] in pyproject.toml.'
                )

    def _require_room(self, payload: Payload) -> None:
        save = self._target.settings.save
        sizes, room = space.budget(payload.files, save)
        if (used := space.space_for(sizes)) > room:
            largest = space.itemised(sizes)
            print(f"The files need {used:,} bytes of drive, and may have {room:,}: {largest}")
            raise Failure(f"{self._target.title} would not fit on the console.")
        fat.to_bytes(payload.files)  # the directory has a size too
        print(f"Drive: {used:,} of {room:,} bytes{', with the save file' if save else ''}.")

    def _require_start(self, payload: Payload) -> None:
        image = image_if_kept()
        if image is None:
            print(UNSEEN if has_emulator() else f"Heap and speed were not tried. {why_no_image()}")
            self._rehearse(payload)
            return
        self.trial = trial = try_out(image, payload.files)
        print(f"Firmware {trial.version}, {len(trial.meter.frames)} frames: {trial.meter}.")
        error = explain(trial.error, maps_of(self._target))
        if trial.doubt:
            self._warn(f"{error}\n{trial.doubt}")
        elif error:
            raise self._failure(error)
        if (pace := trial.meter.pace).is_slow:
            self._warn(f"the game will run slowly: {pace.lateness}. {_speed_advice(pace)}")
        if trial.meter.least_free is not None and trial.meter.least_free < SPARE_HEAP:
            self._warn(
                f"under {SPARE_HEAP} bytes of heap are free, so another firmware, or a longer "
                "game, may run out."
            )

    def _rehearse(self, payload: Payload) -> None:
        """The simulator is only an imitation, so an ordinary error there stops nothing."""
        error = error_on_simulator(self._target)
        # A build's calls are less deep, which the simulator allows for only with a smaller stack.
        is_as_deep = self._target.settings.stack < STACK_BYTES or not payload.linked_in
        if RESETS in error and is_as_deep:
            raise self._failure(error)
        if error:
            self._warn(f"with random presses, it fails on the simulator:\n{error}")

    def _failure(self, error: str) -> Failure:
        said = [error, *self._stack_advice(error), f"{self._target.title} fails on the console."]
        return Failure("\n".join(said))

    def _stack_advice(self, error: str) -> list[str]:
        stack = self._target.settings.stack
        if is_built(self._target.program.folder):
            return []
        if "MemoryError" in error and stack > SMALLEST_STACK:
            return [TRADE_STACK.format(more=stack - SMALLEST_STACK)]
        if ("maximum recursion" in error or RESETS in error) and stack < STACK_BYTES:
            return [
                f"With stack = {stack} in pyproject.toml, calls go less deep than usual. "
                "A larger number there gives them more room, and the heap less."
            ]
        return []


def _speed_advice(pace: Pace) -> str:
    if all(frame.allowed < WORK_MS for frame in pace.late):
        return f"Sending the screen takes {SCREEN_SEND_MS} ms a frame: try a lower setFrameRate()."
    return "Draw only what changed, and keep loops short."
