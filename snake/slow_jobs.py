"""Makes the slow jobs of a round take turns, so that no frame is late.

The slow jobs are to put out food, and to draw the banner, a label, the bar or the pips. Each needs
much of a frame. So a job that runs uses up the frame's time, and the others wait for the next one.
"""

may_be_waiting = True  # False when no job is waiting: a step is quicker if it need not look for one
has_time = True  # whether this frame can still draw something slow
is_food_allowed = False  # whether food may be put out in this frame; replays depend on that
turns_pressed = 0  # in this frame


def new_frame() -> None:
    global has_time, is_food_allowed, turns_pressed
    has_time = True
    is_food_allowed = False
    turns_pressed = 0


def use_up_time() -> None:
    """Leave all other slow drawing to the next frame."""
    global has_time
    has_time = False


def count_turn() -> None:
    global turns_pressed
    turns_pressed += 1


def is_mashed() -> bool:
    """Whether several turns were pressed at once, which takes as long as a slow job."""
    return turns_pressed > 1


def is_mashed_hard() -> bool:
    """Whether so many were pressed that there is no time even for the pupils of the eyes."""
    return turns_pressed > 3


def expect_some() -> None:
    """Note that something has happened that may bring a slow job."""
    global may_be_waiting
    may_be_waiting = True


def expect_none() -> None:
    """Note that every job is done."""
    global may_be_waiting
    may_be_waiting = False


def allow_food() -> None:
    global is_food_allowed
    is_food_allowed = True


def put_off_food() -> None:
    """Leave any new food to the next frame."""
    global is_food_allowed
    is_food_allowed = False
