"""The Gamebuino META, simulated on a laptop. docs/reference/testing.md is the manual.

The names below are public; the modules behind them are not.
"""

from host_shim.console import Console
from host_shim.errors import ProgramError
from host_shim.screen import Screen

__all__ = ["Console", "ProgramError", "Screen"]
