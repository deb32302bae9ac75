"""Programs on the laptop: `play` in a window, `run` without one."""
