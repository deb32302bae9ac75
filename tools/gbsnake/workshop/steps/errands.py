"""The errands on which a step sends the player: grow, turn, hit a wall, bite, and eat."""

from collections import Counter
from itertools import accumulate

from gbsnake.workshop.steps.player import (
    ARROW,
    BUTTON,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    WAYS,
    Mistake,
    Player,
    clockwise,
    opposite,
)
from gbsnake.workshop.steps.view import Point
from host_shim.screen import HEIGHT, WIDTH
from host_shim.translation import _

LONGEST_SNAKE = 40
MOST_APPLES_AT_ONCE = 3
MOST_STEPS = 150  # to get anywhere


def full_length(player: Player) -> int:
    """Steer clear of everything until the snake has stopped growing, and return its length."""
    lengths = [len(player.body)]
    while lengths[-3:] != [lengths[-1]] * 3:
        if lengths[-1] > LONGEST_SNAKE or len(lengths) > 2 * LONGEST_SNAKE:
            raise Mistake(_("The snake never stops growing. Is its tail ever rubbed out?"))
        player.go_safely()
        lengths.append(len(player.body))
    return lengths[-1]


def turn_inwards(player: Player) -> None:
    """Turn to the side on which the edge of the screen is further away."""
    x, y = (player.size * each for each in player.head)
    sideways = RIGHT if x < WIDTH // 2 else LEFT
    player.go(sideways if player.way in (UP, DOWN) else DOWN if y < HEIGHT // 2 else UP)


def hit_wall(player: Player, way: Point) -> None:
    """Go that way until the snake's run ends, which must be at a wall that can be seen."""
    if way == opposite(player.way):
        player.go(clockwise(way))
    if way != player.way:
        player.go(way)
    while True:
        head, is_at_edge = player.head, player.faces_edge()
        # A wall that is only a line may be in the last cell, and the snake may go there too.
        is_wall_ahead = player.beside(head, way) in player.cells
        is_at_wall = head in player.scenery if is_at_edge else is_wall_ahead
        if not player.sees_step() or player.way != way:
            break
        if is_at_edge:
            words = _("Going {way}, the snake came back on the other side. No wall stopped it.")
            raise Mistake(words.format(way=ARROW[way]))
    if not is_at_wall:
        words = _("Going {way}, the snake's run ended at column {x}, row {y}. I see no wall there.")
        raise Mistake(words.format(way=ARROW[way], x=head[0], y=head[1]))


def bite(player: Player) -> None:
    """Curl into the body, at a place where a snake that passed through would be seen going on."""
    for _step in range(MOST_STEPS):
        back = opposite(player.way)
        for side in (clockwise(back), clockwise(player.way)):
            path = (side, back, opposite(side), opposite(side), opposite(side))
            _head, *cells = accumulate(path, player.beside, initial=player.head)
            if player.cells.keys() & cells == {player.trail[-2]}:
                player.go(side)
                player.go(back)
                player.press(BUTTON[opposite(side)])
                return
        player.go_safely(_middle(player))
    raise Mistake(_("I found no room to curl the snake up. Make it shorter, or the field larger."))


def eat(player: Player, length: int) -> tuple[int, int]:
    """Eat an apple with a snake of this length. Return its new length and the score."""
    numbers, apple = player.view.numbers(), None
    player.writing |= player.view.writing(player.size)
    for step in range(MOST_STEPS):
        apple = _find_apple(player) or apple
        is_detour = step % 50 > 40  # a long snake can circle an apple in a corner for ever
        try:
            player.go_safely(_middle(player) if is_detour else apple)
        except Mistake:
            if apple not in [player.beside(player.head, way) for way in WAYS]:
                raise
            raise Mistake(_("I steered into the apple, but the snake did not eat it.")) from None
        if player.head == apple:
            break
    else:
        if apple is None:
            raise Mistake(_("I find no apple. I look for just one cell with a colour of its own."))
        words = _("I could not reach the apple at column {x}, row {y}. Is it inside the walls?")
        raise Mistake(words.format(x=apple[0], y=apple[1]))
    if (new_length := full_length(player)) <= length:
        raise Mistake(_("I ate an apple, but the snake did not grow."))
    for _step in range(LONGEST_SNAKE):  # the snake may be lying on the score
        if new_numbers := player.view.numbers() - numbers:
            return new_length, max(new_numbers)
        player.go_safely(_middle(player))
    if next_apple := _find_apple(player):
        around = [next_apple, *(player.beside(next_apple, way) for way in WAYS)]
        if player.writing.intersection(around):  # the next apple may be hiding it
            return eat(player, new_length)
    raise Mistake(
        _("I ate an apple, but I can read no new score. Rub out the old, and draw the new.")
    )


def _middle(player: Player) -> Point:
    return WIDTH // player.size // 2, HEIGHT // player.size // 2


def _find_apple(player: Player) -> Point | None:
    """Return the fullest cell whose colour is rare, and is not the snake's."""
    counts = Counter(patch.color for patch in player.cells.values())
    snake = {player.cells[cell].color for cell in player.body}
    apples = [
        (patch.area, cell)
        for cell, patch in player.cells.items()
        if counts[patch.color] <= MOST_APPLES_AT_ONCE
        and patch.color not in snake
        and player.apple_color in (None, patch.color)
    ]
    if not apples:
        return None
    _area, apple = max(apples)
    player.apple_color = player.cells[apple].color
    under = None if apple in player.writing else player.scenery.get(apple)
    if under and under.color == counts.most_common(1)[0][0]:
        words = _("An apple landed on the wall, at column {x}, row {y}. Put it on a free cell.")
        raise Mistake(words.format(x=apple[0], y=apple[1]))
    return apple
