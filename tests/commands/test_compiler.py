"""`gbsnake compiler`, with stand-ins for pip and for what can lend one."""

import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from gbsnake.builder import compiler
from gbsnake.commands import compiler as fetch
from support import files_in


@pytest.fixture
def pip(monkeypatch):
    """Downloads a wheel that holds `program`, or fails if that is None."""
    pip = SimpleNamespace(program=None, command=None, requirements="", venv_status=0)

    def run(command, **_):
        if "venv" in command:
            return subprocess.CompletedProcess(command, pip.venv_status)
        folder = Path(command[command.index("-d") + 1])
        pip.command, pip.requirements = command, (folder / "requirements.txt").read_text()
        if pip.program is None:
            return subprocess.CompletedProcess(command, 1, "", "no route")
        with zipfile.ZipFile(folder / "any.whl", "w") as wheel:
            wheel.writestr("mpy_cross/mpy-cross", pip.program)
        return subprocess.CompletedProcess(command, 0, "", "")

    monkeypatch.setattr(fetch, "subprocess", SimpleNamespace(run=run))
    monkeypatch.setattr(fetch, "find_spec", lambda _: "there")
    monkeypatch.delenv("MPY_CROSS", raising=False)
    return pip


@pytest.fixture
def no_pip(pip, monkeypatch):
    monkeypatch.setattr(fetch, "find_spec", lambda _: None)
    monkeypatch.setattr(fetch.shutil, "which", lambda _: None)


def test_the_fetched_compiler_is_pinned_kept_and_used(gbsnake, pip, monkeypatch):
    package = Path(pytest.importorskip("mpy_cross").__file__).parent
    archived = next(package.glob("archive/v1.9.3/mpy-cross*"), None)
    pip.program = (archived or pytest.skip("this package has no 1.9.3")).read_bytes()
    assert gbsnake("compiler")[0] == 0
    assert pip.command[:3] == [sys.executable, "-m", "pip"]
    assert "--require-hashes" in pip.command
    for each in fetch.WHEEL_HASHES.values():
        assert f"--hash=sha256:{each}" in pip.requirements
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert compiler.is_loadable(compiler.compile_mpy(b"x = 1", "x.py"))


@pytest.mark.parametrize(("program", "words"), [(None, "no route"), (b"junk", "does not run")])
def test_a_fetch_that_fails_keeps_nothing(gbsnake, pip, data_folder, program, words):
    pip.program = program
    status, _, errors = gbsnake("compiler")
    assert status == 1
    assert words in errors
    assert files_in(data_folder) == {}


def test_without_pip_a_scratch_environment_lends_one(gbsnake, pip, no_pip):
    gbsnake("compiler")
    assert Path(pip.command[0]).parents[1].name == "venv"
    assert pip.command[1:4] == ["-m", "pip", "download"]


def test_where_that_fails_uv_lends_one(gbsnake, pip, no_pip, monkeypatch):
    pip.venv_status = 1
    monkeypatch.setattr(fetch.shutil, "which", {"uv": "/bin/uv"}.get)
    gbsnake("compiler")
    assert pip.command[:3] == ["/bin/uv", "tool", "run"]


def test_with_nothing_to_lend_one_it_does_not_blame_the_network(gbsnake, pip, no_pip):
    pip.venv_status = 1
    status, _, errors = gbsnake("compiler")
    assert status == 1
    assert "has no pip" in errors
