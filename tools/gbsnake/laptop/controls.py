"""Turns SDL's keys and gamepads into the console's buttons."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from gbsnake.keys import AXES, KEY_NAMES, KEY_PLACES, STICK_THRESHOLD, UNKNOWN_PAD_BUTTONS, Taps

KEYS_WITH_A_WORD = {
    "up": [pygame.K_UP],
    "left": [pygame.K_LEFT],
    "down": [pygame.K_DOWN],
    "right": [pygame.K_RIGHT],
    "space": [pygame.K_SPACE],
    "enter": [pygame.K_RETURN, pygame.K_KP_ENTER],
    "backspace": [pygame.K_BACKSPACE],
}
KEYS = {
    key: button
    for name, button in KEY_NAMES.items()
    for key in KEYS_WITH_A_WORD.get(name) or [getattr(pygame, f"K_{name}")]
}
KEY_POSITIONS = {getattr(pygame, f"KSCAN_{name}"): button for name, button in KEY_PLACES.items()}
# Each make numbers its buttons in its own way. SDL's mapping gives them the same names.
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "UP",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "LEFT",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "DOWN",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "RIGHT",
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_START: "MENU",
}
FULL_TILT = 32_767


def start_pads() -> None:
    """Have SDL send an event for each gamepad, including those that are already plugged in."""
    pygame.joystick.init()
    controller.init()


class Controls(Taps):
    def __init__(self) -> None:
        super().__init__()
        self._pads: list[object] = []  # pygame closes a pad that nothing refers to
        self._unknown_pads: set[int] = set()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            by_position = KEY_POSITIONS.get(getattr(event, "scancode", 0))
            self.hold(event.key, by_position or KEYS.get(event.key))
        elif event.type == pygame.KEYUP:
            self.hold(event.key, None)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self.hold(("pad", event.button), PAD_BUTTONS.get(event.button))
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self.hold(("pad", event.button), None)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._tilt("pad's stick", event.axis, event.value / FULL_TILT)
        elif event.type == pygame.JOYDEVICEADDED:
            self._open_pad(event.device_index)
        elif event.type in (pygame.JOYDEVICEREMOVED, pygame.WINDOWFOCUSLOST):
            self.let_go()
        # A pad that SDL knows sends these events too, in its own numbers.
        elif getattr(event, "instance_id", None) in self._unknown_pads:
            self._handle_unknown_pad(event)

    def _open_pad(self, index: int) -> None:
        with suppress(pygame.error):  # it was unplugged again, or we may not open it
            if controller.is_controller(index):
                self._pads.append(controller.Controller(index))
            else:
                self._pads.append(pad := pygame.joystick.Joystick(index))
                self._unknown_pads.add(pad.get_instance_id())

    def _handle_unknown_pad(self, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYBUTTONDOWN:
            self.hold(("button", event.button), UNKNOWN_PAD_BUTTONS.get(event.button))
        elif event.type == pygame.JOYBUTTONUP:
            self.hold(("button", event.button), None)
        elif event.type == pygame.JOYHATMOTION:
            self._tilt("hat", 0, event.value[0])
            self._tilt("hat", 1, -event.value[1])
        elif event.type == pygame.JOYAXISMOTION:
            self._tilt("stick", event.axis, event.value)

    def _tilt(self, source: str, axis: int, value: float) -> None:
        if axis < len(AXES):
            button = AXES[axis][1 if value > 0 else 0]
            self.hold((source, axis), button if abs(value) > STICK_THRESHOLD else None)
