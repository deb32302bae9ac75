"""What to tell a pupil whose program has failed on a name."""

import re
import traceback
from collections.abc import Callable, Mapping
from types import ModuleType

from host_shim.errors import PROGRAM_MARK, explained
from host_shim.simulator.python.library import NOT_SIMULATED
from host_shim.translation import _


def add_advice(
    error: BaseException, modules: Mapping[str, ModuleType], has_file_for: Callable[[str], bool]
) -> None:
    """Attach the likely cure to a NameError: a `global` or an import of one of `modules`.

    An error in a built game gets no advice, since the names there are not the author's."""
    if not (isinstance(error, NameError) and (quoted := re.search(r"'(\w+)'", str(error)))):
        return
    name = quoted[1]
    frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
    if PROGRAM_MARK not in frame.f_builtins or frame.f_code.co_filename.endswith(".mpy"):
        return
    home = next((home for home in modules if name in vars(modules[home])), None)
    if isinstance(error, UnboundLocalError) and name in frame.f_globals:
        words = _(
            "{function}() sets {name}, which makes that a new variable, with no value yet. "
            "To use the one outside, write `global {name}` as the function's first line."
        )
    elif isinstance(error, UnboundLocalError):
        words = _("{name} has no value yet. Give it one in {function}(), before this line.")
    elif name in modules or name in NOT_SIMULATED or has_file_for(name):
        words = _("name '{name}' is not defined. Write `import {name}` at the top of this file.")
    elif home:
        words = _(
            "name '{name}' is not defined. For the console's, write `from {home} import {name}`."
        )
    else:
        return
    explained(error, words.format(name=name, function=frame.f_code.co_name, home=home))
