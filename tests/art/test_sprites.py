"""PNG files in art/, through `gbsnake sprites`, to pixels on the screen."""

import random
import re
import runpy
import zlib
from contextlib import suppress

import pytest
from PIL import Image
from PIL.GimpPaletteFile import GimpPaletteFile

from gbsnake.art.palette import PALETTE
from gbsnake.errors import Failure
from host_shim import Screen
from host_shim.simulator.graphics.sprites import COLORS
from picture_files import GRAY, as_file, picture, png_of, read_picture
from support import FOR_EVER, IMPORTS, edit

RGB565 = list(COLORS.values())
BACKGROUND, PEN = 0x1234, 0x4321
HERO = ["8a.", ".07"]


def rows_at(screen, left, top, width, height):
    signs = {BACKGROUND: ".", PEN: "#"} | {color: f"{n:x}" for n, color in enumerate(RGB565)}
    return ["".join(signs[screen[left + x, top + y]] for x in range(width)) for y in range(height)]


def program(*calls):
    start = f"import sprites\nbegin()\ndisplay.fill({BACKGROUND})\n"
    draws = "".join(f"display.setColor({PEN})\ndisplay.{call}\n" for call in calls)
    return IMPORTS + start + draws + FOR_EVER


@pytest.fixture
def game(write):
    """A game that draws art/hero.png."""
    write(as_file(picture(HERO)), "art/hero.png")
    return write(program("drawImage(0, 0, bytearray(sprites.HERO))")).parent


@pytest.fixture
def settings(write):
    return lambda line: write(f"[tool.gbsnake.sprites]\n{line}\n", "pyproject.toml")


@pytest.fixture
def drawn(game, gbsnake, write, tmp_path):
    """Converts, draws at the top left, and returns that corner of the screen."""

    def draw(value, width, height, function="drawImage"):
        write(program(f"{function}(0, 0, bytearray(sprites.{value}))"))
        assert gbsnake("run", game, "--frames", 1, "--png", tmp_path / "out.png")[0] == 0
        return rows_at(Screen.load(tmp_path / "out.png"), 0, 0, width, height)

    return draw


def test_a_png_becomes_a_constant_that_a_person_can_read(game, gbsnake):
    status, printed, _ = gbsnake("sprites", game)
    assert status == 0
    assert re.search(r"HERO +image of 3x2 +48 bytes, and 32 for the copy", printed)
    assert (game / "sprites.py").read_text().splitlines()[2:] == [
        "# art/hero.png, image of 3x2: display.drawImage(x, y, bytearray(sprites.HERO))",
        "HERO = (",
        r'    b"\x03\x02\x01\x00\x00\x01\x01"  # 3x2',
        r'    b"\x8a\x10"  # 8a.',
        r'    b"\x10\x70"  # .07',
        ")",
    ]


def keyed(mode, values, clear):
    image = Image.new(mode, (3, 1))
    for x, value in enumerate(values):
        image.putpixel((x, 0), value)
    if mode == "P":
        image.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 255])
    return as_file(image) if clear is None else as_file(image, transparency=clear)


@pytest.mark.parametrize(
    ("mode", "values", "clear", "expected"),
    [
        ("1", [0, 1, 0], None, "070"),
        ("L", [0, 255, 9], 9, "07."),
        ("LA", [(0, 255), (255, 128), (255, 127)], None, "07."),
        ("I;16", [0x0400, 0xFFFF, 0x0401], 0x0401, "07."),
        ("P", [0, 1, 2], 2, "07."),
        ("P", [0, 1, 2], b"\xff\xf0\x10", "07."),
        ("RGB", [(0, 0, 0), (255, 255, 255), (255, 0, 255)], (255, 0, 255), "07."),
        ("RGBA", [(9, 9, 9, 200), (250, 250, 250, 255), (255, 0, 0, 0)], None, "07."),
    ],
)
def test_every_mode_keeps_its_colours_and_transparency(mode, values, clear, expected, write, drawn):
    write(keyed(mode, values, clear), "art/hero.png")
    assert drawn("HERO", 3, 1) == [expected]


