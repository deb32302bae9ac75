"""Keys and gamepads, as the events that SDL sends for them."""

import re
from types import SimpleNamespace

import pygame
import pytest
from pygame._sdl2 import controller
from pygame.event import Event

from gbsnake.keys import DIRECTIONS
from gbsnake.laptop.controls import Controls
from gbsnake.laptop.window import KEY_HELP

# Where a letter is, by the letter that QWERTY has there.
LAYOUTS = {
    "QWERTY": {},
    "QWERTZ": {"z": "y", "y": "z"},
    "AZERTY": {"a": "q", "q": "a", "z": "w", "w": "z", "m": "semicolon"},
}


def pressed(*events):
    controls = Controls()
    for event in events:
        controls.handle(event)
    return set().union(*(controls.next_frame() for _ in events))


def key(name, layout):
    name = name.lower().replace("enter", "return")
    code = getattr(pygame, "K_" + (name if len(name) == 1 else name.upper()))
    position = getattr(pygame, "KSCAN_" + LAYOUTS[layout].get(name, name).upper())
    return Event(pygame.KEYDOWN, key=code, scancode=position)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_legend_is_true_on_each_keyboard(layout):
    legend = dict(re.findall(r"(\w+): (\w+(?: or \w+)?)", " ".join(KEY_HELP)))
    for button in ("A", "B", "MENU", "HOME"):
        for name in legend[button].split(" or "):
            assert pressed(key(name, layout)) == {button}
    assert pressed(*(key(name, layout) for name in legend["Move"][-4:])) == DIRECTIONS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_friend_has_a_and_b_side_by_side_on_each_half_of_the_keyboard(layout):
    pairs = re.search(r"turns: (\w) (\w) or (\w) (\w)", " ".join(KEY_HELP)).groups()
    assert [pressed(key(name, layout)) for name in pairs] == [{"A"}, {"B"}, {"A"}, {"B"}]


def test_two_players_are_heard_in_one_frame():
    controls = Controls()
    for name in "wk":
        controls.handle(key(name, "QWERTY"))
    assert controls.next_frame() == {"UP", "B"}


def test_zqsd_steer_on_azerty():
    steered = [pressed(key(name, "AZERTY")) for name in "zqsd"]
    assert steered == [{"UP"}, {"LEFT"}, {"DOWN"}, {"RIGHT"}]


def test_the_keypads_enter_is_a():
    assert pressed(Event(pygame.KEYDOWN, key=pygame.K_KP_ENTER)) == {"A"}


@pytest.fixture
def pads(monkeypatch):
    """The events of plugging in pad 0, which SDL knows, and pad 1, which it does not."""
    monkeypatch.setattr(controller, "is_controller", lambda index: index == 0)
    monkeypatch.setattr(controller, "Controller", lambda _: object())
    monkeypatch.setattr(
        pygame.joystick, "Joystick", lambda index: SimpleNamespace(get_instance_id=lambda: index)
    )
    return [Event(pygame.JOYDEVICEADDED, device_index=index) for index in (0, 1)]


@pytest.mark.parametrize(
    ("number", "name", "buttons"),
    [
        (0, "A", {"A"}),
        (1, "B", {"B"}),
        (2, "X", set()),
        (6, "START", {"MENU"}),
        (7, "LEFTSTICK", set()),
        (9, "LEFTSHOULDER", set()),
        (13, "DPAD_LEFT", {"LEFT"}),
    ],
)
def test_a_playstation_pad_pauses_with_start_alone(pads, number, name, buttons):
    raw = Event(pygame.JOYBUTTONDOWN, instance_id=0, button=number)
    button = getattr(pygame, "CONTROLLER_BUTTON_" + name)
    mapped = Event(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=button)
    assert pressed(*pads, raw, mapped) == buttons


@pytest.mark.parametrize(
    ("axis", "value", "buttons"),
    [(0, 9000, set()), (0, 30000, {"RIGHT"}), (1, -30000, {"UP"}), (4, 30000, set())],
)
def test_the_left_stick_steers_past_half_way(pads, axis, value, buttons):
    event = Event(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)
    assert pressed(*pads, event) == buttons


def test_a_pad_that_sdl_does_not_know_still_plays(pads):
    def sent(kind, **details):
        return pressed(*pads, Event(kind, instance_id=1, **details))

    assert sent(pygame.JOYHATMOTION, value=(0, 1)) == {"UP"}
    assert sent(pygame.JOYAXISMOTION, axis=0, value=-0.9) == {"LEFT"}
    buttons = [sent(pygame.JOYBUTTONDOWN, button=number) for number in (0, 1, 2, 7, 9)]
    assert buttons == [{"A"}, {"B"}, {"MENU"}, set(), set()]
