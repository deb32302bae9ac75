"""Writes a built game's files into a folder: its cartridge/, or a console's drive, or any other."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from gbsnake.errors import Failure
from gbsnake.files import in_any_case, write_whole
from gbsnake.project.stamp import is_built, is_stamped, stamped_save
from gbsnake.project.target import OUT_FOLDER, Target
from gbsnake.sourcemap import maps
from host_shim.data import data_folder

# In the data folder. A data file carries no stamp, so this lists those that builds have copied.
COPIED = "builds/copied.txt"


def refresh_committed(target: Target, files: Mapping[str, bytes]) -> None:
    """Bring cartridge/ up to date, if the game's settings say that it keeps one."""
    if target.committed_build == target.out and write_cartridge(files, target.out):
        print(f"The source had changed: built {target.out.name}/ afresh.")


def write_cartridge(files: Mapping[str, bytes], out: Path) -> list[str]:
    """Write the files, over none but a build's, and return the names of those that changed."""
    # Nobody plays in a game's own cartridge/, so all the data there came from a build.
    is_own = out.name == OUT_FOLDER and is_built(out) and not (out / "boot_out.txt").exists()
    files = files if is_own else _sparing_the_save(files, out)
    old = {name: (out / name).read_bytes() for name in files if (out / name).is_file()}
    changed = [name for name in files if old.get(name) != files[name] and name[-1] != "/"]
    copied = _copied_before()
    for name in filter(old.get, changed):
        was_copied = (is_own and name != "boot.py") or _fingerprint(name, old[name]) in copied
        if not was_copied and not _is_made_by_a_build(old[name]):
            raise Failure(
                f"{out / name} is not from a build, and would be lost. Move it, or choose another "
                "folder; for a console's drive use `gbsnake deploy`, which keeps a backup."
            )
    _note_copies(files, copied)
    for path in filter(Path.is_file, out.glob("*.mpy")):
        was_loaded = f"'{path.name}'".encode() in old.get("code.py", b"")
        if was_loaded and path.name not in files and _is_made_by_a_build(path.read_bytes()):
            path.unlink()
    for name in files:
        if name in changed:
            write_whole(out / name, files[name])
        elif name.endswith("/"):
            (out / name).mkdir(parents=True, exist_ok=True)
    return changed


def _sparing_the_save(files: Mapping[str, bytes], out: Path) -> Mapping[str, bytes]:
    """Return the files less the game's starting save, if the folder has a save of that name."""
    save = stamped_save(files["code.py"], out / "code.py")
    if save is None or save.name not in files:
        return files
    for path in filter(Path.is_file, in_any_case(out / save.name)):
        if path.read_bytes() != files[save.name]:
            print(f"{path} may be a player's save, so it is left as it is.")
        return {name: data for name, data in files.items() if name != save.name}
    return files


def _is_made_by_a_build(data: bytes) -> bool:
    return is_stamped(data) or maps.tag_in(data) is not None


def _fingerprint(name: str, data: bytes) -> bytes:
    return hashlib.sha256(ascii(name).encode() + data).hexdigest().encode()


def _copied_before() -> set[bytes]:
    with suppress(OSError):
        return set((data_folder() / COPIED).read_bytes().split())
    return set()


def _note_copies(files: Mapping[str, bytes], known: set[bytes]) -> None:
    """Add the build's data files to the list. Without it a later build refuses, and loses none."""
    new = {
        _fingerprint(name, data) for name, data in files.items() if not _is_made_by_a_build(data)
    }
    if new - known:
        with suppress(OSError):
            write_whole(data_folder() / COPIED, b"\n".join(sorted(known | new)))
