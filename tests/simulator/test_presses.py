"""The text that says which buttons are down in which frames, as in `--press` and replays."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_shim.presses import Presses
from host_shim.specs import BUTTONS


@pytest.mark.parametrize(
    "text", ["1:A,3:LEFT,4:LEFT", " 1 : a , 3 - 4:Left,", "# mine\r\n3-4:left 1:A  # jump\r\n\r\n"]
)
def test_case_spaces_and_comments_do_not_matter(text):
    presses = Presses.parse(text)
    down = {frame: presses.at(frame) for frame in range(9) if presses.at(frame)}
    assert down == {1: {"A"}, 3: {"LEFT"}, 4: {"LEFT"}}


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 9), st.sampled_from("AB"))))
def test_entries_may_overlap_in_any_order(holds):
    presses = Presses.parse(",".join(f"{at}-{at + more}:{name}" for at, more, name in holds))
    for frame in range(31):
        assert presses.at(frame) == {name for at, more, name in holds if at <= frame <= at + more}
    assert presses.last == max((at + more for at, more, _ in holds), default=-1)
    assert bool(presses) == bool(holds)


def test_a_long_hold_costs_no_more_than_a_short_one():
    tracemalloc.start()
    presses = Presses.parse("0-9999999:A")
    text, (_, peak) = str(presses), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert presses.at(9_999_999) == {"A"}
    assert text.split()[-1] == "0-9999999:A"
    assert peak < 100_000


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("1:A,2:LFET", "'2:LFET': there is no button 'LFET'; the buttons are DOWN, LEFT"),
        ("1O:A", "'1O' is not a frame"),
        ("-1:A", "'-1' is not a frame"),
        ("A:10", "'A' is not a frame"),
        ("10", "write FRAME:BUTTON"),
        ("9-3:A", "frames go upwards"),
        pytest.param("9" * 5000 + ":A", "stop at 9,999,999", id="very many digits"),
        ("1:A\n\n2:", "line 3, '2:': there is no button ''"),
    ],
)
def test_a_mistake_is_named(text, mistake):
    with pytest.raises(ValueError, match=mistake):
        Presses.parse(text)


@given(st.lists(st.sets(st.sampled_from(BUTTONS)), min_size=1, max_size=30))
def test_a_recording_reads_back_the_same(frames):
    recording = Presses()
    for frame, down in enumerate(frames):
        recording.record(frame, down)
    assert Presses.parse(str(recording)) == recording
