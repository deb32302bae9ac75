"""Decides whether a program would start on the console. `check`, `build` and `deploy` all ask."""

from gbsnake.check.all_files import Report, report_on, warnings_as_source
from gbsnake.check.findings.screen import no_frame
from gbsnake.check.rehearsal import rehearse
from gbsnake.errors import Failure
from gbsnake.payload import space
from gbsnake.payload.prepare import Payload, payload_for
from gbsnake.payload.selection import select_files, unnamed_files
from gbsnake.payload.source_maps import maps_of
from gbsnake.project.stamp import is_built, is_stamped
from gbsnake.project.target import Target
from gbsnake.sourcemap.tracebacks import explain
from gbsnake.trial.pace import Pace
from gbsnake.trial.trial import Trial, fails_only_on_0_0_5, try_out
from host_shim.errors import RESETS
from host_shim.firmware import fat
from host_shim.firmware.image import has_emulator, image_if_kept, why_no_image
from host_shim.firmware.release import NEEDS_BEGIN
from host_shim.specs import CLUSTER, SCREEN_SEND_MS, SMALLEST_STACK, STACK_BYTES, WORK_MS, drive_for

UNSEEN = "Heap and speed were not tried: that needs the console's firmware. See `gbsnake firmware`."
SPARE_HEAP = 300
TRADE_STACK = (
    f"For nearly {{more:,}} bytes more, write stack = {SMALLEST_STACK} under [tool.gbsnake] in the "
    "game's pyproject.toml. Calls then nest only about 8 deep, in place of 15, and those that lead "
    "to waitForUpdate() about 4."
)
TOO_BIG_FOR_0_0_5 = "it runs out of memory with the smaller heap of firmware 0.0.5."


