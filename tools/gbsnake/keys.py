"""Which key is which button, and a queue that loses no tap. `play` and the web page share both."""

from collections import deque
from collections.abc import Hashable

DIRECTIONS = {"UP", "DOWN", "LEFT", "RIGHT"}
# A second player turns with A and B: on C and V beside someone on the arrows, and on J and K
# beside someone on WASD. Those letters are neighbours on QWERTY, QWERTZ and AZERTY alike.
KEY_NAMES = {
    key: button
    for button, keys in {
        "UP": "up w",
        "LEFT": "left a",
        "DOWN": "down s",
        "RIGHT": "right d",
        "A": "space enter z c j",
        "B": "backspace b x v k",
        "MENU": "m p",
        "HOME": "h",
    }.items()
    for key in keys.split()
}
# These go by a key's place, named as on QWERTY, so that the same four keys steer on AZERTY.
KEY_PLACES = {"W": "UP", "A": "LEFT", "S": "DOWN", "D": "RIGHT"}
# The help that the player sees. It does not offer Z for A, since on AZERTY that key steers.
LEGEND = {
    "Move": "arrows or WASD",
    "A": "Space or Enter",
    "B": "Backspace or X",
    "Second player turns": "C V or J K",
    "MENU": "M or P",
    "HOME": "H",
}
# A pad of an unknown make has only four buttons here: a later one may be pressed while steering.
UNKNOWN_PAD_BUTTONS = {0: "A", 1: "B", 2: "MENU", 3: "MENU"}
AXES = (("LEFT", "RIGHT"), ("UP", "DOWN"))  # the first stick, on any pad
STICK_THRESHOLD = 0.5


class Taps:
    """Turns presses and releases into the buttons of each frame, however short a tap is."""

    def __init__(self) -> None:
        self._held: dict[Hashable, str] = {}  # by the key, finger or pad button that holds it
        self._waiting: deque[str] = deque()
        self._down: set[str] = set()

    def hold(self, source: Hashable, button: str | None) -> None:
        """Note that a key, finger or pad button now holds this button, or with None lets go."""
        if button is None:
            self._held.pop(source, None)
        elif self._held.get(source) != button:
            self._held[source] = button
            self._waiting.append(button)

    @property
    def are_waiting(self) -> bool:
        """Whether there are taps that no frame has had yet."""
        return bool(self._waiting)

    def let_go(self) -> None:
        self._held.clear()

    def next_frame(self) -> set[str]:
        """Return the buttons that are down in the coming frame.

        A second tap of one button waits for a frame with it up. A second direction waits too,
        because a game cannot tell in which order two presses of one frame came.
        """
        tapped: set[str] = set()
        while self._waiting and self._waiting[0] not in self._down | tapped:
            if self._waiting[0] in DIRECTIONS and tapped & DIRECTIONS:
                break
            tapped.add(self._waiting.popleft())
        self._down = tapped | set(self._held.values()).difference(self._waiting)
        return self._down
