"""The eight buttons, as the firmware reads them: once a frame."""

from collections.abc import Collection

from host_shim.specs import BUTTONS

RELEASED = 0xFFFF


class Buttons:
    def __init__(self) -> None:
        # By button: frames held, or RELEASED for one frame. A program may ask for any of 256.
        self._frames = [0] * 256
        self._hidden: set[str] = set()

    def read(self, down: Collection[str]) -> None:
        # The firmware hides HOME and MENU when both are down, each until it is let go.
        is_pair = "HOME" in down and "MENU" in down
        self._hidden = {"HOME", "MENU"} if is_pair else self._hidden.intersection(down)
        for button, name in enumerate(BUTTONS):
            if name in self._hidden:
                self._frames[button] = 0
            elif name in down:
                self._frames[button] = min(self.time_held(button) + 1, RELEASED - 1)
            elif self._frames[button]:
                self._frames[button] = RELEASED if self.time_held(button) else 0

    def pressed(self, button: int) -> bool:
        return self._frames[button] == 1

    def released(self, button: int) -> bool:
        return self._frames[button] == RELEASED

    def held(self, button: int, frames: int) -> bool:
        return self._frames[button] == frames + 1

    def repeat(self, button: int, period: int) -> bool:
        frames = self.time_held(button)
        return frames > 0 and (period <= 1 or frames % period == 1)

    def time_held(self, button: int) -> int:
        return self._frames[button] % RELEASED
