"""The gamebuino_meta module: each function, and how the firmware reads its arguments."""

import sys
from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any

from host_shim.language.numbers import int8, int16, uint8, uint16
from host_shim.simulator import collide, gui
from host_shim.simulator.devices import Devices
from host_shim.simulator.graphics import shapes, sprites, text
from host_shim.simulator.graphics.surface import Surface
from host_shim.simulator.python.native import anything, buffer, module, native
from host_shim.specs import BUTTONS


def gamebuino_meta(devices: Devices) -> ModuleType:
    buttons = devices.buttons

    def sending(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a function that sends the screen, so that it first checks for enough stack."""

        def call(*arguments: object) -> Any:
            only_starts_a_frame = name in ("update", "waitForUpdate") and not devices.is_in_frame
            if not only_starts_a_frame:
                devices.before_sending(name)
            return function(*arguments)

        return call

    keyboard = sending("gui.keyboard", partial(gui.keyboard, devices))
    return module(
        "gamebuino_meta",
        begin=native(cache(sending("begin", lambda: None))),  # only the first call shows the logo
        update=native(sending("update", devices.update)),
        waitForUpdate=native(sending("waitForUpdate", devices.wait_for_update)),
        updateDisplay=native(sending("updateDisplay", devices.update_display)),
        setFrameRate=native(devices.set_frame_rate, uint8),
        getCpuLoad=native(lambda: 0),
        getFreeRam=native(devices.memory.free_heap),
        getDefaultName=native(lambda: "gamebuinian"),
        loader=native(sys.exit),
        display=_display(devices.display),
        lights=module("lights", **_painting(devices.lights)),
        color=module("color", **sprites.COLORS),
        buttons=module(
            "buttons",
            pressed=native(buttons.pressed, uint8),
            released=native(buttons.released, uint8),
            held=native(buttons.held, uint8, uint16),
            repeat=native(buttons.repeat, uint8, uint16),
            timeHeld=native(buttons.time_held, uint8),
            **{name: number for number, name in enumerate(BUTTONS)},
        ),
        collide=module(
            "collide",
            rectRect=native(collide.rect_rect, *[int16] * 8),
            pointRect=native(collide.point_rect, int16, int16, *[uint16] * 4),
            circleCircle=native(collide.circle_circle, *[int16] * 6),
            pointCircle=native(collide.point_circle, *[int16] * 5),
        ),
        gui=module(
            "gui",
            menu=native(sending("gui.menu", partial(gui.menu, devices)), buffer, anything),
            keyboard=native(keyboard, buffer, buffer, uint8, required=1),
            popup=native(partial(gui.popup, devices), buffer, uint8),
        ),
    )


def _painting(surface: Surface) -> dict[str, Any]:
    """Make the drawing functions that `display` and `lights` have in common."""
    return {
        "clear": native(surface.clear, uint16, required=0),
        "fill": native(surface.fill, uint16, required=0),
        "setColor": native(surface.set_color, uint16),
        "drawPixel": native(surface.pixel, int16, int16, uint16, required=2),
        "fillRect": native(surface.fill_rect, *[int16] * 4),
    }


def _display(surface: Surface) -> ModuleType:
    def shape(draw: Any, parameters: int) -> Any:
        return native(partial(draw, surface), *[int16] * parameters)

    def set_font_size(size: int) -> None:
        surface.pen.font_size = size or 1

    return module(
        "display",
        **_painting(surface),
        width=native(lambda: surface.width),
        height=native(lambda: surface.height),
        print=native(partial(_print, surface, b""), *[anything] * 3, required=1),
        println=native(partial(_print, surface, b"\n"), *[anything] * 3, required=1),
        setFontSize=native(set_font_size, uint8),
        drawLine=shape(shapes.line, 4),
        drawRect=shape(shapes.rect, 4),
        drawRoundRect=shape(shapes.round_rect, 5),
        fillRoundRect=shape(shapes.fill_round_rect, 5),
        drawCircle=shape(shapes.circle, 3),
        fillCircle=shape(shapes.fill_circle, 3),
        drawTriangle=shape(shapes.triangle, 6),
        fillTriangle=shape(shapes.fill_triangle, 6),
        drawBitmap=native(partial(sprites.bitmap, surface), int8, int8, buffer, int8, required=3),
        drawImage=native(partial(sprites.image, surface), int8, int8, buffer),
    )


def _print(surface: Surface, ending: bytes, *arguments: object) -> None:
    """Draw (text) or (x, y, text). Two arguments draw nothing; with three, `ending` is left off."""
    *position, value = arguments
    if len(position) == 1:
        return
    if type(value) is int:
        value = str(value)
    if not isinstance(value, str | bytes):
        raise TypeError(f"can't convert '{type(value).__name__}' object to str implicitly")
    if position:
        surface.pen.x, surface.pen.y = map(int16, position)
    text.write(surface, buffer(value).partition(b"\0")[0] + (b"" if position else ending))
