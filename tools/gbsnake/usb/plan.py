"""Decides what to remove from the drive and what to write, and whether it fits."""

import posixpath
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gbsnake import space
from gbsnake.errors import Failure
from gbsnake.usb import drive as drives
from host_shim.program import BOOT_FILES, MAIN_FILES
from host_shim.specs import CLUSTER, DRIVE_BYTES

ALL_CLUSTERS = DRIVE_BYTES + 2 * CLUSTER  # a fresh drive has used two


@dataclass(frozen=True)
class Plan:
    """Removals come first and code.py goes last, so old and new files never run together."""

    drive: Path
    removals: list[str]  # files and folders, as the drive spells them
    writes: dict[str, bytes]
    displaced: dict[str, bytes]  # every file that the removals take, litter aside

    def describe(self) -> list[str]:
        written = {name.lower() for name in self.writes}
        lines = [f"remove {name}" for name in self.removals if name.lower() not in written]
        removed = {name.lower() for name in self.removals}
        for name, data in self.writes.items():
            verb = "replace" if name.lower() in removed else "write"
            lines.append(f"{verb} {name} ({len(data):,} bytes)")
        return lines

    def carry_out(self) -> None:
        try:
            for name in self.removals:
                drives.remove(self.drive, name)
            for name, data in self.writes.items():
                drives.write(self.drive, name, data)
        except OSError as error:
            raise drives.explained(self.drive, error) from None


def make_plan(
    drive: Path, files: Mapping[str, bytes], unwanted: Collection[str] = (), reserve: int = 0
) -> Plan:
    """To have `files` on the drive, none of `unwanted`, and `reserve` bytes free."""
    sizes = drives.contents(drive)
    spelt = {name.lower(): name for name in sizes}  # FAT ignores letter case

    def holds(name: str, data: bytes) -> bool:
        there = spelt.get(name.lower(), "")
        return sizes.get(there) == len(data) and (drive / there).read_bytes() == data

    writes = {n: files[n] for n in sorted(files, key=_start_order) if not holds(n, files[n])}
    folders = {str(parent).lower() for name in files for parent in PurePosixPath(name).parents}
    going = {name.lower() for name in (*writes, *unwanted)}
    going |= {name for name in folders if sizes.get(spelt.get(name, "")) is not None}
    litter = {_sidecar(name.lower()) for name in (*files, *going, drives.PARTIAL)}
    litter.add(drives.PARTIAL.lower())
    removals = [spelt[name] for name in spelt if name in going | litter]
    removals.sort(key=_start_order, reverse=True)

    gone = {n for n in sizes if any(n == r or n.startswith(r + "/") for r in removals)}
    kept = {name: size for name, size in sizes.items() if name not in gone}
    _check_space(drive, sizes, kept, writes, reserve, {name.lower() for name in files})
    displaced = {
        name: (drive / name).read_bytes()
        for name in sorted(gone)
        if sizes[name] is not None and name.lower() not in litter
    }
    return Plan(drive, removals, writes, displaced)


def shadows(files: Collection[str], drive: Path) -> set[str]:
    """What the console would run or import in place of one of `files`."""
    found: set[str] = set()
    folders = {name.lower() for name, size in drives.contents(drive).items() if size is None}
    for name in map(str.lower, files):
        stem, extension = posixpath.splitext(name)
        if order := next((names for names in (BOOT_FILES, MAIN_FILES) if name in names), None):
            found.update(order[: order.index(name)])
        elif extension in (".py", ".mpy"):
            found |= {stem} & folders | {stem + ".py"}
            if (in_root := stem.removeprefix("lib/")) != stem and "/" not in in_root:
                found |= {in_root} & folders | {in_root + ".py", in_root + ".mpy"}
    ours = {str(part).lower() for name in files for part in (name, *PurePosixPath(name).parents)}
    return found - ours


def _start_order(name: str) -> tuple[bool, bool, str]:
    return name.lower() in MAIN_FILES, name.lower() in BOOT_FILES, name


def _sidecar(name: str) -> str:
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "._" + file)


def _used(sizes: Mapping[str, int | None]) -> int:
    return sum(CLUSTER if size is None else space.rounded(size) for size in sizes.values())


def _check_space(
    drive: Path,
    before: Mapping[str, int | None],
    kept: Mapping[str, int | None],
    writes: Mapping[str, bytes],
    reserve: int,
    ours: Collection[str],
) -> None:
    folders = {str(parent).lower() for name in writes for parent in PurePosixPath(name).parents}
    new_folders = folders - {".", *map(str.lower, kept)}
    needed = _used({name: len(data) for name, data in writes.items()} | dict.fromkeys(new_folders))
    needed += reserve
    # The drive's own figure is the lower one when it has clusters that belong to no file.
    free = min(ALL_CLUSTERS - _used(kept), drives.free_bytes(drive) + _used(before) - _used(kept))
    if needed and needed > free:
        others = {n: size for n, size in kept.items() if size and n.lower() not in ours}
        others.pop("boot_out.txt", None)
        advice = "Empty its trash, or see Troubleshooting in docs/console.md."
        if others:
            advice = f"In the way: {space.itemised(others)}. Move some to the laptop."
        raise Failure(
            f"Not enough room on {drive}: {needed:,} bytes are needed and {max(free, 0):,} "
            f"would be free. {advice} Nothing was changed."
        )
