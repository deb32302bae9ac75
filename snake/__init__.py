"""Snake for the Gamebuino META. Start reading at game.py, and go on to world/snake.py.

A frame flows one way: the buttons steer, world/ moves the snakes, and draw/ paints the cells that
have changed. Twice the game waits for the drawing: see celebrate() and resume() in game.py.

The two snakes are objects. Everything else is a variable of some module, because that costs the
console less memory and time. Any module may read it, but only its own module changes it.
"""
