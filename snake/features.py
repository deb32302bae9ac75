"""Parts of the game that you can switch off, to free the console's memory for your own ideas.

Set one to False, and the build leaves it out. docs/change-the-game.md says how much that frees.
"""

DUEL = True  # the rival, and the second player
AUTOPILOT = True  # plays when the title is left alone
BONUS = True  # after every fifth apple
