"""The pages on your own game, the API and sprites are true, and the example games work."""

import re
import shutil
import subprocess
import sys

import pytest

from gbsnake import cli, console_names
from gbsnake.art import palette
from host_shim import Console, ProgramError, Screen, specs
from host_shim.simulator.graphics.sprites import COLORS
from support import FOR_EVER, IMPORTS, ROOT

PAGE = (ROOT / "docs/your-game.md").read_text(encoding="utf-8")
API = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
SPRITES = (ROOT / "docs/reference/sprites.md").read_text(encoding="utf-8")
BREAKOUT = ROOT / "examples/breakout"


@pytest.fixture
def page(tmp_path, gbsnake):
    """The pages' examples, each of which names its file in its first line, and a new game that
    was given a high score as the guide says."""
    game = tmp_path / "flap"
    gbsnake("new", game)
    for source, name in re.findall(r"(?s)```\w+\n(# (\w+/[\w/.]+)\n.*?)```", PAGE + SPRITES):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
    code = (game / "code.py").read_text(encoding="utf-8")
    for change in re.findall(r"(?s)```diff\n(.*?)```", PAGE):
        old = re.sub(r"(?m)^\+.*\n|^ ", "", change)
        assert code.count(old) == 1
        code = code.replace(old, re.sub(r"(?m)^[+ ]", "", change))
    (game / "code.py").write_text(code, encoding="utf-8")
    with (game / "pyproject.toml").open("a", encoding="utf-8") as settings:
        settings.writelines(re.findall(r"(?s)```toml(\n.*?)```", PAGE))
    return tmp_path


@pytest.fixture(params=["simulator", pytest.param("firmware", marks=pytest.mark.slow)])
def switch_on(request, gamebuino):
    image = request.param == "firmware" and request.getfixturevalue("firmware")
    return lambda program, files=None: gamebuino(program, files, image)


def picture(name):
    return Screen.load(ROOT / f"docs/pictures/example-{name}.png")


def pixels_of(text, x, y, write):
    with Console(
        write(f"{IMPORTS}display.clear()\ndisplay.print({x}, {y}, {text!r})\n{FOR_EVER}")
    ) as console:
        console.advance()
        return console.screen.find(COLORS["WHITE"])


def api_table():
    """Each name in full, with its arguments if it is a function."""
    owner = ""
    section = API.partition("\n## ")[0]
    for first, names in re.findall(r"(?m)^\| (?:`(\w+)` )?\| (`.*?) \|", section):
        owner = first or owner
        path = owner if owner == "gamebuino_meta" else f"gamebuino_meta.{owner}"
        for name, arguments in re.findall(r"`(\w+)(\(.*?\))?`", names):
            yield f"{path}.{name}", arguments


@pytest.mark.slow
def test_check_passes_every_example(page, gbsnake):
    for folder in [*page.iterdir(), BREAKOUT]:
        status, output, _ = gbsnake("check", folder)
        assert status == 0, output
        assert "warning" not in output


def test_every_command_on_the_page_is_understood():
    commands = re.findall(r"(?m)(?:^|\| `)gbsnake ([^#`\n]+)", PAGE)
    verbs = set()
    for command in commands:
        verbs.add(cli._parser().parse_args(command.replace("tests/", "").split()).verb)
    assert {"new", "play", "profile", "build"} < verbs


def test_the_pictures_example_draws_what_the_page_shows(page, gamebuino):
    console = gamebuino(page / "pictures")
    console.advance()
    assert console.screen == picture("pictures")


@pytest.mark.parametrize("image", ["bytearray(CHERRY)", "CHERRY"])
@pytest.mark.slow
def test_on_the_firmware_an_image_lasts_only_if_it_is_copied(image, page, gamebuino, firmware):
    code = page / "pictures/code.py"
    source = code.read_text(encoding="utf-8").replace("bytearray(CHERRY)", image)
    code.write_text(source + "    others = [[n] for n in range(50)]\n", encoding="utf-8")
    try:
        console = gamebuino(code, firmware=firmware)
        console.advance(20)
        lasted = console.screen == picture("pictures")
    except ProgramError:
        lasted = False
    assert lasted == (image != "CHERRY")


