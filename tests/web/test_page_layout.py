"""How a page looks on a phone, on a laptop and in a frame. None of these loads Python."""

from itertools import combinations, product

import pytest

from support import FOR_EVER, IMPORTS
from visiting import TOO_OLD, TWO_PAINTS, in_a_frame, resize_frame

pytestmark = pytest.mark.slow

GAME = IMPORTS + "begin()\n" + FOR_EVER
BOXES = """(all) => all.filter((each) => each.checkVisibility())
  .map((each) => ({ ...each.getBoundingClientRect().toJSON(), name: each.outerHTML }))"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1


@pytest.mark.parametrize(
    ("width", "height", "dots", "least_scale"),
    [(390, 664, 3, 4), (412, 839, 2.625, 4), (320, 568, 2, 3), (844, 340, 3, 4), (1366, 680, 1, 7)],
)
def test_it_fits_at_a_whole_scale_and_again_on_its_side(
    visit, page_of, write, width, height, dots, least_scale
):
    write(f'[tool.gbsnake]\nname = "{"A very long name " * 9}"\n', "pyproject.toml")
    page = visit(
        page_of(write(GAME)),
        before=TOO_OLD,
        viewport={"width": width, "height": height},
        device_scale_factor=dots,
        has_touch=dots > 1,
        is_mobile=dots > 1,
    )
    assert page.locator("canvas").first.bounding_box()["width"] >= 80 * least_scale
    assert page.is_visible("#legend") == (dots == 1)
    for wide, high in ((width, height), (height, width)):
        page.set_viewport_size({"width": wide, "height": high})
        page.evaluate(TWO_PAINTS)
        scale = page.locator("canvas").bounding_box()["width"] * dots / 80
        assert scale == pytest.approx(round(scale), abs=0.01)
        for part in page.locator("canvas, h1, #lights i, button[data-buttons]").all():
            box = part.bounding_box()
            assert 0 <= box["x"] <= wide - box["width"]
            assert 0 <= box["y"] <= high - box["height"]


def test_on_a_phone_nothing_to_press_is_under_44_pixels_or_on_top_of_another(visit, saving_game):
    old_saves = """if (location.protocol === "file:")
      localStorage['gbsnake:["/moved","flap","best.sav"]'] =
      '[{"data":"Mw==","presses":1,"time":1}]';"""
    page = visit(saving_game(), before=old_saves + TOO_OLD, has_touch=True, is_mobile=True)
    assert page.is_visible("#notice button >> nth=0")
    assert page.locator("#case kbd:visible").count() == 0
    for width, height in ((320, 568), (568, 320), (390, 664), (844, 340), (667, 280), (768, 960)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(TWO_PAINTS)
        boxes = page.eval_on_selector_all("main button, canvas", BOXES)
        assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []
        page.evaluate("document.querySelector('#corner').click()")
        page.wait_for_selector("dialog[open]")
        boxes += page.eval_on_selector_all("dialog button", BOXES)
        assert [box for box in boxes if min(box["width"], box["height"]) < 44] == []
        page.tap("#close")


def test_a_larger_frame_never_has_a_smaller_screen(visit, saving_game, tmp_path):
    page, frame = in_a_frame(visit, tmp_path, saving_game().name, before=TOO_OLD)
    screens = {}
    for size in product((300, 480, 600, 640, 800, 1100), (150, 360, 500, 600, 800)):
        resize_frame(page, frame, *size)
        [box] = frame.eval_on_selector_all("canvas", BOXES)
        assert 0 <= box["top"] < box["bottom"] <= size[1]
        screens[size] = box["width"]
    for small, large in product(screens, screens):
        if small[0] <= large[0] and small[1] <= large[1]:
            assert screens[small] <= screens[large], (small, large)
    assert (screens[640, 360], screens[800, 600]) == (320, 480)


def test_each_button_shows_its_key_and_the_legend_has_the_rest(visit, page_of, write):
    page = visit(page_of(write(GAME)), before=TOO_OLD)
    keys = {"UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→"}
    for button, key in (keys | {"A": "Space", "B": "X", "MENU": "M", "HOME": "H"}).items():
        assert page.inner_text(f'[data-buttons="{button}"] kbd:visible') == key
    assert page.is_visible("#menu i")
    assert "Pause Esc" in page.inner_text("#legend")
    assert "Second player turns C V or J K" in page.inner_text("#legend")
    assert page.is_hidden("#corner")  # this game has no save
