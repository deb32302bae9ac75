"""What each step of docs/workshop/ asks for. Each function returns praise, or raises a Mistake."""

from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from gbsnake.workshop.steps.errands import (
    LONGEST_SNAKE,
    bite,
    eat,
    full_length,
    hit_wall,
    turn_inwards,
)
from gbsnake.workshop.steps.player import (
    ARROW,
    BUTTON,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Mistake,
    Player,
    clockwise,
    opposite,
)
from host_shim.errors import ProgramError
from host_shim.program import locate
from host_shim.screen import WIDTH
from host_shim.translation import _

SHORTEST_STEP_MS = 60  # more than one frame
SHORTEST_SNAKE, SHORTEST_TO_BITE = 3, 5
ROUND_THE_RING = 340  # steps: more than the lesson's ring has slots
APPLES = 10  # enough that one is likely to land on a wall, if it can


class Verdict(NamedTuple):
    passed: bool
    words: str
    error: ProgramError | None = None  # if the program crashed or was stuck


def judge(step: str, program: Path) -> Verdict:
    """Play a program, and say whether it does the task of a step such as "3-steer"."""
    player = Player(locate(program))
    try:
        return Verdict(True, STEPS[step](player))
    except Mistake as mistake:
        return Verdict(False, str(mistake))
    except ProgramError as error:
        return Verdict(False, _("Your program stopped with an error while I played it."), error)
    finally:
        player.simulator.power_off()


def _screen(player: Player) -> str:
    """Check that something crawls from left to right."""
    news = (player.view.drawn.items() - before.drawn.items() for before in player.changes())
    fronts = [max(x for (x, _y), _color in new) for new in islice(filter(None, news), 12)]
    if not fronts:
        raise Mistake(_("The screen is all one colour. Draw a square on it, in another colour."))
    if len(fronts) == 1:
        raise Mistake(_("I see your drawing, but nothing moves. Does x change inside the loop?"))
    if 3 * sum(new > old for old, new in pairwise(fronts)) < 2 * len(fronts):
        raise Mistake(_("The picture changes, but I see nothing crawl from left to right."))
    return _("I saw it crawl across the screen. Your first animation!")


def _move(player: Player) -> str:
    """Check that one cell hops to the right at a playable speed, and comes back on the left."""
    player.start()
    if player.way != RIGHT:
        words = _("Your square goes {way}. For now, send it to the right.")
        raise Mistake(words.format(way=ARROW[player.way]))
    began_ms, steps = player.simulator.due_ms, WIDTH // player.size + 1
    for _step in range(steps):
        player.go(RIGHT)
        if len(player.body) > 1:
            raise Mistake(_("Your square leaves a trail. Rub out the old cell before it moves."))
    if player.simulator.due_ms - began_ms < steps * SHORTEST_STEP_MS:
        raise Mistake(_("Your square jumps in every frame: too fast to steer! Make it wait."))
    return _("It hops from cell to cell, leaves nothing behind, and comes back on the left.")


