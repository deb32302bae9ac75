"""Passes that join a program's modules into one."""
