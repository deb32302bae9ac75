"""Counts space as the console's drive does."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from gbsnake.payload.selection import select_files
from gbsnake.project.settings import SaveFile
from gbsnake.project.target import Target
from host_shim.specs import CLUSTER, DRIVE_BYTES, drive_for

MOST_LISTED = 8
FEATURES = "features.py"  # by custom, where a game has its switches


def space_for(sizes: Mapping[str, int]) -> int:
    """Count the bytes of drive that files take: whole clusters, and one for each folder."""
    folders = {parent for name in sizes for parent in PurePosixPath(name + "x").parents[:-1]}
    return sum(map(drive_for, sizes.values())) + CLUSTER * len(folders)


def budget(files: Mapping[str, bytes], save: SaveFile | None) -> tuple[dict[str, int], int]:
    """Return the size of each file, the save included, and the room that a fresh drive has."""
    sizes = {name: len(data) for name, data in files.items()}
    if save is None:
        return sizes, DRIVE_BYTES
    return sizes | {save.name: save.size}, DRIVE_BYTES - CLUSTER  # for boot_out.txt to grow into


def itemised(sizes: Mapping[str, int]) -> str:
    """Word a list of the largest files, each with the space that it takes."""
    names = sorted(sizes, key=lambda name: -sizes[name])
    listed = ", ".join(f"{name} ({drive_for(sizes[name]):,})" for name in names[:MOST_LISTED])
    return listed + (f" and {len(names) - MOST_LISTED} more" if names[MOST_LISTED:] else "")


def features_advice(target: Target) -> str:
    """Say how to make room by switching a part of the game off. Empty if it has no switch on."""
    for name, path in select_files(target).items():
        if path.name == FEATURES and b"True" in path.read_bytes():
            return (
                f"To make room, open {name} and set a feature that you can do without to False. "
                "The build then leaves it out, which frees both drive and heap."
            )
    return ""
