"""Small programs print the same and fail the same way in the simulator as on the firmware."""

import json
import sys

import pytest

from host_shim import Console, ProgramError
from support import ROOT

CASES = ROOT / "tests/cases/python"
SNIPPETS = json.loads((CASES / "snippets.json").read_bytes())
DEPTHS = json.loads((CASES / "depths.json").read_bytes())
COUNTING = """n = 0
def count():
    global n
    n += 1
{}
try:
    f()
except RuntimeError:
    print(n)
"""


def result_of(program):
    with Console(program) as console:
        try:
            console.advance(9)
        except ProgramError as error:
            return console.printed + str(error).splitlines()[-1].partition(":")[0]
        return console.printed


@pytest.mark.parametrize("result", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_program_ends_as_on_the_firmware(result):
    folder = result.with_suffix("")
    found = result_of(folder if folder.is_dir() else result.with_suffix(".py"))
    recorded = result.read_text(encoding="utf-8")
    assert found.strip().replace("HardFault", "hard fault") == recorded.strip()


def test_each_snippet_ends_as_on_the_firmware(write):
    write("import storage\nstorage.remount('/', False)", "boot.py")
    assert {source: result_of(write(source)) for source in SNIPPETS} == SNIPPETS


@pytest.mark.parametrize("kind", DEPTHS)
def test_calls_nest_as_deep_as_on_the_firmware_or_a_little_deeper(write, kind):
    if kind == "a comprehension" and sys.version_info >= (3, 12):
        pytest.skip("CPython runs it without a call")
    source, (in_main, in_import) = COUNTING.format(DEPTHS[kind]["source"]), DEPTHS[kind]["depths"]
    write(source, "deep.py")
    assert in_main <= int(result_of(write(source))) <= in_main + 1
    assert in_import <= int(result_of(write("import deep"))) <= in_import + 2
