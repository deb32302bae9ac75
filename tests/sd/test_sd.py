"""`gbsnake build --sd`, and the .bin that it makes."""

import struct

import pytest
from PIL import Image

from drive_files import put
from gbsnake.errors import Failure
from gbsnake.payload.flash import make_bin
from gbsnake.project.target import resolve
from gbsnake.sd.folder import write_card_folder
from gbsnake.sd.menu import menu_pictures
from gbsnake.sd.naming import game_id, place_on_card
from host_shim import Screen
from host_shim.firmware import fat
from support import FOR_EVER, IMPORTS, ROOT, files_in

RED, BLUE = 0xF800, 0x001F
GAME = (
    f"{IMPORTS}begin()\n{FOR_EVER}    display.clear({RED})\n    display.setColor({BLUE})\n"
    "    display.fillRect(40, 0, 40, 64)\n    if buttons.pressed(buttons.A): print('A')\n"
)
BANNER = b"Adafruit CircuitPython 0.0.5 on 2019-05-03; Gamebuino with samd21g18"
HALVES = Screen(([RED] * 40 + [BLUE] * 40) * 64)


@pytest.fixture
def to_card(write, tmp_path, kept_firmware):
    """Writes the folder of a game that goes as source, which needs no compiler and no trial."""

    def write_folder(source=GAME):
        target = resolve(write(source).parent)
        write_card_folder(target, {"code.py": source.encode()}, tmp_path / "card")
        return files_in(tmp_path / "card")

    return write_folder


@pytest.mark.slow
def test_a_game_goes_to_the_card_and_runs_from_its_bin(
    gbsnake, write, tmp_path, firmware, kept_firmware, monkeypatch
):
    game, card = write(GAME).parent, tmp_path / "card"
    write('[tool.gbsnake]\nname = "Halves"', "pyproject.toml")
    status, printed, _ = gbsnake("build", game, "--sd", card)
    assert status == 0
    assert "not been tried on hardware" in printed
    assert "replaces the whole CIRCUITPY drive" in printed
    assert ("may corrupt the SD card" in printed) == ("firmware 0.0.2" in printed)
    files = files_in(card / "Halves")
    assert sorted(files) == ["Halves.bin", "ICON.BMP", "TITLESCREEN.BMP"]
    assert files["Halves.bin"].startswith(firmware.read_bytes())
    assert "code.py" in fat.to_files(files["Halves.bin"][212_992:])
    assert Screen.load(card / "Halves/TITLESCREEN.BMP") == HALVES

    monkeypatch.delenv("GBSNAKE_FIRMWARE")  # the .bin brings its own
    options = ["--frames", 4, "--press", "2:A", "--png", tmp_path / "out.png"]
    assert gbsnake("run", card / "Halves/Halves.bin", *options)[:2] == (0, "A\n")
    assert Screen.load(tmp_path / "out.png") == HALVES


@pytest.mark.slow
def test_its_own_folder_is_renewed_and_what_the_console_left_there_stays(to_card, tmp_path):
    before = to_card()
    (tmp_path / "card/my game e/ICON.GMV").write_bytes(b"cache")
    after = to_card(IMPORTS + "begin()\nupdateDisplay()")
    assert after["my game e/my game e.bin"] != before["my game e/my game e.bin"]
    assert after["my game e/ICON.GMV"] == b"cache"


@pytest.mark.parametrize(
    "name", ["my game e/my game e.bin", "my game e/notes.txt", "MY GAME E/x.bin", "my game e"]
)
def test_a_folder_that_it_did_not_make_is_left_alone(name, to_card, tmp_path):
    path = tmp_path / "card" / name
    path.parent.mkdir(parents=True)
    path.write_bytes(bytes(240_000))
    with pytest.raises(Failure, match="was not made by"):
        to_card()
    assert files_in(tmp_path / "card") == {name: bytes(240_000)}


@pytest.fixture
def place(write, tmp_path):
    """Where the .bin of a game of this name would go, from the top of the card."""

    def find(name, wanted=None):
        write(f'[tool.gbsnake]\nname = "{name}"', "pyproject.toml")
        path = place_on_card(resolve(write(GAME).parent), tmp_path / "card", wanted)
        return path.relative_to(tmp_path / "card").as_posix()

    return find


@pytest.fixture
def built_before(place, write, tmp_path):
    """Puts a .bin where a build would, and needs no firmware."""

    def build(name, wanted=None):
        path = place(name, wanted)
        game = game_id(resolve(write(GAME).parent))
        put(tmp_path / "card", {path: make_bin(BANNER, {"code.py": b""}, game)})
        return path

    return build


def test_a_taken_name_leads_to_a_free_one_for_folder_and_file(place, tmp_path):
    put(tmp_path / "card", {"SNAKE/Snake.bin": b"theirs", "snake 2/x.bin": b"theirs"})
    with pytest.raises(Failure, match='add --name "Snake 3"'):
        place("Snake")
    with pytest.raises(Failure, match='add --name "Snake 3"'):
        place("Snake", "Snake 2")
    assert place("Snake", " Snake 3 ") == "Snake 3/Snake 3.bin"


