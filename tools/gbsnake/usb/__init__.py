"""Everything that reaches a real console: its drive and its serial port."""
