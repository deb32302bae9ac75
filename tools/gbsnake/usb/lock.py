"""Lets one deploy or restore run at a time. The system drops the locks of a run that is killed."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from host_shim.data import data_folder

WAITING = "Another deploy or restore is running. Waiting for it to end; Ctrl-C stops."


@contextmanager
def locked(drive: Path) -> Iterator[None]:
    """Lock the data folder, whose journal serves all drives, and then this drive."""
    data_folder().mkdir(parents=True, exist_ok=True)
    lock = FileLock(data_folder() / "deploy.lock")
    with ExitStack() as held:
        try:
            held.enter_context(lock.acquire(timeout=0))
        except Timeout:
            print(WAITING, flush=True)
            held.enter_context(lock)
        # A run under sudo has another data folder. The drive has no room for a lock file,
        # but its folder can be locked as it is, where the file system allows it.
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder = os.open(drive, os.O_RDONLY)
                held.callback(os.close, folder)
                try:
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    print(WAITING, flush=True)
                    fcntl.flock(folder, fcntl.LOCK_EX)
        yield
