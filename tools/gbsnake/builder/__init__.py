"""Turns readable modules into one small .mpy and its loader. Start with pipeline.py."""
