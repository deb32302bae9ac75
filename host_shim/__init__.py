"""The Gamebuino META, simulated."""
