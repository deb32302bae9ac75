import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_shim.presses import Presses
from host_shim.specs import BUTTONS


@pytest.mark.parametrize(
    "text", ["1:A,3:LEFT,4:LEFT", " 1 : a , 3 - 4:Left,", "# mine\r\n3-4:left 1:A  # jump\r\n\r\n"]
)
def test_case_spaces_and_comments_do_not_matter(text):
    assert Presses.parse(text).down == {1: {"A"}, 3: {"LEFT"}, 4: {"LEFT"}}


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("1:A,2:LFET", "'2:LFET': there is no button 'LFET'; the buttons are DOWN, LEFT"),
        ("1O:A", "'1O' is not a frame"),
        ("-1:A", "'-1' is not a frame"),
        ("A:10", "'A' is not a frame"),
        ("10", "write FRAME:BUTTON"),
        ("9-3:A", "frames go upwards"),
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