def test_the_high_score_outlasts_a_power_cycle_and_a_worse_round(page, switch_on, write):
    rules = page / "flap/rules.py"  # every gap at the bird's height
    rules.write_text(re.sub(r"randrange\(.*\)", "12", rules.read_text(encoding="utf-8")))
    console = switch_on(page / "flap")
    console.advance(120, "0:A,15:A,30:A,45:A,60:A")
    console.advance(40, "0:B,2:A")
    assert console.files["flap.sav"] == b"\x01\x00"
    again = switch_on(page / "flap", console.files)
    again.advance()
    top_right = [(x, y) for x, y in again.screen.find(COLORS["BLACK"]) if x > 40 and y < 8]
    assert top_right == pixels_of("BEST 1", 48, 2, write)


def test_the_table_has_the_whole_api_and_no_more():
    api = set()
    for name in console_names.members("gamebuino_meta"):
        path = f"gamebuino_meta.{name}"
        api |= {f"{path}.{member}" for member in console_names.members(path)} or {path}
    assert {name for name, _ in api_table()} == api


def test_each_function_takes_the_arguments_in_the_table(switch_on, write):
    values = {
        "text": "'a'",
        "bitmap": r"b'\x08\x01\xff'",
        "image": r"bytearray(b'\x02\x01\x01\x00\x00\xff\x01\x88')",
    }
    never_again = ("begin", "loader", "menu", "keyboard")  # or they do not come back unaided
    lines = ["import gamebuino_meta", "gamebuino_meta.begin()"]
    for name, arguments in api_table():
        if arguments and not name.endswith(never_again):
            guard = "if hasattr(gamebuino_meta, 'collide'): " if ".collide." in name else ""
            for form in {re.sub(r"\[.*\]", "", arguments), arguments}:
                given = (values.get(word, "5") for word in re.findall(r"\w+", form))
                lines.append(f"{guard}{name}({', '.join(given)})")
    console = switch_on(write("\n".join([*lines, "print('done')\n"])))
    console.advance(5)
    assert console.printed == "done\n"


def test_the_digits_of_an_image_are_the_colours_in_the_table():
    cells = sorted(re.findall(r"\| ([0-9A-F]) \| `(\w+)` \| (#\w+) (?=\|)", API))
    assert {int(digit, 16): name for digit, name, _ in cells} == dict(enumerate(COLORS))
    assert [value for *_, value in cells] == list(map(palette.as_hex, palette.PALETTE))


def test_the_limits_are_the_consoles():
    limits = PAGE.partition("## At the limits")[2]
    for fact in (
        f"{specs.HEAP_BYTES:,} bytes of heap",
        f"{specs.WORK_MS} ms",
        f"{specs.DRIVE_BYTES:,} bytes, and each file rounds up to {specs.CLUSTER}",
    ):
        assert fact in limits
    offered, missing = re.search(r"You have (.*) each in part\. (.*)", limits).groups()
    assert all(map(console_names.is_built_in, re.findall(r"`(\w+)`", offered)))
    assert not any(map(console_names.is_built_in, re.findall(r"[Ff]or `(\w+)`", missing)))


@pytest.mark.parametrize("name", ["breakout", "starter"])
def test_an_examples_sprites_are_those_of_its_art(gbsnake, tmp_path, name):
    copy = shutil.copytree(ROOT / "examples" / name, tmp_path / name)
    assert "is up to date" in gbsnake("sprites", copy)[1], f"gbsnake sprites examples/{name}"


@pytest.mark.parametrize(
    ("name", "frames", "presses"),
    [("breakout", 40, "0:A,22-27:RIGHT"), ("starter", 48, "0:A,16:A,31:A,46:A")],
)
def test_an_examples_picture_is_todays(gamebuino, name, frames, presses):
    console = gamebuino(ROOT / "examples" / name)
    console.advance(frames, presses)
    assert console.screen == picture(name), (
        f"gbsnake run examples/{name} --frames {frames} --press {presses} "
        f"--png docs/pictures/example-{name}.png"
    )


@pytest.mark.parametrize(
    "options", [[], ["--on-firmware", "-k", "heap"]], ids=["simulator", "firmware"]
)
@pytest.mark.slow
def test_breakouts_own_tests_pass(options, request):
    if options:
        request.getfixturevalue("kept_firmware")
    pytest_ = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *options]
    done = subprocess.run([*pytest_, BREAKOUT], cwd=BREAKOUT.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
