"""The entry point for the workshop's page."""

import subprocess
import sys

TOO_HEAVY = (
    "PIL",
    "gbsnake.art",
    "gbsnake.builder.compiler",
    "gbsnake.builder.pipeline",
    "gbsnake.payload.selection",
    "gbsnake.trial",
)


def test_it_imports_nothing_that_a_browser_lacks():
    script = "import sys, gbsnake.check.lone_file; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gbsnake.check.findings.screen" in loaded
    assert [name for name in loaded if name.startswith(TOO_HEAVY)] == []
