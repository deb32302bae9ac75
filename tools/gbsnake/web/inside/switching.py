"""Stands in for the greenlet package, which the simulator needs and Pyodide lacks.

A greenlet is a function that can be paused and resumed. Here the browser does the pausing, by
JavaScript Promise Integration, so the page needs no worker and no special headers.
"""

import asyncio
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from pyodide.ffi import run_sync  # type: ignore[import-not-found]


class GreenletExit(BaseException):
    pass


class Alarm(asyncio.Future[None]):
    """Pauses whoever calls wait() until someone calls ring().

    An ordinary future would also wait for a turn of the browser's event loop. That takes a
    millisecond, and a page that is closing never gets one.
    """

    _sleeper: Callable[[Any], object] | None = None

    def wait(self) -> None:
        run_sync(self)

    def ring(self) -> None:
        if not self.done():
            self.set_result(None)
            if self._sleeper:
                self._sleeper(self)

    def add_done_callback(self, callback: Callable[[Any], object], /, **_: object) -> None:
        if self.done():
            callback(self)
        else:
            self._sleeper = callback


class greenlet:
    """Calls `run` at the first switch(). With no `run`, it stands for the main program."""

    current: "greenlet | None" = None

    def __init__(self, run: Callable[[], object] | None = None) -> None:
        self.parent = greenlet.current
        self.dead = False
        self.gr_frame: FrameType | None = None
        self._run = run
        self._alarm: Alarm | None = None
        self._handed: object = None  # a value to return, or an exception to raise

    def switch(self, value: object = None) -> Any:
        """Pause the caller and resume this greenlet. Return what is handed back to the caller."""
        caller = getcurrent()
        caller.gr_frame, caller._alarm = sys._getframe(1), Alarm()
        self._wake(value)
        caller._alarm.wait()
        caller.gr_frame = None
        if isinstance(caller._handed, BaseException):
            raise caller._handed
        return caller._handed

    def throw(self) -> None:
        """End this greenlet, by raising GreenletExit where it is paused."""
        if self.gr_frame:
            self.switch(GreenletExit())
        self.dead = True

    def _wake(self, value: object) -> None:
        greenlet.current, self._handed = self, value
        if self._alarm:
            self._alarm.ring()
        else:
            asyncio.get_event_loop().call_soon(self._live)  # on a stack of its own

    def _live(self) -> None:
        assert self._run and self.parent
        try:
            outcome = self._run()
        except GreenletExit:
            outcome = None
        except BaseException as error:
            outcome = error
        self.dead = True
        self.parent._wake(outcome)


def getcurrent() -> greenlet:
    assert greenlet.current
    return greenlet.current


greenlet.current = greenlet()
