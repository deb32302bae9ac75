"""Pictures as people save them: other formats, colour keys, gaps, enlarged, animated."""

import re
import struct
import zlib

import pytest
from PIL import Image

from gbsnake.art.pictures import why_not_converted
from picture_files import RGB, as_file, picture, png_of

HERO = ["m88m", "8a78", "m80m", "8mm8"]
CLEAR_HERO = [row.replace("m", ".") for row in HERO]
WALK = [["8a.", ".07"], [".8a", "07."], ["a.8", "7.0"]]


@pytest.fixture
def convert(write, gbsnake):
    """Returns all that `gbsnake sprites` says, and each piece as the rows of its comments."""
    game = write("import sprites").parent

    def run(content, line="", name="hero.png"):
        write(content if isinstance(content, bytes) else as_file(content), f"art/{name}")
        write(f"[tool.gbsnake.sprites]\n{line}", "pyproject.toml")
        (module := game / "sprites.py").unlink(missing_ok=True)
        _, printed, errors = gbsnake("sprites", game)
        pieces = re.split(r"# \d+x\d+.*", module.read_text())[1:] if module.exists() else []
        return printed + errors, [re.findall(r'",?  # (.*)', piece) for piece in pieces]

    run.game = game
    return run


def suggested(said):
    return re.search(r"write (hero = \{.*\}) under", said)[1]


def animation(kind, **options):
    first, *rest = map(picture, WALK)
    return as_file(first, kind, save_all=True, append_images=rest, **options)


@pytest.mark.parametrize(
    ("name", "mode", "line"),
    [
        ("hero.bmp", "RGB", "hero = {}"),
        ("HERO.BMP", "P", "hero = {}"),
        ("hero.bmp", "RGBA", "hero.bmp = {}"),
        ("hero.gif", "P", '"Hero.gif" = {}'),
    ],
)
def test_a_bmp_or_gif_converts_only_once_it_is_named(convert, name, mode, line):
    image = picture(["8a", "07"]).convert("RGB").convert(mode, palette=Image.Palette.ADAPTIVE)
    data = as_file(image, name[-3:])
    said, pieces = convert(data, name=name)
    assert f"art/{name} gives a sprite once you write {name[:4]} = {{}}" in said
    assert pieces == []
    assert convert(data, line, name)[1] == [["8a", "07"]]


def test_a_png_comes_before_a_bmp_of_its_name(convert):
    convert(as_file(picture(["1"]), "BMP"), name="hero.bmp")
    said, pieces = convert(picture(["88"]), "hero = { frames = 2 }")
    assert "art/hero.bmp is passed over for hero.png" in said
    assert pieces == [["8"], ["8"]]


def test_a_missing_sprite_is_traced_to_its_picture(write):
    for name in ("hero.bmp", "coin.gif", "coin.png", "sky.jpg", "ICON.bmp"):
        game = write(b"", f"art/{name}").parents[1]
    assert "art/hero.bmp gives a sprite once you write hero = {}" in why_not_converted(game, "HERO")
    assert "hero = { mirror = true }" in why_not_converted(game, "HERO_MIRRORED")
    assert "export it as PNG" in why_not_converted(game, "SKY")
    assert [why_not_converted(game, name) for name in ("COIN", "ICON", "GHOST")] == ["", "", ""]
    assert re.findall(r"art/\S+", why_not_converted(game)) == ["art/hero.bmp", "art/sky.jpg"]


@pytest.mark.parametrize("color", ["#FF00FF", "ff00ff"])
def test_a_colour_can_be_transparent_beside_what_already_is(convert, color):
    assert convert(picture(["m8.d"]), f'hero = {{ transparent = "{color}" }}')[1] == [[".8.d"]]


def test_a_transparent_colour_that_no_pixel_has_is_named(convert):
    said, _ = convert(picture(HERO), 'hero = { transparent = "#F800F8" }')
    assert "The nearest that it has is #FF00FF" in said


@pytest.mark.parametrize(
    ("rows", "gaps"),
    [
        (["12e34", "eeeee", "56e78"], "spacing = 1"),
        (["12e34e", "eeeeee", "56e78e", "eeeeee"], "spacing = 1"),
        (["eeeeee", "e1234e", "e5678e", "eeeeee"], "margin = 1"),
        (["eeeeeee", "e12e34e", "eeeeeee", "e56e78e", "eeeeeee"], "spacing = 1, margin = 1"),
        (["eeeeee", "e12e34", "eeeeee", "e56e78"], "spacing = 1, margin = 1"),
    ],
)
def test_tiles_are_cut_between_the_gaps(convert, rows, gaps):
    _, pieces = convert(picture(rows), f"hero = {{ tiles = [2, 1], {gaps} }}")
    assert pieces == [["12"], ["34"], ["56"], ["78"]]


def test_so_are_frames_and_after_scaling_down(convert):
    sheet = picture(["eeeeeeee", "e12ee34e", "eeeeeeee"], scale=3)
    line = "hero = { frames = 2, spacing = 2, margin = 1, scale = 3 }"
    assert convert(sheet, line)[1] == [["12"], ["34"]]


def test_a_scale_lets_in_a_picture_of_over_a_million_pixels(convert):
    assert convert(picture(["12", "34"] * 9, 200), "hero = { scale = 200 }")[1] == [
        ["12", "34"] * 9
    ]


