"""The built code.py: a broken .mpy, an uncaught error, and the smaller stack."""

import io
from array import array
from types import SimpleNamespace

import pytest

from gbsnake.builder.loader import loader
from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve
from host_shim import Console, ProgramError, Screen
from host_shim.firmware.board import Board
from host_shim.firmware.image import read_image
from host_shim.simulator.graphics import text
from host_shim.simulator.graphics.surface import Pen, Surface
from host_shim.simulator.python.random import Yasmarang
from serial_board import SerialBoard
from support import CARTRIDGE, FOR_EVER, IMPORTS, ROOT

MPY = CARTRIDGE["snake.mpy"]
needs_compiler = pytest.mark.usefixtures("fresh_build")


def written(words):
    """A screen with nothing but these words on it."""
    sheet = Surface(80, 64, Pen())
    text.write(sheet, words.encode())
    return Screen(sheet.pixels)


@pytest.fixture(params=["simulator", pytest.param("firmware", marks=pytest.mark.slow)])
def switch_on(request, write):
    """Runs these files, as they are, to their second frame. Gives the screen and the port."""

    def start(files):
        if request.param == "firmware":
            printed = []
            board = Board(
                read_image(request.getfixturevalue("firmware")), files, {}, printed.append
            )
            for _ in range(3):
                board.run_frame()
            assert board.running
            return Screen(board.pixels), "".join(printed)
        paths = {name: write(data, name) for name, data in files.items()}
        with Console(paths["code.py"].parent) as console:
            console.advance(3)
            assert console.running
            return console.screen, console.printed

    return start


def test_the_root_code_py_alone_names_both_ways_to_play(switch_on):
    screen, printed = switch_on({"code.py": (ROOT / "code.py").read_bytes()})
    assert "one-file/code.py" in printed
    assert "cartridge/" in printed
    assert screen == written(printed)


@pytest.mark.parametrize(
    ("switch_on", "stand_in"),
    [("simulator", {"snake.py": b""}), ("firmware", {})],
    indirect=["switch_on"],
)
def test_the_root_code_py_beside_the_mpy_does_not_call_that_missing(switch_on, stand_in):
    """The simulator cannot load an .mpy, so there an empty module stands in for it."""
    screen, printed = switch_on(CARTRIDGE | stand_in | {"code.py": (ROOT / "code.py").read_bytes()})
    assert printed.startswith("snake.mpy needs its\nown code.py")
    assert screen == written(printed)


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"snake.mpy": None}, "Copy it again"),
        ({"snake.mpy": b""}, "Copy it again"),
        ({"snake.mpy": MPY[:4096]}, "Copy it again"),
        ({"snake.mpy": bytes(len(MPY))}, "Copy it again"),
        ({"snake/__init__.py": b""}, "Delete snake/"),
        ({"SNAKE.PY": b""}, "Delete snake/"),
    ],
    ids=["missing", "empty", "cut", "zeroed", "folder", "source"],
)
def test_screen_and_port_say_what_to_do(switch_on, files, advice):
    files = {name: data for name, data in (CARTRIDGE | files).items() if data is not None}
    screen, printed = switch_on(files)
    assert printed.startswith("snake.mpy is")
    assert advice in printed
    assert screen == written(printed)


class Reload(BaseException):
    pass


class Imported(BaseException):
    pass


class Firmware:
    """Just enough of one to run a loader up to its import, many times over."""

    def __init__(self, stack=4096, grant=lambda size: size):
        self.next_stack, self.random, self.grant = 4096, Yasmarang(), grant
        self.code = compile(loader("snake", "here", stack), "code.py", "exec")

    def run(self, mpy=MPY):
        """Returns what ended the run."""
        self.stack = self.grant(self.next_stack)

        def reload():
            raise Reload

        def load(name, *_):
            if name == "snake":
                raise Imported
            return SimpleNamespace(
                array=array,
                modules={},
                collect=lambda: None,
                seed=lambda seed: self.random.seed(seed % 2**32),
                getrandbits=self.random.getrandbits,
                set_next_stack_limit=lambda size: setattr(self, "next_stack", size),
                reload=reload,
            )

        names = {"__import__": load, "open": lambda *_: io.BytesIO(mpy), "bytes": bytes, "sum": sum}
        try:
            exec(self.code, {"__builtins__": names | {"Exception": Exception, "OSError": OSError}})
        except (Reload, Imported, OSError) as end:
            return type(end)


