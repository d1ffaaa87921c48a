"""Going through a game."""
