"""What the passes share: the syntax tree, what is known about it, and what it costs."""
