"""Breakout: LEFT and RIGHT move the paddle, and A serves."""

from gamebuino_meta import begin, waitForUpdate

from game import Game

begin()
game = Game()
while True:
    waitForUpdate()
    game.update()
