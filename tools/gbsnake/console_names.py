"""The modules and names that the console has. The simulator has exactly those, so it is asked."""

import array
from functools import cache
from pathlib import Path
from types import ModuleType

from host_shim.simulator.devices import Devices
from host_shim.simulator.drive import Drive
from host_shim.simulator.python.file import File
from host_shim.simulator.python.interpreter import Interpreter
from host_shim.simulator.python.library import NOT_SIMULATED, library

NOT_IN_EVERY_FIRMWARE = ("gamebuino_meta.collide", "builtins.reversed")
# All that firmware 0.0.2 or 0.0.5 has in the modules that are not simulated.
_IN_HARDWARE_MODULES = """
    A0 A1 A2 A3 A4 A5 AnalogIn AnalogOut D0 D1 D10 D11 D12 D13 D2 D3 D4 D5 D6 D7 D8 D9 Device
    DigitalInOut Direction DriveMode I2C IncrementalEncoder MISO MOSI OneWire PWMOut PortIn PortOut
    Pull PulseIn PulseOut RTC RX SCK SCL SDA SPI TX TouchIn UART clock devices neopixel_write ports
    set_time_source
"""
HARDWARE_NAMES = frozenset(_IN_HARDWARE_MODULES.split())
OF_OTHER_OBJECTS = """
    errno filename machine nodename release send serial_bytes_available serial_connected sysname
    throw tm_hour tm_isdst tm_mday tm_min tm_mon tm_sec tm_wday tm_yday tm_year value name
"""


@cache
def modules() -> dict[str, ModuleType]:
    drive = Drive(Path(), {})
    made = library(Devices(lambda _: None), drive, lambda _: None, False)
    return made | {"builtins": Interpreter(drive, made, bool, {}).builtins}


def is_built_in(module: str) -> bool:
    return module in modules() or module in NOT_SIMULATED


def _inside(path: str) -> dict[str, object]:
    """Return the members of a module, or of one inside a module, such as gamebuino_meta.display."""
    found: dict[str, object] = dict(modules())
    for part in filter(None, path.split(".")):
        found = vars(inner) if isinstance(inner := found.get(part), ModuleType) else {}
    return found


def members(module: str) -> set[str]:
    """Return the names in one of the console's modules, or none if they are not known."""
    return {name for name in _inside(module) if not name.startswith("__")} if module else set()


def is_certain(path: str) -> bool:
    """Whether every firmware has this module, or this member of one."""
    owner, _, name = path.rpartition(".")
    is_there = name in _inside(owner) and not name.startswith("__")
    return is_there and not path.startswith(NOT_IN_EVERY_FIRMWARE)


def at(path: str) -> object:
    """Return the console's object of this dotted name, such as "random.seed", or else None."""
    owner, _, name = path.rpartition(".")
    return _inside(owner).get(name)


def number(path: str) -> int | None:
    """Return the number of a button or a colour, and None for any other built-in."""
    value = at(path) if path.startswith("gamebuino_meta.") else None
    return value if isinstance(value, int) else None


@cache
def native_attributes() -> frozenset[str]:
    """Return every attribute that the console's own objects may have, and some that they lack."""
    kinds = (str, bytes, bytearray, list, tuple, dict, set, int, float, range, slice, memoryview)
    names = {
        name for kind in (*kinds, property, Exception, array.array, File) for name in dir(kind)
    }
    for name in modules():
        for member in members(name):
            names |= {member, *members(f"{name}.{member}")}
    return frozenset(names.union(OF_OTHER_OBJECTS.split()))
