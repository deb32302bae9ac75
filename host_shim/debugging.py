"""breakpoint() for a game. The debugger is the laptop's, and stops in the game's own frame."""

import os
import pkgutil
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from host_shim.errors import PROGRAM_MARK

STEPPED_OVER = {"host_shim.*", "gbsnake.*"}  # the debugger does not step into the simulator


def standard_module(name: str) -> ModuleType:
    """Import from the standard library. pdb imports `code`, and must not get a game's code.py."""
    path = sys.path[:]
    sys.path[:] = [os.path.dirname(os.__file__), *path]
    try:
        return import_module(name)
    finally:
        sys.path[:] = path


def is_under_a_debugger() -> bool:
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID):
        return True
    return sys.gettrace() is not None


def is_in_a_game() -> bool:
    """Whether we were called, however indirectly, by a program on the simulator."""
    return any(PROGRAM_MARK in frame.f_builtins for frame, _ in traceback.walk_stack(None))


def is_quitting(error: BaseException) -> bool:
    """Whether this is the exception with which pdb's `q` ends a program."""
    return type(error).__name__ == "BdbQuit"


def ends_the_tests(error: BaseException) -> bool:
    """Whether this is the exception with which `q` ends a run of pytest."""
    return type(error).__module__ == "_pytest.outcomes" and type(error).__name__ == "Exit"


class Breakpoint:
    """A game's breakpoint(). Python's own would ask the console's importer for pdb, and fail."""

    def __init__(self, folder: Path, before_stop: Callable[[], object]) -> None:
        self._folder, self._before_stop = folder, before_stop

    @property
    def __call__(self) -> Callable[..., Any]:
        """The debugger to call. It stops in its caller, so a method here would stop in the shim."""
        self._before_stop()
        if sys.breakpointhook is not sys.__breakpointhook__:  # debugpy, say
            return sys.breakpointhook
        named = os.environ.get("PYTHONBREAKPOINT") or "pdb.set_trace"
        if named == "0":
            return lambda *_, **__: None
        pdb = standard_module("pdb")
        hook: Callable[..., Any] = pkgutil.resolve_name(named)
        is_plain = hook is pdb.set_trace and hook.__module__ == "pdb"  # pytest puts its own there
        return self._prompt(pdb) if is_plain else hook

    def _prompt(self, pdb: ModuleType) -> Callable[..., Any]:
        debugger = pdb.Pdb(skip=STEPPED_OVER)
        look_elsewhere = debugger.lookupmodule

        def find_file(name: str) -> str | None:
            """Look in the game's folder first, so that `b rules.py:12` works from any folder."""
            path = self._folder / name
            return str(path) if path.is_file() else look_elsewhere(name)

        debugger.lookupmodule = find_file
        stop: Callable[..., Any] = debugger.set_trace
        return stop