def test_a_scale_that_loses_detail_says_so(convert):
    assert "scale = 2 loses detail" in convert(picture(HERO), "hero = { scale = 2 }")[0]


@pytest.mark.parametrize(
    ("content", "given", "expected"),
    [
        (picture(HERO), "", [CLEAR_HERO]),
        (picture(["g8g", "ggg"]), "", [[".8.", "..."]]),
        (picture(CLEAR_HERO, 4), "", [CLEAR_HERO]),
        (picture(HERO, 60), "", [CLEAR_HERO]),
        (picture([row * 2 for row in CLEAR_HERO], 2), "tiles = [8, 8]", [CLEAR_HERO] * 2),
        (picture([f"{row}.{row}" for row in HERO]), "tiles = [4, 4]", [CLEAR_HERO] * 2),
        (picture([f"{row}.{row}" for row in HERO]), "frames = 2", [CLEAR_HERO] * 2),
        (picture(["12e34e56e78e", "21e43e65e87e"]), "tiles = [2, 2]",
         [["12", "21"], ["34", "43"], ["56", "65"], ["78", "87"]]),
        (picture(["eeeeeee", "e12e34e", "eeeeeee"]), "frames = 2", [["12"], ["34"]]),
        (animation("PNG"), "", WALK),
        (animation("PNG"), "frames = 3", WALK),
    ],
)  # fmt: skip
def test_the_line_that_is_suggested_gives_what_was_drawn(convert, content, given, expected):
    said, _ = convert(content, f"hero = {{ {given} }}")
    said, pieces = convert(content, suggested(said))
    assert pieces == expected
    assert "seems" not in said


@pytest.mark.parametrize(
    ("image", "given"),
    [
        (picture(CLEAR_HERO), ""),
        (picture(["88", "88"], 8), ""),
        (picture(["80", "08"], 8), ""),
        (picture(CLEAR_HERO, 2), "scale = 1"),
        (picture(["........", ".8a..a8.", "........"]), "frames = 2"),
        (picture(["g" * 80] * 63 + ["g8" + "g" * 78]), ""),
    ],
)
def test_nothing_is_suggested_for_a_picture_that_is_right(convert, image, given):
    said, pieces = convert(image, f"hero = {{ {given} }}")
    assert pieces
    assert "seems" not in said


@pytest.mark.parametrize(
    ("name", "frames", "options"),
    [
        ("hero.gif", '"all"', {"disposal": 2}),
        ("hero.gif", 3, {"disposal": 2}),
        ("hero.png", '"all"', {}),
    ],
)
def test_an_animated_file_gives_its_frames(convert, name, frames, options):
    data = animation(name[-3:], **options)
    assert convert(data, f"hero = {{ frames = {frames} }}", name)[1] == WALK


def test_the_still_before_an_animated_png_is_none_of_its_frames(convert):
    assert convert(animation("PNG", default_image=True), 'hero = { frames = "all" }')[1] == WALK[1:]


def test_a_wrong_count_of_a_gifs_frames_is_refused(convert):
    said, pieces = convert(animation("GIF", disposal=2), "hero = { frames = 1 }", "hero.gif")
    assert "is an animation of 3 frames" in said
    assert pieces == []


def test_an_animated_png_gives_the_sprites_that_it_always_did(convert):
    assert convert(animation("PNG"))[1] == WALK[:1]
    assert convert(animation("PNG"), "hero = { frames = 3 }")[1][0] == ["8", "."]


def test_two_colours_that_become_one_are_named(convert):
    image = Image.frombytes("RGB", (3, 1), bytes([220, 30, 30, 220, 30, 30, 200, 20, 40]))
    assert "some colours became one: #DC1E1E and #C81428 are both RED." in convert(image)[0]


def test_a_copy_that_may_not_fit_beside_the_other_pictures_is_named(convert):
    assert "may not fit" not in convert(Image.new("1", (100, 80)), name="map.png")[0]
    said, _ = convert(Image.new("1", (80, 64)))
    assert "copy of 4,032 bytes that drawImage needs of art/map.png may not fit" in said


@pytest.mark.parametrize(
    ("kind", "start"), [("zTXt", b"k\0\0"), ("iTXt", b"k\0\1\0\0\0"), ("iCCP", b"k\0\0")]
)
def test_megabytes_of_metadata_are_no_damage(convert, kind, start):
    chunks = {kind: start + zlib.compress(b"x" * 1_200_000)}
    data = png_of((1, 1), 8, RGB, **chunks, IDAT=zlib.compress(b"\0\xff\xff\xff"))
    assert convert(data)[1] == [["7"]]


@pytest.mark.parametrize("is_interlaced", [False, True])
@pytest.mark.parametrize("level", [0xFFFF, 0xFF00, 0xFE80])
def test_a_16_bit_png_keeps_its_transparent_colour_and_no_other(convert, level, is_interlaced):
    clear, nearly = struct.pack(">3H", *[level] * 3), struct.pack(">3H", level, level, level ^ 1)
    rows = [clear, nearly] if is_interlaced else [clear + nearly]
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    data = png_of((2, 1), 16, RGB, is_interlaced, tRNS=clear, IDAT=pixels)
    assert convert(data)[1] == [[".7"]]
