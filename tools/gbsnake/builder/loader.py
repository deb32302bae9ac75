"""The code.py of a built program: it sets the stack, checks the .mpy, starts it, and shows errors.

The loader stays on the heap for the whole game, so it has no functions, lists no folder, and its
few names are the firmware's own. What it does after a failure is a lone string, which compiles to
nothing and is read back when it is needed. To run the check that way too leaves stale pointers,
which split the heap.
"""

from textwrap import indent

from gbsnake.builder import checksum
from gbsnake.builder.strip import strip
from host_shim.specs import RELOAD_MARK, SCREEN_BYTES, STACK_BYTES, UNSEEDED, stack_for

DAMAGED = "{module}.mpy is missing\nor damaged.\n\nCopy it again from\n{origin}."
HIDDEN = "{module}.mpy is hidden.\n\nDelete {module}/ and\n{module}.py from the\ndrive."

# A new limit holds from the next run on, so the first run asks and reloads, and the second leaves
# the usual limit for whatever runs next. The state of `random` outlasts a reload, so the first run
# leaves a mark there. It therefore reloads once, whatever the firmware makes of the request.
# A Ctrl-C that was sent during the reload arrives after the first instruction: hence `finally`.
# The firmware acts on reload() only at the next jump, which `while` provides.
SMALLER_STACK = """
try:
    import gc
finally:
    import supervisor as file, random as words
    file.set_next_stack_limit({usual})
    while words.getrandbits(30):
        words.seed({mark})
        file.set_next_stack_limit({stack})
        file.reload()
    words.seed({unseeded})
"""
# A half-copied .mpy would hang the console, USB and all. `file` is None once it is found whole,
# and `total` once it is imported.
START = """
try:
    file = words = __import__("array").array("H", bytes({chunk}))
    file = open("{module}.mpy", "rb")
{sum_file}
    if total != words[1] or file.tell() != words[0]:
        raise OSError
    file = words = None
    gc.collect()
    from {module} import main
    total = None
    gc.collect()
    main()
except Exception as words:
    main = __import__("sys").modules.clear()  # frees the game's heap, for what follows
    try:
        exec(open("/code.py").read().split(chr(39) * 3)[-2])
    except Exception:
        pass  # the port must get the game's own error
    raise words
"""
# An import prefers a folder or a .py, and stat() overflows on a date after 2004. If begin() found
# no room for the screen, drawing would crash firmware 0.0.5. On 0.0.2, a second begin() shows the
# logo again.
AFTER_A_FAILURE = """
from gamebuino_meta import *
text = file is not None and {damaged!r}
for name in "/{module}", "/{module}.py":
    try:
        __import__("os").stat(name)
    except OSError:
        continue
    except OverflowError:
        pass
    text = text or {hidden!r}
if " {screen} " not in str(words):
    gc.collect()
    if text or total is not None or gc.mem_alloc() < {screen}:
        begin()
    display.clear()
    display.print(text or "%s\\n\\n%s" % (repr(words).split("(")[0], words))
    updateDisplay()
if text:
    print(text)
while text:
    waitForUpdate()
"""
FIRMWARE_NAMES = {"words": "buffer", "total": "value"}


def loader(module: str, origin: str, stack: int) -> str:
    """Write the code.py that starts `module`, or sends the player to `origin` for a new copy."""
    damaged, hidden = (text.format(module=module, origin=origin) for text in (DAMAGED, HIDDEN))
    failure = AFTER_A_FAILURE.format(
        module=module, damaged=damaged, hidden=hidden, screen=SCREEN_BYTES
    )
    sum_file = indent(checksum.loop_source().expandtabs(4), "    ")
    start = START.format(module=module, chunk=checksum.CHUNK, sum_file=sum_file)
    code = strip(_stack_code(stack) + start, FIRMWARE_NAMES)
    return f"{code}r'''{strip(failure, FIRMWARE_NAMES)}'''\n"


def _stack_code(stack: int) -> str:
    if stack == STACK_BYTES:
        return "import gc"
    return SMALLER_STACK.format(
        usual=STACK_BYTES, stack=stack_for(stack), mark=RELOAD_MARK, unseeded=UNSEEDED
    )
