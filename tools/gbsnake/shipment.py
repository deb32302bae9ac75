"""The files that a program becomes on the console's drive."""

from dataclasses import dataclass
from pathlib import Path

from gbsnake.build import command as build
from gbsnake.bundle import bundle
from gbsnake.target import Target, resolve


@dataclass(frozen=True)
class Shipment:
    files: dict[str, bytes]  # by name on the drive; a name that ends in "/" is an empty folder
    linked_in: tuple[str, ...] = ()  # source files that a build has made needless on the drive
    note: str = ""  # why it was built, for the user


def pack(target: Target, force_build: bool = False, lines: bool = False) -> Shipment:
    if target.committed_build:
        folder = target.program.folder
        return Shipment(build.build(folder, lines) if lines else build.current(folder))
    return Shipment({name: path.read_bytes() for name, path in bundle(target).items()})


def files_for_drive(program: Path) -> dict[str, bytes]:
    """For host_shim, which finds it as an entry point."""
    return pack(resolve(program)).files
