"""The console's real firmware on the emulator. docs/reference/firmware.md says how it works."""
