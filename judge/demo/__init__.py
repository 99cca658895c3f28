"""A game by real mail on loopback: embedded servers and computer players."""