class Verdict:
    """Checks one program step by step, and prints what it finds as it goes."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self.warnings = 0
        self.payload: Payload | None = None
        self.trial: Trial | None = None
        self._report = Report([], [], [], is_game=False)
        self._is_too_big_for_0_0_5 = False

    def approve(
        self, force_build: bool = False, lines: bool = False, on_firmware: bool = True
    ) -> Payload:
        """Return what to put on the drive, or raise a Failure that says why it would not start."""
        self.require_sound_source(is_strict=on_firmware)
        self.payload = payload = payload_for(self._target, force_build, lines)
        if payload.doubt:
            self._warn(payload.doubt)
        if not is_stamped(payload.files["code.py"]):
            self._count(warnings_as_source(select_files(self._target)))
        if not is_built(self._target.program.folder):
            self._warn_of_stray_files(payload)
            self._explain_the_files(payload)
        self._require_room(payload)
        if on_firmware:
            self._require_start(payload)
        return payload

    def require_sound_source(self, is_strict: bool = True) -> None:
        """Print what reading the files shows. If `is_strict`, an error there raises a Failure."""
        self._report = report_on(select_files(self._target), self._target.program.folder)
        for line in self._report.errors:
            print(line)
        self._count(self._report.warnings)
        if self._report.errors and is_strict:
            raise Failure(f"{self._target.title} would not start on the console.")

    def require_start_on(self, version: str) -> None:
        """After approve(), raise a Failure if a console with this firmware would not play it."""
        assert self.payload
        reasons = []
        # A build calls begin() first, wherever its source had it.
        if version in NEEDS_BEGIN and not is_stamped(self.payload.files["code.py"]):
            reasons = self._report.fatal_on_0_0_2
        elif version.startswith("0.0.5") and self._is_too_big_for_0_0_5:
            reasons = [f"{self._target.title}: {TOO_BIG_FOR_0_0_5}", *self._ways_to_more_heap()]
        if reasons:
            refusal = f"This console has firmware {version}, so nothing was changed on it."
            raise Failure("\n".join([*reasons, refusal]))

    def _warn(self, *sentences: str) -> None:
        self._count(["warning: " + "\n".join(sentences)])

    def _count(self, warnings: list[str]) -> None:
        self.warnings += len(warnings)
        for line in warnings:
            print(line)

    def _warn_of_stray_files(self, payload: Payload) -> None:
        program = self._target.program
        has_another = self._target.goes_whole and (program.folder / "code.py").exists()
        if has_another and program.main.name.lower() != "code.py":
            self._warn(f"{program.main.name} goes in place of code.py: the console prefers it.")
        for name in unnamed_files(self._target):
            if (size := len(payload.files.get(name, b""))) > CLUSTER:
                self._warn(
                    f"{name} takes {drive_for(size):,} bytes of drive, though the program "
                    "never names it. To keep it on the laptop, move it into art/, or write "
                    f'leave-out = ["{name}"] under [tool.gbsnake] in pyproject.toml.'
                )

    def _explain_the_files(self, payload: Payload) -> None:
        """Say why a build lacks a file of data, or has an .mpy with a number in its name."""
        for name in payload.linked_in:
            if not name.lower().endswith(".py"):
                print(f"{name} stays on the laptop, since the program never opens it.")
        module = self._target.settings.module
        hiding = [name for name in payload.files if name.lower().startswith(f"{module}/")]
        if hiding and is_stamped(payload.files["code.py"]):
            print(
                f"{hiding[0]} needs a folder {module}/ on the drive, which would hide "
                f"{module}.mpy. So the build is called {next(iter(payload.files))}."
            )

    def _require_room(self, payload: Payload) -> None:
        save = self._target.settings.save
        sizes, room = space.budget(payload.files, save)
        if (used := space.space_for(sizes)) > room:
            largest = space.itemised(sizes)
            print(f"The files need {used:,} bytes of drive, and may have {room:,}: {largest}")
            cure = space.features_advice(self._target) or "Shorten or remove the largest files."
            raise Failure(f"{cure}\n{self._target.title} would not fit on the console.")
        fat.to_bytes(payload.files)  # raises if the drive's directory cannot list them all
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
            self._warn(error, trial.doubt)
        elif error:
            raise self._failure(error)
        elif not trial.meter.frames:
            self._warn_of_no_frame()
        if (pace := trial.meter.pace).is_slow:
            self._warn(f"the game will run slowly: {pace.lateness}. {_speed_advice(pace)}")
        self._is_too_big_for_0_0_5 = fails_only_on_0_0_5(image, payload.files)
        if self._is_too_big_for_0_0_5:
            self._warn(TOO_BIG_FOR_0_0_5, *self._ways_to_more_heap())
        elif trial.meter.least_free is not None and trial.meter.least_free < SPARE_HEAP:
            self._warn(
                f"under {SPARE_HEAP} bytes of heap are free, so another firmware, or a longer "
                "game, may run out.",
                *filter(None, [space.features_advice(self._target)]),
            )

    def _rehearse(self, payload: Payload) -> None:
        """Play on the simulator. It only imitates, so an error after a press is only a warning."""
        error, fails_unprompted, ends_without_a_frame = rehearse(self._target, self._report.is_game)
        # A build's calls are less deep, which the simulator allows for only with a smaller stack.
        is_as_deep = self._target.settings.stack < STACK_BYTES or not payload.linked_in
        is_too_deep = RESETS in error or "maximum recursion" in error
        if (fails_unprompted or RESETS in error) and (is_as_deep or not is_too_deep):
            raise self._failure(error)
        if error:
            self._warn("this happened on the simulator, with random presses:", error)
        elif ends_without_a_frame:
            self._warn_of_no_frame()

    def _warn_of_no_frame(self) -> None:
        is_said = any(no_frame() in warning for warning in self._report.warnings)
        if self._report.is_game and not is_said:
            self._warn(no_frame())

    def _failure(self, error: str) -> Failure:
        stack, advice = self._target.settings.stack, []
        if "MemoryError" in error:
            advice = self._ways_to_more_heap()
        elif ("maximum recursion" in error or RESETS in error) and stack < STACK_BYTES:
            advice = [
                f"With stack = {stack} in pyproject.toml, calls go less deep than usual. "
                "A larger number there gives them more room, and the heap less."
            ]
        return Failure("\n".join([error, *advice, f"{self._target.title} fails on the console."]))

    def _ways_to_more_heap(self) -> list[str]:
        ways = [space.features_advice(self._target)]
        more = self._target.settings.stack - SMALLEST_STACK
        if more > 0 and not is_built(self._target.program.folder):
            ways.append(TRADE_STACK.format(more=more))
        return list(filter(None, ways))


def _speed_advice(pace: Pace) -> str:
    if all(frame.allowed < WORK_MS for frame in pace.late):
        return f"Sending the screen takes {SCREEN_SEND_MS} ms a frame: try a lower setFrameRate()."
    return "Draw only what changed, and keep loops short."
