"""Decides what to remove from the drive and what to write, and whether it fits."""

import posixpath
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from gbsnake.errors import Failure
from gbsnake.payload import space
from gbsnake.payload.prepare import Payload
from gbsnake.sourcemap.maps import tag_in
from gbsnake.usb import volume
from host_shim.language import imports
from host_shim.program import BOOT_FILES, MAIN_FILES
from host_shim.specs import CLUSTER, DRIVE_BYTES, drive_for

ALL_CLUSTERS = DRIVE_BYTES + 2 * CLUSTER  # a fresh drive has already used two clusters


@dataclass(frozen=True)
class Plan:
    """Changes to a drive. Removals come first and code.py last, so old and new never mix."""

    drive: Path
    removals: list[str]  # files and folders, as the drive spells them
    writes: dict[str, bytes]  # here and below, a name that ends in "/" is a folder
    displaced: dict[str, bytes]  # every file and folder that the removals take, except litter
    outcome: dict[str, bytes | None]  # all that must then be there, and None for what must not

    def describe(self) -> list[str]:
        written = {name.lower() for name in self.writes}
        lines = [f"remove {name}" for name in self.removals if name.lower() not in written]
        removed = {name.lower() for name in self.removals}
        for name, data in self.writes.items():
            verb = "replace" if name.lower() in removed else "write"
            lines.append(
                f"make {name}" if name[-1] == "/" else f"{verb} {name} ({len(data):,} bytes)"
            )
        return lines

    def carry_out(self) -> None:
        try:
            for name in self.removals:
                volume.remove(self.drive, name)
            for name, data in self.writes.items():
                volume.write(self.drive, name, data)
        except OSError as error:
            raise volume.explained(self.drive, error) from None


def make_plan(
    drive: Path, files: Mapping[str, bytes], unwanted: Collection[str] = (), reserve: int = 0
) -> Plan:
    """Plan for the drive to hold `files`, none of `unwanted`, and `reserve` free bytes.

    An unwanted "lib" goes with all that it holds; an unwanted "lib/" only if it is left empty.
    """
    sizes = volume.contents(drive)
    spelt = {name.lower(): name for name in sizes}  # FAT ignores letter case
    wanted = {folder: b"" for name in files for folder in folders_of(name)} | dict(files)
    in_order = sorted(wanted, key=_start_order)
    writes = {n: wanted[n] for n in in_order if not _holds(drive, spelt.get(_key(n)), n, wanted[n])}

    # These sets hold names in small letters, as the keys of `spelt` are.
    ours = set(map(_key, wanted))
    to_drop = {name.lower() for name in unwanted if _key(name) not in ours}
    in_the_way = {*map(_key, writes), *to_drop}
    partial = volume.PARTIAL.lower()
    litter = {partial, *map(volume.sidecar, (*ours, *in_the_way, partial))}
    removed, gone = _removals(sizes, in_the_way | litter)

    kept = {name: size for name, size in sizes.items() if name.lower() not in gone}
    _check_space(drive, sizes, kept, writes, reserve, ours)
    removals = sorted((spelt[name] for name in removed), key=_start_order, reverse=True)
    displaced = volume.read_all(drive, {n: sizes[n] for n in sizes if n.lower() in gone - litter})
    absent = dict.fromkeys(spelt[name] for name in sorted(removed - litter - ours))
    return Plan(drive, removals, writes, displaced, {**absent, **files})


def _key(name: str) -> str:
    return name.lower().rstrip("/")


def _holds(drive: Path, there: str | None, name: str, data: bytes) -> bool:
    """Whether `there`, the drive's entry of that name if it has one, is already as wanted."""
    if there is None or name.endswith("/"):
        return there is not None and (drive / there).is_dir()
    path = drive / there
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _removals(sizes: Mapping[str, int | None], unwanted: set[str]) -> tuple[set[str], set[str]]:
    """Return the entries to remove, and then those together with all that lies inside them."""
    is_folder = {name.lower(): size is None for name, size in sizes.items()}

    def inside(folder: str) -> set[str]:
        return {name for name in is_folder if name.startswith(folder + "/")}

    removed = unwanted & is_folder.keys()
    gone = removed.union(*map(inside, removed))
    for name in sorted(is_folder, reverse=True):  # a folder comes after what it holds
        if is_folder[name] and name + "/" in unwanted and inside(name) <= gone:
            removed.add(name)
            gone.add(name)
    return removed, gone


def folders_of(name: str) -> list[str]:
    """List the folders above a file: "a/b/" and "a/" for "a/b/c"."""
    return [f"{parent}/" for parent in PurePosixPath(name).parents[:-1]]


def without(names: Collection[str], files: Mapping[str, bytes]) -> dict[str, bytes]:
    left_out = set(map(str.lower, names))
    return {name: data for name, data in files.items() if name.lower() not in left_out}


def outdated_by(payload: Payload, drive: Path) -> set[str]:
    """Name what must leave the drive: files that hide the payload, its source, and old builds."""
    sizes = volume.contents(drive)
    folders = {name.lower() for name in sizes if sizes[name] is None}
    source = (set(map(str.lower, sizes)) - folders).intersection(map(str.lower, payload.linked_in))
    builds = (mpy.name for mpy in drive.glob("*.mpy") if mpy.is_file() and tag_in(mpy.read_bytes()))
    return _shadows(payload.files, folders).union(source, *map(folders_of, source), builds)


def _shadows(files: Collection[str], folders: set[str]) -> set[str]:
    """Name what the console would run or import in place of one of `files`."""
    found: set[str] = set()
    for name in map(str.lower, files):
        stem, extension = posixpath.splitext(name)
        if order := next((names for names in (BOOT_FILES, MAIN_FILES) if name in names), None):
            found.update(order[: order.index(name)])
        elif extension in (".py", ".mpy"):
            folder, module = posixpath.split(stem)
            places = imports.places(module, imports.SEARCH_PATH if folder == "lib" else [folder])
            for place in places[: places.index(name)]:
                if not place.endswith("/") or place[:-1] in folders:
                    found.add(place.removesuffix("/"))
    return found


def _start_order(name: str) -> tuple[bool, bool, str]:
    """Sort the files that the console runs by itself to the end, code.py last."""
    return name.lower() in MAIN_FILES, name.lower() in BOOT_FILES, name


def _used(sizes: Mapping[str, int | None]) -> int:
    return sum(CLUSTER if size is None else drive_for(size) for size in sizes.values())


def _check_space(
    drive: Path,
    before: Mapping[str, int | None],
    kept: Mapping[str, int | None],
    writes: Mapping[str, bytes],
    reserve: int,
    ours: Collection[str],
) -> None:
    """Raise a Failure, naming the files in the way, unless `writes` fit beside what is `kept`."""
    needed = reserve + _used({n: None if n[-1] == "/" else len(d) for n, d in writes.items()})
    free_now = shutil.disk_usage(drive).free
    # The drive's own figure is the lower one when it has clusters that belong to no file.
    free = min(ALL_CLUSTERS - _used(kept), free_now + _used(before) - _used(kept))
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
