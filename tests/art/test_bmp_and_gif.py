"""Every kind of BMP and GIF is read rightly, or is refused with its cause."""

import struct
from pathlib import Path

import pytest
from PIL import Image

from gbsnake.art.reading import read_frames
from gbsnake.errors import Failure
from picture_files import as_file, read_picture

# Beside each is a .right.png: its frames side by side, as ImageMagick reads them.
SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.[bg][mi][pf]"))
BLACK, WHITE, RED, GREEN, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)
MASKED = 3


def colors(image):
    """Each pixel's colour, or None if the console would not draw it."""
    pixels = struct.iter_unpack("4B", image.convert("RGBA").tobytes())
    return [pixel[:3] if pixel[3] >= 128 else None for pixel in pixels]


def bmp(values, bits, header=40, palette=(), masks=(), compression=0, is_top_down=False):
    """A picture that is one pixel wide. `values` are its pixels, from the top."""
    height, compression = len(values), MASKED if masks else compression
    fields = struct.pack(
        "<IiiHHI12xI4x", header, 1, -height if is_top_down else height, 1, bits, compression,
        len(palette),
    )  # fmt: skip
    fields += struct.pack(f"<{len(masks)}I", *masks)[: 16 if header >= 56 else 12]
    start = fields.ljust(header, b"\0") + b"".join(bytes([*color[::-1], 0]) for color in palette)
    rows = [(value << max(8 - bits, 0)).to_bytes(4, "little") for value in values]
    pixels = b"".join(rows if is_top_down else rows[::-1])
    return b"BM" + struct.pack("<I4xI", 14 + len(start + pixels), 14 + len(start)) + start + pixels


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_sample_is_read_as_imagemagick_reads_it(path):
    frames, count = read_frames(path, wants_all=True)
    width, height = frames[0].size
    with Image.open(path.with_suffix(".right.png")) as right:
        assert right.size == (count * width, height)
        for number, frame in enumerate(frames):
            expected = colors(right.crop((number * width, 0, (number + 1) * width, height)))
            # Programs differ in how they stretch a level of four to six bits.
            assert colors(frame) == [color and pytest.approx(color, abs=15) for color in expected]
    assert read_picture(path) == frames[0]


@pytest.mark.parametrize("is_top_down", [False, True])
@pytest.mark.parametrize("header", [40, 64, 124])
@pytest.mark.parametrize("bits", [1, 2, 4, 8])
@pytest.mark.parametrize("palette", [[BLACK, WHITE], [WHITE, BLACK], [RED, BLUE]])
def test_a_palette_of_two_colours_at_any_depth(write, palette, bits, header, is_top_down):
    path = write(bmp([0, 1, 1], bits, header, palette, is_top_down=is_top_down), "x.bmp")
    assert colors(read_picture(path)) == [palette[0], palette[1], palette[1]]


@pytest.mark.parametrize("header", [40, 52, 56, 124])
@pytest.mark.parametrize(
    ("bits", "masks"),
    [
        (16, (0xF800, 0x7E0, 0x1F, 0)),
        (16, (0x1F, 0x7E0, 0xF800, 0)),
        (16, (0x7C00, 0x3E0, 0x1F, 0x8000)),
        (16, (0xF800, 0x7C0, 0x3E, 1)),
        (16, (0xF00, 0xF0, 0xF, 0xF000)),
        (16, (0xF00, 0xF0, 0xF, 0)),
        (32, (0xFF, 0xFF00, 0xFF0000, 0)),
        (32, (0xFF00, 0xFF0000, 0xFF000000, 0xFF)),
    ],
)
def test_bit_masks_give_exact_colours_and_alpha_where_the_header_has_it(write, bits, masks, header):
    red, green, blue, alpha = masks
    values = [red | alpha, green | alpha, blue | alpha, red | green | blue]
    last = None if alpha and header >= 56 else WHITE
    path = write(bmp(values, bits, header, masks=masks), "x.bmp")
    assert colors(read_picture(path)) == [RED, GREEN, BLUE, last]


@pytest.mark.parametrize(
    ("header", "fourth", "expected"), [(40, 0, BLUE), (40, 255, None), (124, 255, BLUE)]
)
def test_a_fourth_byte_without_a_mask_is_alpha_only_where_it_can_be(
    write, header, fourth, expected
):
    path = write(bmp([fourth << 24 | 0xFF0000, 0xFF], 32, header), "x.bmp")
    assert colors(read_picture(path)) == [RED, expected]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bmp([0], 32, masks=(0x3FF00000, 0xFFC00, 0x3FF)), "bit masks .*0x3ff00000"),
        (bmp([0], 16, masks=(0xE0, 0x1C, 0x3)), "bit masks .*0xe0"),
        (bmp([0], 32, masks=(0, 0, 0)), "bit masks"),
        (bmp([0], 24, compression=4), "compression, number 4"),
        (bmp([0], 64), "64 bits a pixel"),
        (bmp([0], 24, header=16), "header, of 16 bytes"),
        (bmp([0, 0], 24)[:-3], "is damaged"),
        (bmp([0, 0], 16, masks=(0xF800, 0x7E0, 0x1F))[:-3], "is damaged"),
        (bmp([5], 8, palette=[RED, BLUE]), "is damaged"),
        (SAMPLES[0].with_name("optimised.gif").read_bytes()[:-9], "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(write, content, cause):
    with pytest.raises(Failure, match=cause):
        read_frames(write(content, "x.bmp"), wants_all=True)


@pytest.mark.parametrize(
    ("kind", "at", "size"),
    [("BMP", 18, "<2i"), ("GIF", 6, "<2H"), ("GIF", None, "<2H")],
    ids=["bmp", "gif", "gif's patch"],
)
def test_a_huge_picture_is_refused_by_its_header(write, kind, at, size):
    data = bytearray(as_file(Image.new("1", (1, 1)), kind))
    struct.pack_into(size, data, at or data.index(b",\0\0\0\0") + 5, 3000, 3000)
    with pytest.raises(Failure, match="over a million pixels"):
        read_picture(write(bytes(data), "x.gif"))
