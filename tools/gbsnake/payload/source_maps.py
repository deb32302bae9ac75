"""Finds the map of a build, by linking today's source again or from the maps that were stored."""

from gbsnake.sourcemap.maps import Maps, maps_of

__all__ = ["Maps", "maps_of"]
