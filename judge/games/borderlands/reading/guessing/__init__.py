"""The generous pass. `cutting` cuts words into stretches, and the other modules try a stretch as each kind of order."""

from judge.games.borderlands.reading.guessing.cutting import claims, guesses

__all__ = ["claims", "guesses"]
