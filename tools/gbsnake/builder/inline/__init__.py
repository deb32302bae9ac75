"""Passes that move a function's body into its caller."""
