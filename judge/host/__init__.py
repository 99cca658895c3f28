"""The host: mail, seats and deadlines, for any game."""
