import pytest

from support import copy_project


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy of the project to change, as the current folder."""
    folder = copy_project(tmp_path / "clone")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def no_compiler(monkeypatch):
    monkeypatch.setenv("MPY_CROSS", "no-such-mpy-cross")


@pytest.fixture
def drive(tmp_path, clone):
    """A fresh console's drive. The clone is there because deploy rebuilds a stale cartridge/."""
    folder = tmp_path / "MY CONSOLE"
    (folder / ".fseventsd").mkdir(parents=True)
    for name in (".fseventsd/no_log", ".metadata_never_index", ".Trashes"):
        (folder / name).touch()
    version = "Adafruit CircuitPython 0.0.5 on 2019-05-03; Gamebuino with samd21g18\r\n"
    (folder / "boot_out.txt").write_bytes(version.encode())
    return folder