@pytest.mark.slow
def test_every_cut_and_every_changed_byte_is_noticed():
    firmware = Firmware()
    assert firmware.run() is Imported
    for at in range(len(MPY)):
        assert firmware.run(MPY[:at]) is OSError
        assert firmware.run(MPY[:at] + bytes([MPY[at] ^ 1 << at % 8]) + MPY[at + 1 :]) is OSError


@pytest.mark.parametrize("grant", [lambda size: size, lambda size: 4096, lambda size: 4000])
@pytest.mark.parametrize("stack", [2304, 3250, 3840])
def test_whatever_it_is_granted_it_reloads_once_and_leaves_the_usual_stack(stack, grant):
    firmware = Firmware(stack, grant)
    assert [firmware.run() for _ in range(4)] == [Reload, Imported] * 2
    assert firmware.next_stack == 4096


def test_it_asks_for_whole_words():
    firmware = Firmware(3250)
    firmware.run()
    assert firmware.next_stack == 3252


def test_the_game_gets_random_as_it_is_at_power_on():
    firmware = Firmware(2304)
    firmware.run()
    firmware.run()
    assert firmware.random.getrandbits(30) == Yasmarang().getrandbits(30)


TOTAL = "import gc\nprint(gc.mem_free() + gc.mem_alloc())\n"


def built(write, code, table=""):
    write("[tool.gbsnake]\n" + table, "pyproject.toml")
    return payload_for(resolve(write(code).parent), force_build=True).files


@pytest.mark.slow
@needs_compiler
def test_the_stack_becomes_heap_at_the_first_start_and_the_next_program_has_it_back(
    firmware, write
):
    printed = []
    for table in ("", "stack = 2304"):
        files = built(write, IMPORTS + TOTAL + FOR_EVER, table)
        board = SerialBoard(read_image(firmware), files, {}, printed.append)
        board.run_frame()
        board.run_frame()
    usual, larger = map(int, "".join(printed).split())
    assert larger - usual == 1728
    for typed in (b"\x03", b"\r", TOTAL.replace("\n", "\r").encode()):
        board.write_serial(typed)
        board.wait(300)
    assert board.read_serial().endswith(b"%d\r\n>>> " % usual)


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(("asked", "gain"), [(b"3252", 832), (b"3250", 0)])
def test_it_starts_whether_or_not_the_firmware_takes_its_request(firmware, write, asked, gain):
    totals = []
    for table in ("", "stack = 3250"):
        files = built(write, TOTAL + IMPORTS + FOR_EVER, table)
        files["code.py"] = files["code.py"].replace(b"3252", asked)
        Board(read_image(firmware), files, {}, totals.append).run_frame()
    usual, got = map(int, "".join(totals).split())
    assert got - usual == pytest.approx(gain, abs=64)


@pytest.mark.slow
@needs_compiler
def test_ctrl_c_between_its_two_runs_leaves_the_usual_stack(firmware, write):
    usual = []
    Board(read_image(firmware), {"code.py": TOTAL.encode()}, {}, usual.append).run_frame()
    files, said = built(write, IMPORTS + FOR_EVER, "stack = 2304"), b""
    board = SerialBoard(read_image(firmware), files, {}, len)
    for _ in range(1000):
        board.wait(2)
        if (said := said + board.read_serial()).count(b"code.py output") == 2:
            break
    board.wait(10)  # it is being compiled
    for typed in (b"\x03", b"\r", TOTAL.replace("\n", "\r").encode()):
        board.write_serial(typed)
        board.wait(300)
    said = board.read_serial()
    assert b"KeyboardInterrupt" in said
    assert said.endswith(b"%d\r\n>>> " % int(usual[0]))


FILLS_THE_HEAP = """
chain = None
def grow():
    global chain
    chain = [chain]
while grow() or grow:
    pass
"""


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (IMPORTS + "display.setFontSize(3)\n[].pop()", "IndexError\n\npop from empty list"),
        ("raise ValueError('before any drawing')", "ValueError\n\nbefore any drawing"),
        (IMPORTS + "display.clear(9)\n" + FILLS_THE_HEAP, "MemoryError"),
    ],
    ids=["in play", "no screen yet", "a full heap"],
)
def test_an_uncaught_error_is_on_the_screen_and_on_the_port(firmware, write, code, shown):
    board = Board(read_image(firmware), built(write, code), {}, len)
    with pytest.raises(ProgramError, match=f"(?s)Traceback.*{shown.split()[0]}"):
        for _ in range(3):
            board.run_frame()
    assert Screen(board.pixels) == written(shown)