@pytest.mark.parametrize(("bits", "row"), [(2, 0x30), (4, 0x0F)])
def test_a_gray_of_few_bits_keeps_its_transparency(bits, row, write, drawn):
    white, pixels = bytes([0, 2**bits - 1]), zlib.compress(bytes([0, row]))
    write(png_of((2, 1), bits, GRAY, tRNS=white, IDAT=pixels), "art/hero.png")
    assert drawn("HERO", 2, 1) == ["0."]


@pytest.mark.parametrize("engine", ["simulator", pytest.param("firmware", marks=pytest.mark.slow)])
def test_random_pictures_are_drawn_exactly(engine, game, write, gbsnake, gamebuino, request):
    chance, calls, expected = random.Random(17), [], {}
    for number in range(15):
        width, height = chance.randint(1, 11), chance.randint(1, 6)
        signs = chance.sample(".0123456789abcdef", chance.randint(1, 16))
        rows = ["".join(chance.choices(signs, k=width)) for _ in range(height)]
        write(as_file(picture(rows)), f"art/p{number}.png")
        place = (number % 5 * 13, number // 5 * 7)
        calls.append(f"drawImage(*{place} + (bytearray(sprites.P{number}),))")
        expected[(*place, width, height)] = rows
    write(program(*calls))
    gbsnake("sprites", game)
    console = gamebuino(game, firmware=engine == "firmware" and request.getfixturevalue("firmware"))
    console.advance(2)
    assert {area: rows_at(console.screen, *area) for area in expected} == expected


def test_far_colours_are_named_and_near_ones_are_not(game, write, gbsnake, drawn):
    write(keyed("RGB", [(220, 30, 30), (0, 255, 255), (0, 255, 255)], None), "art/hero.png")
    notes = [line for line in gbsnake("sprites", game)[1].splitlines() if line.startswith("art/")]
    assert notes == ["art/hero.png: far from the console's colours: #00FFFF became LIGHTBLUE."]
    assert drawn("HERO", 3, 1) == ["8cc"]


def test_sixteen_colours_and_transparency_cost_the_rarest_colour(game, write, gbsnake, drawn):
    write(as_file(picture(["0123456789abcdef", "012345678.abcdef"])), "art/hero.png")
    assert "ORANGE became YELLOW" in gbsnake("sprites", game)[1]
    assert drawn("HERO", 16, 2) == ["012345678aabcdef", "012345678.abcdef"]


def test_frames_are_cut_from_the_left_and_mirrored_each_in_its_place(write, settings, drawn):
    write(as_file(picture(["12.456"])), "art/hero.png")
    settings("hero = { frames = 2, mirror = true }")
    assert drawn("HERO[1]", 4, 1) == ["456."]
    assert drawn("HERO_MIRRORED[0]", 4, 1) == [".21."]


def test_tiles_are_numbered_row_by_row(write, settings, drawn):
    write(as_file(picture(["1122", "3344"])), "art/hero.png")
    settings('"Hero.png" = { tiles = [2, 1] }')
    assert [drawn(f"HERO[{n}]", 3, 2) for n in (1, 2)] == [["22.", "..."], ["33.", "..."]]


@pytest.mark.parametrize("rows", [[".8a.0", "...88"], ["70070", "77700"], ["07707", "00077"]])
def test_a_bitmap_of_any_width_draws_all_but_its_background(rows, write, settings, drawn):
    write(as_file(picture(rows)), "art/hero.png")
    settings("hero = { bitmap = true, mirror = true }")
    assert drawn("HERO", 9, 2, "drawBitmap") == [".##.#....", "...##...."]
    assert drawn("HERO_MIRRORED", 9, 2, "drawBitmap") == ["#.##.....", "##......."]


@pytest.mark.slow
def test_the_cost_that_is_printed_is_the_firmwares(
    game, write, settings, gbsnake, gamebuino, firmware
):
    def claimed_and_free():
        claimed = re.search(r"about ([\d,]+)", gbsnake("sprites", game)[1])[1]
        console = gamebuino(game, firmware=firmware)
        console.advance(2)
        return int(claimed.replace(",", "")), console.live_free_heap

    claimed_before, free_before = claimed_and_free()
    write(as_file(picture(["0123456789abcde."] * 16)), "art/walls.png")
    write(as_file(picture(["8." * 10] * 20)), "art/boss.png")
    settings("walls = { tiles = [8, 8], mirror = true }")
    claimed, free = claimed_and_free()
    assert claimed - claimed_before == pytest.approx(free_before - free, abs=64)


def test_no_flipped_bit_gives_wrong_pixels(write):
    image = Image.frombytes("L", (16, 16), bytes(random.Random(1).choices([0, 0, 0, 255], k=256)))
    data = as_file(image)
    for bit in range(8 * len(data)):
        damaged = bytearray(data)
        damaged[bit // 8] ^= 1 << bit % 8
        with suppress(Failure):
            assert read_picture(write(bytes(damaged), "x.png")) == image.convert("RGBA")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.png", b"", "art/x.png is damaged"),
        ("x.png", as_file(picture(HERO))[:50], "art/x.png is damaged"),
        ("x.png", png_of((2, 1), 8, GRAY), "art/x.png is damaged"),
        ("x.png", (2000, 1500), "art/x.png has over a million pixels"),
        ("x.png", (320, 240), "art/x.png is 320x240, too large"),
        (
            "x.png",
            (120, 100),
            "6,048 bytes fit the console's 10,896, but not beside the copy of 6,032",
        ),
        ("x.png", (256, 2), "at most 255 pixels each way"),
        ("Héros marche-1.png", (1, 1), "for instance to heros_marche_1.png"),
        ("1up.png", (1, 1), "for instance to picture_1up.png"),
        ("coin.png.png", (1, 1), "for instance to coin.png"),
        ("hero_mirrored.PNG", (1, 1), "would both be HERO_MIRRORED"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_changes_nothing(
    name, content, message, game, write, settings, gbsnake
):
    settings("hero = { mirror = true }")
    gbsnake("sprites", game)
    before = (game / "sprites.py").read_bytes()
    write(
        content if isinstance(content, bytes) else as_file(Image.new("1", content)), f"art/{name}"
    )
    status, _, errors = gbsnake("sprites", game)
    assert status == 1
    assert message in errors
    assert (game / "sprites.py").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("heros = { frames = 3 }", "cannot use heros. "),
        ("hero = 3", "as in hero = { frames = 4 }"),
        ("hero = { frame = 3 }", "no setting called frame. Did you mean frames?"),
        ("hero = { frames = 0 }", "frames = 0, and it must be a whole number"),
        ("hero = { tiles = [8] }", "a width and a height"),
        ('hero = { mirror = "yes" }', "true or false"),
        ('hero = { transparent = "pink" }', 'as in transparent = "#FF00FF"'),
        ("hero = { spacing = 1 }", "Say what the pieces are too"),
        ("hero = { margin = 1 }", "margin = 1 leaves nothing of it"),
        ("hero = { scale = 2 }", "is 3x2, and scale = 2 must divide both"),
        ("hero = { frames = 3, spacing = 2 }", "That is with spacing = 2 and margin = 0"),
        ("hero = { frames = 3, tiles = [1, 1] }", "both frames and tiles"),
        ("hero = { frames = 2 }", "is 3x2, and its width does not divide into 2 frames"),
        ("hero = { tiles = [3, 3] }", "does not divide into tiles of 3x3"),
    ],
)
def test_a_wrong_setting_is_named(line, message, game, settings, gbsnake):
    settings(line)
    status, _, errors = gbsnake("sprites", game)
    assert status == 1
    assert message in errors


def test_only_pngs_that_are_not_for_the_menu_become_sprites(game, write, gbsnake):
    for name in ("ICON.png", "titlescreen.png", "._hero.png", "photo.jpg", "hero.aseprite"):
        write(b"never read", f"art/{name}")
    assert "art/photo.jpg is passed over" in gbsnake("sprites", game)[1]
    assert list(filter(str.isupper, runpy.run_path(str(game / "sprites.py")))) == ["HERO"]


@pytest.mark.parametrize("verb", ["check", "deploy"])
def test_a_command_that_ships_never_uses_stale_sprites(verb, game, write, gbsnake, deploy, drive):
    gbsnake("sprites", game)
    write(as_file(picture(["9999"])), "art/hero.png")
    status, *_ = deploy(game) if verb == "deploy" else gbsnake("check", game)
    assert status == 0
    assert "# 9999" in ((drive if verb == "deploy" else game) / "sprites.py").read_text()
    assert not (drive / "art").exists()


def test_a_sprites_py_that_someone_wrote_is_used_and_never_overwritten(game, write, gbsnake):
    own = write("print('mine')\n", "sprites.py")
    write(program())
    assert "left as it is" in gbsnake("sprites", game)[2]
    assert gbsnake("run", game, "--frames", 1) == (0, "mine\n", "")
    assert own.read_text() == "print('mine')\n"


def test_an_edit_to_the_generated_file_is_neither_lost_nor_used_stale(game, write, gbsnake):
    gbsnake("sprites", game)
    edit(game / "sprites.py", "HERO = (", "print('mine')\nHERO = (")
    assert gbsnake("run", game, "--frames", 1)[1] == "mine\n"
    write(as_file(picture(["9"])), "art/hero.png")
    status, _, errors = gbsnake("run", game)
    assert status == 1
    assert "was edited" in errors
    assert "mine" in (game / "sprites.py").read_text()


def test_line_ends_and_a_byte_order_mark_are_no_edit(game, write, gbsnake, drawn):
    gbsnake("sprites", game)
    text = (game / "sprites.py").read_text()
    write(text.replace("\n", "\r\n").encode("utf-8-sig"), "sprites.py")
    write(as_file(picture(["9"])), "art/hero.png")
    assert drawn("HERO", 2, 1) == ["9."]


def test_a_game_that_imports_no_sprites_gets_none(game, write, gbsnake):
    write(b"not even a picture", "art/cover.png")
    write(IMPORTS + FOR_EVER)
    assert gbsnake("run", game, "--frames", 1) == (0, "", "")
    assert not (game / "sprites.py").exists()


def test_a_copy_without_its_art_keeps_its_sprites(game, gbsnake, drawn):
    gbsnake("sprites", game)
    (game / "art").rename(game / "elsewhere")
    assert drawn("HERO", 3, 2) == HERO


def test_a_folder_that_would_hide_the_module_is_named(game, gbsnake):
    (game / "sprites").mkdir()
    assert "in place of sprites.py" in gbsnake("sprites", game)[2]


def test_snakes_art_is_all_for_the_menu(clone, write, gbsnake):
    (clone / "art").mkdir(exist_ok=True)
    (clone / "art/ICON.png").write_bytes(as_file(picture(HERO)))
    assert "nothing to convert" in gbsnake("sprites")[2]
    assert not (clone / "sprites.py").exists()


def test_the_palette_has_the_sixteen_colours_and_replaces_no_other_file(write, gbsnake, tmp_path):
    path, empty_game = tmp_path / "meta.gpl", write("").parent
    assert gbsnake("sprites", empty_game, "--palette", path)[0] == 0
    with path.open("rb") as file:
        assert GimpPaletteFile(file).palette[:48] == b"".join(map(bytes, PALETTE))
    path.write_text("GIMP Palette\n1 2 3")
    assert "would be lost" in gbsnake("sprites", empty_game, "--palette", path)[2]
    assert ".gpl" in gbsnake("sprites", empty_game, "--palette", tmp_path / "hero.png")[2]
