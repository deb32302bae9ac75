"""Finds out what would go wrong with a program, before it goes to the console."""
