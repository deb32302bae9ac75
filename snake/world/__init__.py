"""What happens in a round. Nothing here reads a button, draws, or holds a word of the screen."""
