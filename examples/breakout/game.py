"""The rules: three lives, a point for each hit, and a ball that gets faster."""

from gamebuino_meta import buttons, color, display

import best
import hud
import paddle
from ball import FINE, SIZE, Ball
from levels import LEVELS, PRISON
from wall import Wall

LIVES = 3
MOST_BALLS = 3
SLOWEST = 28  # in sixteenths of a pixel a frame
FASTEST = 48

SERVING, PLAYING, OVER = 0, 1, 2


class Game:
    def __init__(self) -> None:
        self.best = best.load()
        self.paddle = paddle.Paddle()
        self.start()

    @property
    def speed(self) -> int:
        return min(SLOWEST + self.score // 4, FASTEST)

    def start(self) -> None:
        self.score = 0
        self.lives = LIVES
        self.level = 0
        self.build_wall()

    def build_wall(self) -> None:
        display.clear()
        self.wall = Wall(LEVELS[self.level % len(LEVELS)])
        self.get_ready()

    def get_ready(self) -> None:
        self.state = SERVING
        self.balls = [Ball(self.paddle.middle, paddle.TOP - SIZE, 0, 0)]
        hud.show_status(self.score, self.best, self.lives)
        hud.show_banner("\x15 TO SERVE")  # \x15 is the A button's glyph

    def update(self) -> None:
        """Play one frame. The screen keeps its pixels, so only what moves is wiped and drawn."""
        for ball in self.balls:
            ball.draw(color.BLACK)
        self.paddle.move()
        if self.wall.undrawn:
            self.wall.draw_a_row()
        if self.state == SERVING:
            self.serve()
        elif self.state == PLAYING:
            self.play()
        elif buttons.pressed(buttons.A):
            self.start()
        self.paddle.draw()
        for ball in self.balls:
            ball.draw(color.WHITE)

    def serve(self) -> None:
        ball = self.balls[0]
        ball.x = (self.paddle.middle - SIZE // 2) * FINE
        if buttons.pressed(buttons.A):
            ball.dx = self.speed // 3
            ball.dy = -self.speed
            self.state = PLAYING
            hud.show_banner("")

    def play(self) -> None:
        for ball in self.balls:
            brick = ball.move(self.wall)
            ball.bounce_off(self.paddle.x, self.speed)
            if brick:
                self.score += 1
                hud.show_status(self.score, self.best, self.lives)
            if brick == PRISON and len(self.balls) < MOST_BALLS:
                self.balls.append(Ball(ball.x // FINE, ball.y // FINE, -ball.dx, -SLOWEST // 2))
        self.balls = [ball for ball in self.balls if not ball.is_lost]
        if not self.wall.standing:
            self.level += 1
            self.build_wall()
        elif not self.balls:
            self.lose_a_life()

    def lose_a_life(self) -> None:
        self.lives -= 1
        if self.lives:
            self.get_ready()
            return
        self.state = OVER
        if self.score > self.best:
            self.best = self.score
            best.save(self.best)  # once a game: each write wears the flash
            hud.show_banner("NEW BEST! \x15 AGAIN")
        else:
            hud.show_banner("GAME OVER \x15 AGAIN")
        hud.show_status(self.score, self.best, self.lives)
