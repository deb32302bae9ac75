"""`make quick` gives the reason for each rule that it names."""

import shutil
import subprocess
import sys

import pytest

import reasons

RULES = """
def test_an_apple_gives_a_point():
    score = 2
    assert score == 1


def test_the_body_kills():
    print(lives)
"""


@pytest.mark.slow
def test_each_broken_rule_is_named_with_a_line_on_why(tmp_path):
    shutil.copy(reasons.__file__, tmp_path / "conftest.py")
    (tmp_path / "test_it.py").write_text(RULES)
    command = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-rN"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.splitlines()[-5:-1] == [
        "No longer true: an apple gives a point",
        "    expected score == 1, but found: 2 == 1 (test_it.py:4)",
        "No longer true: the body kills",
        "    NameError: name 'lives' is not defined",
    ]
