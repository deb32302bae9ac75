import pytest
from hypothesis import HealthCheck, settings

from gbsnake import cli
from gbsnake.build import command as build
from gbsnake.build import compiler
from support import ROOT

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test sees the user's records or backups."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("GBSNAKE_DATA", str(folder))
    return folder


@pytest.fixture
def gbsnake(capsys):
    """Runs a command, and returns its status, standard output and standard error."""

    def command(*arguments):
        try:
            status = cli.main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return command


@pytest.fixture
def write(tmp_path):
    """Writes a file of a program, and returns its path."""

    def write_file(content, name="code.py"):
        path = tmp_path / "my game é" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture(scope="session")
def fresh_build():
    try:
        return build.build(ROOT)
    except compiler.NoCompiler as missing:
        pytest.skip(str(missing))
