"""The files that a program becomes on the console's drive."""

from pathlib import Path

from gbsnake import project
from gbsnake.build import command as build
from gbsnake.bundle import bundle


def files_for_drive(program: Path) -> dict[str, bytes]:
    if project.is_snake(program):
        return build.current(project.game_folder())
    return {name: path.read_bytes() for name, path in bundle(program).items()}