def _steer(player: Player) -> str:
    """Check that the arrows steer the snake, that it refuses U-turns, and that it wraps."""
    player.start()
    for is_clockwise in [True] * 4 + [False] * 4:
        way = clockwise(player.way if is_clockwise else opposite(player.way))
        player.go(way)
        player.press(BUTTON[opposite(way)])
        for _step in range(WIDTH // player.size):
            player.step()
            if player.way != way:
                words = _("Going {way}, I tapped {arrow}, and the snake turned. Forbid U-turns.")
                raise Mistake(words.format(way=ARROW[way], arrow=ARROW[opposite(way)]))
    return _("It obeys all four arrows, refuses U-turns, and crosses every edge.")


def _ring(player: Player) -> str:
    """Check that a body of steady length follows the head's path."""
    player.start()
    length = full_length(player)
    ahead, aside = player.way, clockwise(player.way)
    for step in range(ROUND_THE_RING):
        player.go(aside if step % 3 == 0 else ahead)
        body = player.body
        colors = {player.cells[cell].color for cell in body}
        for cell, patch in player.cells.items():
            if patch.color in colors and cell not in body and patch != player.scenery.get(cell):
                words = _(
                    "There is a loose piece of snake at column {x}, row {y}. "
                    "The body must follow the head's path, and the tail must be rubbed out."
                )
                raise Mistake(words.format(x=cell[0], y=cell[1]))
        if len(body) != length:
            words = _("The snake's length went from {old} to {new}. It should stay the same.")
            raise Mistake(words.format(old=length, new=len(body)))
        _require_length(length, SHORTEST_SNAKE)
    return _("A snake of {length} cells followed me round every corner.").format(length=length)


def _crash(player: Player) -> str:
    """Check that the snake waits for an arrow, and that a wall or a bite starts a clean round."""
    if player.finds_snake():
        raise Mistake(_("The snake sets off by itself. In READY it should wait for an arrow."))
    player.start()
    for way in (RIGHT, RIGHT, DOWN, LEFT, UP):  # twice, in case a dead snake is still in the way
        hit_wall(player, way)
        neck = player.trail[-2]
        _play_again(player, _("I hit a wall, and the snake set off again without waiting for me."))
        skin = player.cells.get(player.trail[-2])
        if skin and skin == player.cells.get(neck) and neck not in player.trail:
            raise Mistake(_("After a crash the old snake is still there. START must rub it out."))
    _require_length(full_length(player), SHORTEST_TO_BITE)
    bite(player)
    _play_again(player, _("I steered the snake into its own body, and the game went on."))
    return _("I hit all four walls and bit myself. Each time, a new round waited for me.")


def _apples(player: Player) -> str:
    """Check that apples make the snake and the score grow, and that a crash resets both."""
    try:
        player.start()
        length = first_length = full_length(player)
    except Mistake as mistake:  # the usual cause is an apple in every frame
        advice = _("If it rains apples, put one down only when there is none.")
        raise Mistake(f"{mistake} {advice}") from None
    scores: list[int] = []
    while len(scores) < 2 or (len(scores) < APPLES and length <= LONGEST_SNAKE // 2):
        length, score = eat(player, length)
        scores.append(score)
    if (score := max(scores)) == scores[0]:  # not at each apple: the snake may hide a digit
        words = _("I ate an apple, and the score went from {old} to {new}. It should go up.")
        raise Mistake(words.format(old=scores[0], new=scores[1]))
    hit_wall(player, player.way)
    player.start(_("After a crash I pressed the arrows, but no new round began."))
    if (new_length := full_length(player)) > (first_length + length) / 2:
        raise Mistake(_("In the next round the snake was still long. START must shorten it."))
    if eat(player, new_length)[1] > score:
        raise Mistake(_("In the next round the score went on counting. START must reset it."))
    words = _("I ate {count} apples, grew to {length} cells and scored {score}. That is Snake!")
    return words.format(count=len(scores), length=length, score=score)


def _ideas(player: Player) -> str:
    """Check that B pauses. Nothing else is asked, since the pupil may have changed any rule."""
    player.start()
    for _pause in range(2):
        turn_inwards(player)  # off the line on which a new round would start
        (x, y), way = player.head, player.way
        player.press("B", frames=2)  # a finger stays down for more than a frame
        player.sees_step()
        if player.finds_snake():
            raise Mistake(_("I pressed B, and the snake kept going."))
        player.press("B", frames=2)
        if not player.finds_snake():
            raise Mistake(_("I pressed B twice, but the snake did not set off again."))
        if player.way != way or (player.head[0] != x and player.head[1] != y):
            raise Mistake(_("After the pause, the snake did not go on from where it was."))
    return _("B stops the game, and B starts it again. The rest is up to you!")


STEPS = {
    "1-screen": _screen,
    "2-move": _move,
    "3-steer": _steer,
    "4-ring": _ring,
    "5-crash": _crash,
    "6-apples": _apples,
    "7-ideas": _ideas,
}


def _require_length(length: int, least: int) -> None:
    if length < least:
        words = _("The snake's length is {length}. Make it at least {least} cells long.")
        raise Mistake(words.format(length=length, least=least))


def _play_again(player: Player, if_it_moves: str) -> None:
    """Check that the snake waits after a crash, and then start a new round."""
    if player.finds_snake():
        raise Mistake(if_it_moves)
    player.start(_("After a crash I pressed the arrows, but no new round began."))
