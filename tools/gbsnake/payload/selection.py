"""Works out which of a program's files belong on the console's drive."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from gbsnake.art.module import refresh_sprites
from gbsnake.art.pictures import FOLDER as ART
from gbsnake.errors import Failure
from gbsnake.files import is_litter, is_partial, refuse_huge
from gbsnake.payload.flash import game_in
from gbsnake.payload.mentions import begun_by, parsed, paths_in, strings_in
from gbsnake.project.settings import FILE
from gbsnake.project.stamp import is_built, is_page
from gbsnake.project.target import Target, bundled_settings
from host_shim.program import Program, locate
from host_shim.simulator.drive import Drive

LAPTOP_ONLY = (
    ".*", "__pycache__", "venv", "tests", "docs", "test_*.py", "conftest.py", "*.md", "*.pyc",
    "*.pyi", "*.toml", "*~", "readme*", "license*", "makefile", "requirements*.txt",
    "system volume information", "boot_out.txt", "*.gpl",
    "gamebuino_meta", "gamebuino_meta.py",  # a stand-in for the editor: the console has its own
)  # fmt: skip
MOST_FILES = 500  # more than the drive's directory can list
KEEP_IT_HERE = (
    'Move it out of the game\'s folder, or write leave-out = ["NAME"] under [tool.gbsnake] in '
    "pyproject.toml."
)
Files = dict[str, Path]  # by name on the drive; a name that ends in "/" is an empty folder


def select_files(target: Target) -> Files:
    """Choose the files that the program uses or its settings list, or else its whole folder."""
    main = target.program.main
    if target.is_package:
        return dict(_Folder(target).under(main.parent.name))
    refresh_sprites(target)
    folder = _Folder(target)
    found = folder.used | folder.listed()
    if target.goes_whole and not target.settings.files:
        found = dict(folder.under("", but=ART)) | found
    if save := target.settings.save:
        found = {name: found[name] for name in found if name.lower() != save.name.lower()}
        found |= _starting_save(target)
    others = {name: file for name, file in found.items() if file != main}
    return {name: others[name] for name in others if name.lower() != "code.py"} | {"code.py": main}


def unnamed_files(target: Target) -> Files:
    """Return the files that the program never names, which go only because their folder does."""
    folder = _Folder(target)
    files = select_files(target)
    named = {*folder.used, *folder.listed(), *begun_by(folder.strings, files), "code.py"}
    named.update(_starting_save(target))
    return {name: file for name, file in files.items() if name not in named}


def as_simulated(target: Target) -> Program:
    """Return the program to simulate. It sees its folder's save only if `deploy` copies that."""
    save = target.settings.save
    if save and not _starting_save(target):
        return replace(target.program, left_behind=(save.name,))
    return target.program


def _starting_save(target: Target) -> Files:
    """Return the save in the game's folder, if the setting `files` names it or it is a build."""
    save, drive = target.settings.save, Drive(target.program.folder, {})
    if save is None:
        return {}
    listed = (drive.normal(entry).lower() for entry in target.settings.files)
    is_meant = save.name.lower() in listed or is_built(target.program.folder)
    path = drive.on_laptop(save.name)
    return {save.name: path} if is_meant and path and path.is_file() else {}


def contents(files: Files) -> dict[str, bytes]:
    refuse_huge(files.values(), KEEP_IT_HERE)
    return {name: b"" if name.endswith("/") else path.read_bytes() for name, path in files.items()}


def _is_for_the_card(path: Path) -> bool:
    """Whether `build --sd` wrote this folder, or everything in it."""
    inside = [each for each in path.glob("[!.]*") if not each.is_symlink()]
    if any(game_in(each) is not None for each in inside):
        return True
    if not inside:
        return any(map(is_partial, path.glob(".*")))  # a build was killed while it wrote here
    return all(map(_is_for_the_card, inside))


