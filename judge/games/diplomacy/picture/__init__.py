"""The map of a Diplomacy game. `docs/maps.md` has the key to its symbols."""

from judge.games.diplomacy.picture.artist import Artist

__all__ = ["Artist"]
