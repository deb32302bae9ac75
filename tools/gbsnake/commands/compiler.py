"""`gbsnake compiler`: fetches mpy-cross 1.9.3, where the installed package has none."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path

from gbsnake.builder.compiler import NoCompiler, compile_mpy, fetched_compiler
from gbsnake.errors import Failure
from gbsnake.files import write_whole

RELEASE = "mpy-cross==1.9.3"
WHEEL_HASHES = {
    "macOS": "16f40622d0fb2b95fc41d47e62e0a499e1c6d0f1c5f47eb3a33eaee3e491ba20",
    "Linux x86": "d7bb2d59840504f481fca782e078c831b03f579911059feb387eeedefbe2ccb7",
    "Linux x86-64": "72fc793b152e75f37f16702916e019265349f068931643f82a5788b666547756",
    "Linux ARM64": "f6f9423825c38da42421abdbe1f75961b32144ec27ff49efad945ae8b73e37a0",
    "Windows x86": "30f568b143ec223965959f62d07cafa685b5a4fd305bc23b7c57157a9da82de1",
    "Windows x86-64": "170504fb5e6d7a3e134b23c6bc042a0acbfd34ef2af2b403238fe48c9965bb45",
}
# There is no ARM wheel for these, and both systems can run the Intel one.
PLATFORMS = {"darwin": "macosx_10_10_x86_64", "win32": "win32"}
ROSETTA = " On a Mac with an Apple chip, run `softwareupdate --install-rosetta` first."


def compiler() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        program = _download(Path(scratch))
    path = fetched_compiler()
    write_whole(path, program)
    path.chmod(0o755)
    try:
        compile_mpy(b"", "empty.py", own=str(path))
    except NoCompiler:
        path.unlink()
        advice = ROSETTA if sys.platform == "darwin" else ""
        raise Failure(f"The compiler does not run on this computer.{advice}") from None
    print(f"The compiler is in {path}.")


def _download(folder: Path) -> bytes:
    pinned = folder / "requirements.txt"
    pinned.write_text(RELEASE + "".join(f" --hash=sha256:{each}" for each in WHEEL_HASHES.values()))
    command = [*_pip(folder), "download", "--disable-pip-version-check", "--no-deps"]
    command += ["--only-binary=:all:", "--require-hashes", "-r", str(pinned), "-d", str(folder)]
    if sys.platform in PLATFORMS:
        command += ["--platform", PLATFORMS[sys.platform]]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise Failure(f"pip could not fetch {RELEASE}. Are you online? It said:\n{said}")
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        return wheel.read(next(n for n in wheel.namelist() if Path(n).stem == "mpy-cross"))


def _pip(scratch: Path) -> list[str]:
    """Return the command that runs pip. An environment made by uv has none, so borrow one."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    environment = scratch / "venv"
    made = subprocess.run([sys.executable, "-m", "venv", str(environment)], capture_output=True)
    if made.returncode == 0:
        python = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
        return [str(environment / python), "-m", "pip"]
    if uv := shutil.which("uv"):  # Debian's Python comes without the pip that venv installs
        return [uv, "tool", "run", "--python", sys.executable, "pip"]
    raise Failure("This Python has no pip to fetch the compiler with. Install pip or uv first.")
