"""The console's real firmware on an emulated board. docs/firmware.md says how it works."""
