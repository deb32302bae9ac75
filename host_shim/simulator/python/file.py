"""What `open` returns on the console."""

import errno
import io
from collections.abc import Iterator
from typing import Any

from host_shim.simulator.drive import Drive, os_error
from host_shim.simulator.python.native import buffer
from host_shim.specs import DRIVE_BYTES


class File:
    """An open file. Each write reaches the drive at once, and line ends are never translated."""

    def __init__(
        self,
        drive: Drive,
        /,
        file: str,
        mode: str = "r",
        buffering: int = -1,
        encoding: object = None,
    ) -> None:
        self._drive, self._path = drive, "/" + drive.normal(file)
        path = self._path
        self._is_text = "b" not in mode
        self._can_read = "r" in mode or "+" in mode
        self._can_write = any(letter in mode for letter in "wax+")
        if self._can_write and not drive.writable:
            raise os_error(errno.EROFS)
        if "x" in mode and drive.is_file(path):
            raise os_error(errno.EEXIST)
        if "w" in mode or (("a" in mode or "x" in mode) and not drive.is_file(path)):
            drive.write(path, b"")
        self._data = io.BytesIO(drive.read(path))
        self._data.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)

    def read(self, size: int | None = -1, /) -> Any:
        self._allow(self._can_read)
        size = -1 if size is None else size
        if not self._is_text:
            return self._data.read(size)
        start = self._data.tell()
        enough = self._data.read(4 * size)  # a character has up to four bytes
        text = self._decoded(enough)[: size if size >= 0 else None]
        self._data.seek(start + len(text.encode(errors="surrogateescape")))
        return text

    def readinto(self, into: Any, most: int | None = None, /) -> int:
        self._allow(self._can_read)
        return self._data.readinto(memoryview(into).cast("B")[:most])

    def readline(self, size: int = -1, /) -> Any:
        self._allow(self._can_read)
        return self._decoded(self._data.readline(size))

    def readlines(self) -> list[Any]:
        return list(self)

    def write(self, data: object, /, *span: int) -> int:
        """Write `data`. As on the console, `span` may give a length, or a start and a length."""
        self._allow(self._can_write)
        part = buffer(data)[span[0] if len(span) == 2 else 0 :][: span[-1] if span else None]
        if self._data.tell() + len(part) > DRIVE_BYTES:
            raise os_error(errno.ENOSPC)
        count = self._data.write(part)
        self._drive.write(self._path, self._data.getvalue())
        return count

    def seek(self, offset: int, whence: int = 0, /) -> int:
        """Move to a place. Past its end, a writable file grows, and any other stops at the end."""
        self._allow(True)
        size = len(self._data.getbuffer())
        place = offset + (0, self._data.tell(), size)[whence]
        if place > size and self._can_write:
            self._data.seek(size)
            self.write(bytes(min(place - size, DRIVE_BYTES + 1)))
            return place
        return self._data.seek(place if 0 <= place <= size else size)

    def tell(self) -> int:
        return self._data.tell()

    def flush(self) -> None:
        self._allow(True)

    def close(self) -> None:
        self._data.close()

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _allow(self, allowed: bool) -> None:
        if self._data.closed or not allowed:
            raise os_error(errno.EINVAL if self._data.closed else errno.EACCES)

    def _decoded(self, data: bytes) -> Any:
        return data.decode(errors="surrogateescape") if self._is_text else data
