"""Writes an animation as it happens, so that a long one needs no more memory than a short one."""

import sys
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from gbsnake.files import writing
from host_shim import Screen
from host_shim.screen import HEIGHT, WIDTH

SHORTEST_MS, LONGEST_MS = 20, 600_000  # browsers slow down less; a GIF cannot hold much more
PROGRESS_EVERY = 500


class GifWriter:
    """Writes screens to a GIF. If `total` frames is many, it shows progress on standard error."""

    def __init__(self, path: Path, scale: int, total: int = 0) -> None:
        self._path, self._scale, self._total = path, scale, total
        self._file = path.open("wb")
        self._written: Image.Image | None = None
        self._waiting: Screen | None = None  # written once its duration is known
        self._waiting_ms = 0.0
        self._frames = 0

    def add(self, screen: Screen, milliseconds: float) -> None:
        if screen != self._waiting or self._waiting_ms > LONGEST_MS:
            with writing(self._path):
                self._write_waiting()
        self._waiting = screen
        self._waiting_ms += milliseconds
        self._frames += 1
        if self._total > PROGRESS_EVERY and self._frames % PROGRESS_EVERY == 0:
            self._report("\r" if sys.stderr.isatty() else "\n")

    def close(self) -> None:
        self._waiting = self._waiting or Screen([0] * WIDTH * HEIGHT)
        with writing(self._path), self._file:
            self._write_waiting()
            self._file.write(b";")
        if self._total > PROGRESS_EVERY:
            self._report(", done\n")

    def _report(self, end: str) -> None:
        progress = f"{self._path}: {self._frames:,} of {self._total:,} frames"
        print(progress, end=end, file=sys.stderr, flush=True)

    def _write_waiting(self) -> None:
        if self._waiting is None:
            return
        image = self._waiting.image()
        box = (0, 0, *image.size)
        if self._written:
            box = ImageChops.difference(image, self._written).getbbox() or (0, 0, 1, 1)
        part = image.crop(box).quantize(256)
        size = (part.width * self._scale, part.height * self._scale)
        part = part.resize(size, Image.Resampling.NEAREST)
        if not self._written:
            self._file.writelines(GifImagePlugin.getheader(part.copy(), info={"loop": 0})[0])
        duration = max(round(self._waiting_ms, -1), SHORTEST_MS)
        offset = (box[0] * self._scale, box[1] * self._scale)
        self._file.writelines(
            GifImagePlugin.getdata(part, offset, duration=duration, include_color_table=True)
        )
        self._written, self._waiting_ms = image, 0.0
