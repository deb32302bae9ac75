"""Calls nest as deep as on the console, also in a game that gives up stack for more heap."""

import pytest

from host_shim import Console, ProgramError

PROBE = """
depth = 0
def dive():
    global depth
    depth += 1
    dive()
try:
    dive()
except RuntimeError:
    print(depth)
"""
DEPTH_ON_FIRMWARE = {3072: 12, 2560: 10}  # of the built probe on 0.0.2; 0.0.5 has up to one less
each_stack = pytest.mark.parametrize("stack", DEPTH_ON_FIRMWARE)


def printed_by(program, **options):
    with Console(program, **options) as console:
        console.advance()
        return console.printed


@pytest.fixture
def game(write):
    def with_stack(stack, source=PROBE):
        write(f"[tool.gbsnake]\nstack = {stack}\n", "pyproject.toml")
        return write(source).parent

    return with_stack


@each_stack
def test_calls_nest_as_deep_as_on_the_firmware_or_one_deeper(game, stack):
    assert int(printed_by(game(stack))) - DEPTH_ON_FIRMWARE[stack] in (0, 1)


@pytest.mark.slow
@each_stack
def test_the_recorded_depths_are_the_firmwares(game, stack, firmware, fresh_build):
    assert DEPTH_ON_FIRMWARE[stack] - int(printed_by(game(stack), firmware=firmware)) in (0, 1)


@each_stack
def test_a_built_folders_loader_gets_the_same_depth(game, gbsnake, tmp_path, fresh_build, stack):
    assert gbsnake("build", game(stack), "--out", tmp_path / "built")[0] == 0
    _, printed, _ = gbsnake("run", tmp_path / "built")
    assert int(printed) - DEPTH_ON_FIRMWARE[stack] in (0, 1)


def test_imports_take_no_stack_since_the_build_joins_them(game, write):
    for number in range(6):
        write(f"import m{number + 1}", f"m{number}.py")
    write("def f(): print('deep')\nf()", "m6.py")
    assert printed_by(game(2560, "import m0")) == "deep\n"


def test_a_chain_of_calls_counts_only_where_the_build_cannot_inline_it(game):
    def chain(calls):
        links = "".join(f"def f{n}():\n" + f"    f{n + 1}()\n" * calls for n in range(12))
        return game(2560, links + "def f12(): pass\nf0()\nprint('done')")

    assert printed_by(chain(calls=1)) == "done\n"
    with pytest.raises(ProgramError, match="maximum recursion depth"):
        printed_by(chain(calls=2))


def test_the_error_gives_the_depth_that_a_smaller_stack_allows(game):
    with pytest.raises(ProgramError, match="nest only about 9 deep"):
        printed_by(game(2560, "def f(): f()\nf()"))


def test_a_limit_holds_from_the_next_run_on_and_the_heap_gets_the_difference(write):
    source = """
import gc, supervisor
print(gc.mem_free() + gc.mem_alloc())
if gc.mem_free() < 11000:
    supervisor.set_next_stack_limit(3072)
    print(gc.mem_free() + gc.mem_alloc())
    supervisor.reload()
"""
    assert printed_by(write(source)).split() == ["21952", "21952", "22976"]


def test_endless_reloads_are_stopped(write):
    with pytest.raises(ProgramError, match="restarts again and again"):
        printed_by(write("import supervisor\nsupervisor.reload()"))


@pytest.mark.parametrize("name", ["settings.txt", "settings.py"])
def test_an_error_in_a_settings_file_at_power_on_does_not_stop_the_program(write, name):
    write("speed: fast please", name)
    assert printed_by(write("print('started')").parent) == "started\n"


SENDS_DEEP = """
from gamebuino_meta import *
begin()
def dive(n):
    if n > 1:
        dive(n - 1)
    else:
        {call}
waitForUpdate()
dive({depth})
print("came back")
while True:
    waitForUpdate()
"""


@pytest.mark.parametrize("on_firmware", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("stack", "call", "deepest"),
    [
        (4096, "waitForUpdate()", 12),
        (3072, "waitForUpdate()", 7),
        (2560, "waitForUpdate()", 5),
        (2304, "waitForUpdate()", 4),
        (3072, "updateDisplay()", 8),
        (3072, "update()", 7),
        (2560, "gui.menu('a', ['b'])", 5),
        (2560, "gui.keyboard('a')", 4),
    ],
)
def test_sending_the_screen_from_a_deep_call_is_refused(
    gamebuino, game, stack, call, deepest, on_firmware, fresh_build
):
    def frames_at(depth):
        source = SENDS_DEEP.format(call=call, depth=depth)
        console = gamebuino(game(stack, source), firmware=on_firmware)
        console.advance(5)
        return console.frames

    assert frames_at(deepest) == 5
    # Firmware 0.0.2 has a few bytes more than 0.0.5, which now and then is room for a call.
    has_one_more = on_firmware and (stack, call) != (2560, "waitForUpdate()")
    too_deep = deepest + (2 if has_one_more else 1)
    with pytest.raises(ProgramError, match="line 8, in dive") as failure:
        frames_at(too_deep)
    assert f"resets here: {call.partition('(')[0]}() sends the screen" in str(failure.value)


def test_only_the_first_begin_needs_stack_to_send_the_screen(game):
    def source(first):
        return SENDS_DEEP.format(call="begin()", depth=7).replace("\nbegin()", first)

    assert printed_by(game(2560, source("\nbegin()"))) == "came back\n"
    with pytest.raises(ProgramError, match=r"resets here: begin\(\)"):
        printed_by(game(2560, source("")))


def test_a_stack_is_rounded_up_in_the_settings_and_refused_in_a_request(game):
    free = "import gc\nprint(gc.mem_free())\n"
    assert printed_by(game(3250, free)) == f"{10_896 + 4096 - 3252}\n"
    asks = (
        "import supervisor, time\nif time.monotonic() < 0.1:\n"
        "    supervisor.set_next_stack_limit(3250)\n    supervisor.reload()\n"
    )
    assert printed_by(game(4096, asks + free)) == "10896\n"
