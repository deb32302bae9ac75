"""Notices that a program's file was saved."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 0.25


class Watch:
    def __init__(self) -> None:
        self._seen: dict[Path, tuple[int, int] | None] = {}
        self._next_look = 0.0
        self._is_changing = False

    def was_saved(self, paths: Iterable[Path]) -> bool:
        """Whether one of the files has changed and then settled. Editors save in several steps."""
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + POLL_SECONDS
        now = {path: _stamp(path) for path in {*paths, *self._seen}}
        changed = any(now[path] != stamp for path, stamp in self._seen.items())
        settled = self._is_changing and not changed
        self._seen, self._is_changing = now, changed
        return settled


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
