"""The simulator gives the screens and the text that were recorded from the firmware."""

import pytest

from host_shim import Screen
from support import ROOT

PRESSES = "2:A,3:A,4:A,5:A,6:A,8:A,3:LEFT,4:UP,5:UP,10:B,10:MENU"
PROGRAMS = sorted((ROOT / "tests/conformance").glob("*.py"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_draws_and_prints_what_it_did_on_the_firmware(gbsnake, tmp_path, program):
    png, text = tmp_path / "out.png", program.with_suffix(".txt")
    result = gbsnake("run", program, "--frames", 12, "--press", PRESSES, "--png", png, "--scale", 1)
    assert result == (0, text.read_text() if text.exists() else "", "")
    assert Screen.load(png) == Screen.load(program.with_suffix(".png"))
