"""Turns keys and gamepads into the console's buttons, without losing a tap."""

from collections import deque
from collections.abc import Hashable

import pygame

DIRECTIONS = {"UP", "DOWN", "LEFT", "RIGHT"}
KEYS = {
    key: button
    for button, keys in {
        "UP": (pygame.K_UP, pygame.K_w),
        "LEFT": (pygame.K_LEFT, pygame.K_a),
        "DOWN": (pygame.K_DOWN, pygame.K_s),
        "RIGHT": (pygame.K_RIGHT, pygame.K_d),
        "A": (pygame.K_SPACE, pygame.K_RETURN, pygame.K_z),
        "B": (pygame.K_BACKSPACE, pygame.K_b, pygame.K_x),
        "MENU": (pygame.K_m, pygame.K_p),
        "HOME": (pygame.K_h,),
    }.items()
    for key in keys
}
# By position, so that the same four keys steer on an AZERTY keyboard.
KEY_POSITIONS = {
    pygame.KSCAN_W: "UP",
    pygame.KSCAN_A: "LEFT",
    pygame.KSCAN_S: "DOWN",
    pygame.KSCAN_D: "RIGHT",
}
# Start is 6, 7 or 9, by make. PlayStation and Switch pads report their cross as 11 to 14.
PAD_BUTTONS = {0: "A", 1: "B", 6: "MENU", 7: "MENU", 9: "MENU"}
PAD_BUTTONS |= {11: "UP", 12: "DOWN", 13: "LEFT", 14: "RIGHT"}
AXES = (("LEFT", "RIGHT"), ("UP", "DOWN"))
STICK_THRESHOLD = 0.5


class Controls:
    def __init__(self) -> None:
        self._held: dict[Hashable, str] = {}  # by the key, pad button or axis that holds it
        self._taps: deque[str] = deque()
        self._down: set[str] = set()
        self._pads: list[pygame.joystick.JoystickType] = []  # a pad reports only while it is kept

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            by_position = KEY_POSITIONS.get(getattr(event, "scancode", 0))
            self._set(event.key, by_position or KEYS.get(event.key))
        elif event.type == pygame.KEYUP:
            self._set(event.key, None)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            is_down = event.type == pygame.JOYBUTTONDOWN
            self._set(("button", event.button), PAD_BUTTONS.get(event.button) if is_down else None)
        elif event.type == pygame.JOYHATMOTION:
            self._tilt("hat", 0, event.value[0])
            self._tilt("hat", 1, -event.value[1])
        elif event.type == pygame.JOYAXISMOTION and event.axis < len(AXES):
            self._tilt("stick", event.axis, event.value)
        elif event.type == pygame.JOYDEVICEADDED:
            self._pads.append(pygame.joystick.Joystick(event.device_index))
        elif event.type in (pygame.JOYDEVICEREMOVED, pygame.WINDOWFOCUSLOST):
            self._held.clear()

    def next_frame(self) -> set[str]:
        """The buttons that are down in the coming frame.

        A second tap of one button waits for a frame with it up. A second direction waits too,
        because a game cannot tell in which order two presses of one frame came.
        """
        tapped: set[str] = set()
        while self._taps and self._taps[0] not in self._down | tapped:
            if self._taps[0] in DIRECTIONS and tapped & DIRECTIONS:
                break
            tapped.add(self._taps.popleft())
        self._down = tapped | set(self._held.values()).difference(self._taps)
        return self._down

    def _tilt(self, source: str, axis: int, value: float) -> None:
        self._set((source, axis), AXES[axis][value > 0] if abs(value) > STICK_THRESHOLD else None)

    def _set(self, source: Hashable, button: str | None) -> None:
        if button is None:
            self._held.pop(source, None)
        elif self._held.get(source) != button:
            self._held[source] = button
            self._taps.append(button)
