"""A cartridge is a folder on the laptop that holds a built game's files. This writes one."""

from collections.abc import Mapping
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import write_whole
from gbsnake.project.stamp import is_built, is_stamped, stamped_save
from gbsnake.project.target import Target
from gbsnake.sourcemap import maps


def refresh_committed(target: Target, files: Mapping[str, bytes]) -> None:
    if target.committed_build == target.out and write_cartridge(files, target.out):
        print(f"The source had changed: built {target.out.name}/ afresh.")


def write_cartridge(files: Mapping[str, bytes], out: Path) -> list[str]:
    """Returns the names of the files that changed."""
    players_save = _players_save(out)
    files = {name: data for name, data in files.items() if name.lower() != players_save}
    old = {name: (out / name).read_bytes() for name in files if (out / name).is_file()}
    changed = [name for name in files if old.get(name) != files[name] and name[-1] != "/"]
    for name in changed:
        was_copied_in = is_built(out) and name != "boot.py"
        if old.get(name) and not was_copied_in and not _is_made_by_a_build(old[name]):
            raise Failure(
                f"{out / name} is not from a build, and would be lost. Choose another folder; "
                "for a console's drive use `gbsnake deploy`, which keeps a backup."
            )
    for path in filter(Path.is_file, out.glob("*.mpy")):
        is_old_name = path.name not in files and f"'{path.name}'".encode() in old.get(
            "code.py", b""
        )
        if is_old_name and _is_made_by_a_build(path.read_bytes()):
            path.unlink()
    for name in files:
        if name in changed:
            write_whole(out / name, files[name])
        elif name.endswith("/"):
            (out / name).mkdir(parents=True, exist_ok=True)
    return changed


def _players_save(out: Path) -> str:
    """Its name in small letters, if `out` is a console's drive, or a copy of one, that has it."""
    if not (is_built(out) and (out / "boot_out.txt").exists()):
        return ""
    save = stamped_save(out / "code.py")
    name = save.name.lower() if save else ""
    return name if any(path.name.lower() == name for path in out.iterdir()) else ""


def _is_made_by_a_build(data: bytes) -> bool:
    return is_stamped(data) or maps.tag_in(data) is not None
