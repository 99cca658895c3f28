"""What both the mail and the web pages say of a game."""