class _Folder:
    """A game's folder, seen through the simulator's drive so that all commands agree on it."""

    def __init__(self, target: Target) -> None:
        self._target, self._path = target, target.program.folder
        self._drive, self._seen = Drive(self._path, {}), set[str]()
        # A save file on the laptop must never take the place of the console's.
        saves = filter(None, (target.settings.save, bundled_settings().save))
        save_names = (glob.escape(save.name) for save in saves)
        patterns = (*LAPTOP_ONLY, *save_names, *target.settings.leave_out)
        self._left_out = [self._drive.normal(pattern).lower() for pattern in patterns]
        self.strings: list[str] = []
        self.used = self._follow_mentions()

    def under(self, name: str, but: str = "") -> Iterator[tuple[str, Path]]:
        """Yield this file, or each file in this folder that is for the console, except `but`."""
        path = self._path / name
        self._seen.add(name)
        if len(self._seen) > MOST_FILES:
            raise Failure(
                f"{self._path} holds over {MOST_FILES} files, and the console's drive cannot. "
                "Give the game a folder of its own, or name its .py file."
            )
        if path.is_file():
            yield name, path
        elif path.is_dir() and not (name and is_built(path)):
            inside = [f"{name}/{each}".lstrip("/") for each in sorted(os.listdir(path))]
            wanted = (n for n in inside if n.lower() != but and self._is_for_console(n))
            found = [pair for each in wanted for pair in self.under(each)]
            yield from found
            if name and not found:
                yield name + "/", path

    def listed(self) -> Files:
        """Collect the files that the setting `files` names."""
        found: Files = {}
        for entry in self._target.settings.files:
            pattern = self._drive.normal(entry)
            if path := self._drive.on_laptop(pattern):  # which overrides leave-out
                name = self._drive.normal(path.relative_to(self._drive.folder).as_posix())
                found.update(self.under(name))
                continue
            for name in filter(self._is_for_console, self._matching(pattern, entry)):
                found.update(self.under(name))
        return found

    def _matching(self, pattern: str, entry: str) -> list[str]:
        # Within a name ** is just *, as in a shell. Before Python 3.13, pathlib refuses it there.
        parts = [part if part == "**" else re.sub(r"\*+", "*", part) for part in pattern.split("/")]
        try:
            paths = sorted(self._path.glob("/".join(parts)))
        except (ValueError, NotImplementedError, OSError):  # no file could have such a name
            paths = []
        if not paths:
            deeper = ' To look in every folder, write it like "**/*.txt".' if "*" in entry else ""
            raise Failure(
                f"{self._path / FILE}: files has {entry!r}, and there is none such.{deeper}"
            )
        return [self._drive.normal(path.relative_to(self._path).as_posix()) for path in paths]

    def _is_for_console(self, name: str) -> bool:
        spellings = (name.lower(), Path(name).name.lower())
        path = self._path / name
        is_left_out = is_litter(path.name) or any(
            fnmatch(each, pattern) for each in spellings for pattern in self._left_out
        )
        leads_nowhere = path.is_symlink() and not self._drive.on_laptop(name)
        return not (is_left_out or leads_nowhere or _is_for_the_card(path) or is_page(path))

    def _follow_mentions(self) -> Files:
        """Collect the files that run at power-on, and all that any code imports or names."""
        program = self._target.program
        if self._target.is_package:
            return {}
        boots = filter(None, (program.boot, locate(program.main).boot))
        found = {path.name.lower(): path for path in boots if self._is_for_console(path.name)}
        sources, followed = [program.main, *found.values()], set()
        for file in sources:
            refuse_huge([file], "It is too large for a program.")
            code = parsed(file.read_bytes())
            self.strings += strings_in(code)
            for options, may_be_folder in paths_in(code):
                if (*options, may_be_folder) in followed:
                    continue
                followed.add((*options, may_be_folder))
                new = self._first_of(options, may_be_folder)
                sources += [p for p in new.values() if p.suffix == ".py" and p not in sources]
                found |= {name: path for name, path in new.items() if path not in found.values()}
        return found | self._art_by_computed_name()

    def _first_of(self, options: list[str], may_be_folder: bool) -> Files:
        """Collect the first of these paths that exists, with all that it holds."""
        path = next(filter(None, map(self._drive.on_laptop, options)), None)
        if path is None or path == self._drive.folder or not (may_be_folder or path.is_file()):
            return {}
        name = path.relative_to(self._drive.folder).as_posix()
        return dict(self.under(name)) if self._is_for_console(name) else {}

    def _art_by_computed_name(self) -> Files:
        """Collect art/ if the program makes up a path in it, as in "art/level%d.bin" % level.

        Pictures and scripts go only if one of its strings has their ending.
        """
        paths = (self._drive.normal(text).lower() for text in self.strings)
        inside = (path for path in paths if path.partition("/")[0] == ART)
        if all(map(self._drive.is_file, inside)):
            return {}
        unnamed = [end for end in (".png", ".py") if not any(end in text for text in self.strings)]
        art = self._first_of([ART], may_be_folder=True)
        return {name: path for name, path in art.items() if path.suffix.lower() not in unnamed}
