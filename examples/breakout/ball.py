"""A ball: where it is, where it goes, and what it bounces off."""

from gamebuino_meta import display

import paddle
from wall import Wall

FINE = 16  # the screen takes no floats, so places and speeds are in sixteenths of a pixel
SIZE = 2
CEILING = 8
# From the paddle's left end to its right: how many tenths of the speed go sideways, and up.
BOUNCES = ((-8, 6), (-6, 8), (-3, 10), (3, 10), (6, 8), (8, 6))


class Ball:
    def __init__(self, x: int, y: int, dx: int, dy: int) -> None:
        self.x = x * FINE
        self.y = y * FINE
        self.dx = dx
        self.dy = dy

    @property
    def is_lost(self) -> bool:
        return self.y >= 64 * FINE

    def draw(self, shade: int) -> None:
        display.setColor(shade)
        display.fillRect(self.x // FINE, self.y // FINE, SIZE, SIZE)

    def move(self, wall: Wall) -> str:
        """Go on by one frame, across and then up or down. Returns the brick that it hit, if any."""
        top = self.y // FINE
        front = (self.x + self.dx) // FINE + (SIZE - 1 if self.dx > 0 else 0)
        brick = wall.hit(front, top) or wall.hit(front, top + 1)
        if brick or not 0 <= front < 80:
            self.dx = -self.dx
            return brick
        self.x += self.dx

        left = self.x // FINE
        front = (self.y + self.dy) // FINE + (SIZE - 1 if self.dy > 0 else 0)
        brick = wall.hit(left, front) or wall.hit(left + 1, front)
        if brick or front < CEILING:
            self.dy = -self.dy
        else:
            self.y += self.dy
        return brick

    def bounce_off(self, left: int, speed: int) -> None:
        """Bounce off the paddle, if it is there. Where the ball lands decides where it goes."""
        along = self.x // FINE + SIZE - left
        reach = paddle.WIDTH + SIZE + 1
        if self.dy > 0 and self.y // FINE + SIZE > paddle.TOP and 0 <= along < reach:
            sideways, up = BOUNCES[along * len(BOUNCES) // reach]
            self.dx = speed * sideways // 10
            self.dy = -speed * up // 10
            self.y = (paddle.TOP - SIZE) * FINE
