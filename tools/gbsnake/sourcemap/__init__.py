"""The way back from a build's short names and lines to those of its source."""
