import os

import pytest
from hypothesis import HealthCheck, settings

from gbsnake import cli
from gbsnake.builder import compiler
from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from host_shim.firmware.image import has_emulator, image_in_use
from support import ROOT

pytest_plugins = ["pytester", "command_fixtures"]

# Looked up now, since each test gets an empty data folder.
IMAGE = image_in_use() if has_emulator() else None
FETCHED_COMPILER = compiler.fetched_compiler()
NO_FIRMWARE = (
    "Skipped the tests on the real firmware, the budgets for heap and time among them: "
    "no image is kept. See `gbsnake firmware`."
)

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
    monkeypatch.delenv("GBSNAKE_FIRMWARE", raising=False)
    if FETCHED_COMPILER.exists() and not os.environ.get("MPY_CROSS"):
        monkeypatch.setenv("MPY_CROSS", str(FETCHED_COMPILER))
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
        compiler.compile_mpy(b"", "empty.py")
    except compiler.NoCompiler as missing:
        pytest.skip(str(missing))
    return payload_for(resolve(ROOT)).files


@pytest.fixture(scope="session")
def firmware():
    """The path of the user's image."""
    return IMAGE or pytest.skip(NO_FIRMWARE)


@pytest.fixture
def kept_firmware(firmware, monkeypatch):
    """The commands find the image."""
    monkeypatch.setenv("GBSNAKE_FIRMWARE", str(firmware))


def pytest_terminal_summary(terminalreporter):
    if not IMAGE:
        terminalreporter.write_line(NO_FIRMWARE, yellow=True)
