"""The console's standard modules, with only the names that it has."""

import collections
import errno
import math
import time
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from host_shim.errors import describe, not_simulated
from host_shim.language.floats import Float
from host_shim.language.numbers import LARGEST, fit, integer, real
from host_shim.simulator.api import gamebuino_meta
from host_shim.simulator.devices import Devices
from host_shim.simulator.drive import Drive, os_error
from host_shim.simulator.memory import USED_HEAP
from host_shim.simulator.python.buffers import Array, struct_function
from host_shim.simulator.python.native import anything, module, native
from host_shim.simulator.python.random import random_module

NOT_SIMULATED = frozenset({
    "analogio", "board", "busio", "digitalio", "neopixel_write", "pulseio", "rotaryio", "rtc",
    "samd", "touchio", "usb_hid", "usb_midi",
})  # fmt: skip
MATH_NAMES = """
    acos asin atan atan2 ceil copysign cos degrees exp fabs floor fmod frexp isfinite isinf isnan
    ldexp log modf pow radians sin sqrt tan trunc
"""
STRUCT_NAMES = "calcsize pack pack_into unpack unpack_from"
YEAR_2000 = 946_684_800


class ReloadException(BaseException):
    """Raised by supervisor.reload(). It ends this run of code.py, and the next one starts."""


def library(
    devices: Devices, drive: Drive, write: Callable[[str], object], is_boot: bool
) -> dict[str, ModuleType]:
    """Make a fresh copy of every simulated module but `builtins`, and return them by name."""

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        devices.sleep(round(1000 * seconds))

    def remount(
        path: str, readonly: bool = False, *, disable_concurrent_write_protection: bool = False
    ) -> None:
        if path != "/":
            raise os_error(errno.EINVAL)
        if not is_boot:
            raise RuntimeError("Cannot remount '/' when USB is active.")
        drive.writable = not readonly

    modules = [
        gamebuino_meta(devices),
        random_module(devices.random),
        _os(drive),
        _sys(write),
        module("array", array=Array),
        module("collections", namedtuple=native(_namedtuple, anything, anything)),
        module("struct", **{name: struct_function(name) for name in STRUCT_NAMES.split()}),
        module(
            "math",
            e=Float(math.e),
            pi=Float(math.pi),
            **{name: _in_floats(getattr(math, name)) for name in MATH_NAMES.split()},
        ),
        module(
            "time",
            monotonic=native(lambda: Float(devices.read_clock() / 1000)),
            sleep=native(sleep, real),
            struct_time=time.struct_time,
        ),
        module(
            "gc",
            isenabled=native(lambda: True),
            mem_free=native(devices.memory.free_heap),
            mem_alloc=native(lambda: USED_HEAP),
            **_ignored("collect disable enable"),
        ),
        module(
            "micropython",
            const=native(anything, anything),
            **_ignored("heap_lock heap_unlock kbd_intr opt_level"),
        ),
        module(
            "storage",
            remount=remount,
            **_refused("storage", "VfsFat erase_filesystem getmount mount umount"),
        ),
        module(
            "supervisor",
            runtime=SimpleNamespace(serial_connected=True, serial_bytes_available=False),
            reload=native(_reload),
            set_next_stack_limit=native(devices.memory.set_next_stack_limit, integer),
            **_ignored("disable_autoreload enable_autoreload set_rgb_status_brightness"),
        ),
        module(
            "microcontroller",
            nvm=None,
            delay_us=native(lambda microseconds: devices.sleep(microseconds / 1000), integer),
            **_ignored("disable_interrupts enable_interrupts"),
            **_refused("microcontroller", "Pin Processor RunMode cpu on_next_reset pin reset"),
        ),
    ]
    return {made.__name__: made for made in modules}


def _reload() -> NoReturn:
    raise ReloadException


def _os(drive: Drive) -> ModuleType:
    def stat(path: str) -> tuple[int, ...]:
        if drive.normal(path) and drive.on_laptop(path):
            raise OverflowError("small int overflow (os.stat fails on files dated after 2004)")
        size = 0 if drive.is_folder(path) else len(drive.read(path))
        return (0x4000 if drive.is_folder(path) else 0x8000, *[0] * 5, size, *[YEAR_2000] * 3)

    uname = SimpleNamespace(
        sysname="samd21",
        nodename="samd21",
        release="0.0.5",
        version="0.0.5 on 2019-05-03",
        machine="Gamebuino with samd21g18",
    )

    def remove(path: str, folder: bool = False) -> None:
        if drive.writable and (drive.is_file(path) if folder else drive.is_folder(path)):
            raise os_error(errno.ENOTDIR if folder else errno.EISDIR)
        drive.remove(path)

    return module(
        "os",
        sep="/",
        chdir=native(drive.chdir, anything),
        getcwd=native(lambda: drive.cwd),
        listdir=native(drive.listdir, anything, required=0),
        mkdir=native(drive.mkdir, anything),
        rename=native(drive.rename, anything, anything),
        remove=native(remove, anything),
        rmdir=native(lambda path: remove(path, folder=True), anything),
        unlink=native(remove, anything),
        stat=native(stat, anything),
        uname=native(lambda: uname),
        **_ignored("sync"),
        **_refused("os", "statvfs urandom"),
    )


def _sys(write: Callable[[str], object]) -> ModuleType:
    def leave(status: object = None) -> NoReturn:
        raise SystemExit(status)

    serial = SimpleNamespace(write=write)
    return module(
        "sys",
        platform="host_shim",  # the one way for a program to tell that this is a laptop
        implementation=SimpleNamespace(name="circuitpython", version=(0, 0, 5)),
        version="3.4.0",
        version_info=(3, 4, 0),
        byteorder="little",
        maxsize=LARGEST,
        argv=[],
        path=["", "/", ".frozen", "/lib"],
        modules={},
        exit=leave,
        stdout=serial,
        stderr=serial,
        print_exception=lambda error, file=serial: file.write(describe(error) + "\n"),
        **_refused("sys", "stdin"),
    )


def _in_floats(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        try:
            return fit(function(*arguments))
        except OverflowError:
            if function in (math.ceil, math.floor, math.trunc):
                raise ValueError("float too big") from None
            return Float(math.inf)

    return call


def _namedtuple(name: str, fields: Any) -> Any:
    if not isinstance(fields, list | tuple):
        raise TypeError('namedtuple() takes a tuple of names on the console, as in ("x", "y")')
    return collections.namedtuple(name, fields)


def _ignored(names: str) -> dict[str, Any]:
    """Return functions of these names that do nothing, for things that a laptop lacks."""
    return dict.fromkeys(names.split(), lambda *_: None)


class _Refused:
    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise not_simulated(self._name)

    __getattr__ = __call__


def _refused(owner: str, names: str) -> dict[str, Any]:
    return {name: _Refused(f"{owner}.{name}") for name in names.split()}