@pytest.mark.parametrize(
    ("wanted", "better"),
    [("../up", "up"), ("a/b", "a b"), ("Épée", "Epee"), ("Snake.bin", "Snake"), ("", "My game"),
     ("x" * 37, "x" * 36), ("LOADER", "LOADER game"), ("nul", "nul game"), ("Змейка", "My game")],
)  # fmt: skip
def test_a_name_that_the_card_cannot_have_is_refused_with_one_that_it_can(place, wanted, better):
    with pytest.raises(Failure, match=f'Try --name "{better}"'):
        place("Snake", wanted)
    assert place("Snake", better) == f"{better}/{better}.bin"


def test_games_with_no_latin_letter_get_a_folder_each(built_before):
    names = ["Змейка", "Тетрис", "贪吃蛇", "Змейка 2", "Тетрис 2", "!!!", "2048"]
    paths = [built_before(name) for name in names]
    assert len(set(paths)) == len(names)
    assert paths[-1] == "2048/2048.bin"
    assert built_before(names[0]) == paths[0]


@pytest.mark.parametrize(("name", "wanted"), [("Pong 乒乓", None), ("Tennis", "pong")])
def test_a_game_does_not_replace_another_that_was_built_here(built_before, place, name, wanted):
    built_before("Pong!")
    with pytest.raises(Failure, match="holds another game"):
        place(name, wanted)


def test_a_games_folder_is_renewed_as_the_card_spells_it(built_before, place):
    built_before("PONG")
    assert place("Pong") == "PONG/PONG.bin"


@pytest.mark.parametrize("left", [{".4242.part": b"half"}, {"Pong.bin": b"", ".DS_Store": b"x"}])
def test_what_a_killed_build_left_does_not_block_the_next(place, tmp_path, left):
    put(tmp_path / "card/Pong", left)
    assert place("Pong") == "Pong/Pong.bin"


@pytest.mark.slow
def test_and_it_is_tidied_away_with_a_macs_sidecar(to_card, tmp_path):
    put(tmp_path / "card/my game e", {".4242.part": b"half", "._my game e.bin": b"x"})
    names = [name.partition("/")[2] for name in sorted(to_card())]
    assert names == ["ICON.BMP", "TITLESCREEN.BMP", "my game e.bin"]


def test_a_bin_that_does_not_start_is_not_written(to_card, tmp_path):
    with pytest.raises(Failure, match="ZeroDivisionError"):
        to_card("1 // 0")
    assert not (tmp_path / "card").exists()


def test_without_a_firmware_it_says_how_to_keep_one(gbsnake, write, tmp_path):
    status, _, errors = gbsnake("build", write(GAME).parent, "--sd", tmp_path / "card")
    assert status == 1
    assert "gbsnake firmware FILE" in errors


@pytest.mark.parametrize("last", [b"x" * 600, b"x" + b"\xff" * 1023])
def test_a_bin_ends_with_the_last_cluster_of_its_files_and_no_sooner(last):
    data = make_bin(BANNER, {"code.py": b"", "last": last}, 1)
    assert fat.to_files(data[212_992:])["last"] == last
    assert len(make_bin(BANNER, {"code.py": b"1"}, 1)) == 212_992 + 34 * 512 + 3 * 512


@pytest.mark.parametrize("size", [0, 200_000, 240_000])
def test_another_kind_of_bin_is_refused(size, gbsnake, write):
    status, _, errors = gbsnake("run", write(bytes(size), "Tetris.BIN"))
    assert status == 1
    assert "holds no Python game" in errors


def test_the_menu_gets_plain_bmps_from_the_most_colourful_screen(tmp_path):
    blank = Screen([0] * 80 * 64)
    pictures = menu_pictures(tmp_path, [blank, HALVES, blank])
    # Width, height, planes, bits a pixel, compression.
    headers = [struct.unpack_from("<iiHHI", each.as_bmp(), 18) for each in pictures.values()]
    assert headers == [(32, 32, 1, 24, 0), (80, 64, 1, 24, 0)]
    assert sorted(pictures["ICON.BMP"].image.getcolors()) == [
        (512, (0, 0, 255)),
        (512, (255, 0, 0)),
    ]


def test_pictures_in_art_come_first_in_any_format_and_at_any_whole_scale(tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGBA", (96, 96), (255, 255, 255, 0)).save(tmp_path / "art/icon.png")
    Image.new("RGB", (80, 64), "lime").convert("P").save(tmp_path / "art/TITLESCREEN.BMP")
    pictures = menu_pictures(tmp_path, [HALVES])
    assert pictures["ICON.BMP"].image.getcolors() == [(32 * 32, (0, 0, 0))]
    assert pictures["TITLESCREEN.BMP"].image.getcolors() == [(80 * 64, (0, 255, 0))]
    Image.new("RGB", (30, 32)).save(tmp_path / "art/icon.png")
    with pytest.raises(Failure, match=r"art/icon.png is 30x32, .* needs 32x32"):
        menu_pictures(tmp_path, [HALVES])


def test_snake_has_pictures_of_its_own():
    origins = [picture.origin for picture in menu_pictures(ROOT, []).values()]
    assert origins == ["art/ICON.png", "art/TITLESCREEN.png"]
