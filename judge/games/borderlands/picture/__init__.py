"""The map: the land drawn once, with pieces and arrows stamped on it."""
