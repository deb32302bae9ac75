"""Paints one cell. The snake is drawn without pen.box(), because every step must be quick."""

from gamebuino_meta import display

from snake import features, palette, slow_jobs
from snake.draw import labels
from snake.draw.pen import MARGIN, box
from snake.world import field, food
from snake.world.field import (
    BONUS,
    DEADLY,
    EDGE,
    IS_HEAD,
    IS_TAIL,
    IS_WRECK,
    JOINS_DOWN,
    JOINS_LEFT,
    JOINS_RIGHT,
    LARGE,
    OF_SECOND,
    SEGMENT,
    SMALL,
    STRIDE,
)

LIES_ACROSS = JOINS_LEFT + JOINS_RIGHT
THICKNESS = LARGE - 1  # a large snake leaves a gap to the right and below, except where it goes on


def paint(cell: int) -> None:
    """Paint what the cell holds now. An EDGE, such as NOWHERE, lies outside the field."""
    x = cell % STRIDE * field.size + MARGIN
    y = cell // STRIDE * field.size + MARGIN
    labels.make_way(x, y)
    thing = field.cells[cell]
    if thing >= SEGMENT:
        segment(x, y, thing)
    elif thing < DEADLY:
        display.setColor(palette.BACKGROUND)
        display.fillRect(x, y, field.size, field.size)
        if thing:
            fruit(x, y, thing)
    elif thing != EDGE:
        box(x, y, field.size, field.size, palette.WALL)


def segment(x: int, y: int, thing: int) -> None:
    """Paint a piece of a snake. Its detail is a head, eyes, scales or a shaded side."""
    if features.DUEL and thing & OF_SECOND:
        body = palette.SECOND_BODY
        detail = palette.SECOND_SHADOW
        if thing & IS_HEAD:
            detail = palette.SECOND_HEAD if field.size == SMALL else palette.SECOND_EYES
            if thing & IS_WRECK:
                body = detail = palette.CRASH
            if thing & IS_TAIL:  # it has no neck yet to show its way, and it sets off to the left
                thing += JOINS_RIGHT
    else:
        body = palette.BODY
        detail = palette.HEAD if thing & IS_HEAD else palette.SHADOW
    if field.size == SMALL:
        small_segment(x, y, thing, body, detail)
    else:
        large_segment(x, y, thing, body, detail)


def small_segment(x: int, y: int, thing: int, body: int, detail: int) -> None:
    """Fill the cell. On the body, a bright line over the shade shows which way it goes."""
    display.setColor(detail)
    display.fillRect(x, y, SMALL, SMALL)
    if not thing & IS_HEAD:
        display.setColor(body)
        display.fillRect(x, y, SMALL if thing & JOINS_RIGHT else 1, 1)
        if thing & JOINS_DOWN:
            display.fillRect(x, y, 1, SMALL)


def large_segment(x: int, y: int, thing: int, body: int, detail: int) -> None:
    if thing & (IS_HEAD + IS_TAIL):
        large_end(x, y, thing, body, detail)
    else:  # this covers the head that was there
        display.setColor(body)
        display.fillRect(x, y, LARGE if thing & JOINS_RIGHT else THICKNESS, THICKNESS)
        if thing & JOINS_DOWN:
            display.fillRect(x, y, THICKNESS, LARGE)
        display.drawPixel(x + 1, y + 1, detail)  # a scale


def large_end(x: int, y: int, thing: int, body: int, eyes: int) -> None:
    """Paint a tail as a thin line. A head is the same line, across stripes of eyes and pupils."""
    display.setColor(palette.BACKGROUND)
    display.fillRect(x, y, LARGE, LARGE)
    # A body to the right or below starts after the gap, so this end moves up to it.
    shift = 1 if thing & (JOINS_RIGHT + JOINS_DOWN) else 0
    if thing & LIES_ACROSS:
        if thing & IS_HEAD:
            display.setColor(eyes)
            display.fillRect(x + THICKNESS * shift, y, 1, THICKNESS)
            if not slow_jobs.is_mashed_hard():
                display.setColor(palette.PUPIL)
                display.fillRect(x + shift + 1, y, 1, THICKNESS)
        display.setColor(body)
        display.fillRect(x + shift, y + 1, THICKNESS, 1)
    else:
        if thing & IS_HEAD:
            display.setColor(eyes)
            display.fillRect(x, y + THICKNESS * shift, THICKNESS, 1)
            if not slow_jobs.is_mashed_hard():
                display.setColor(palette.PUPIL)
                display.fillRect(x, y + shift + 1, THICKNESS, 1)
        display.setColor(body)
        display.fillRect(x + 1, y + shift, 1, THICKNESS)


def fruit(x: int, y: int, thing: int) -> None:
    """Paint the apple or the bonus. On a large cell it is round, and shines."""
    color = palette.APPLE
    if features.BONUS and thing == BONUS:  # it changes colour at every second step
        color = palette.BONUS if food.bonus_steps & 2 else palette.BONUS_SHADOW
    display.setColor(color)
    display.fillRoundRect(x, y, field.size, field.size, field.size // LARGE)
    if field.size == LARGE:
        display.drawPixel(x + 1, y + 1, palette.SHINE)
