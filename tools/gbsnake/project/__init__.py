"""The program that a command was given: where it is, its settings, and what we built."""
