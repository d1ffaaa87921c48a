"""Chooses, values and proves moves: the search, the bots, the coach and whole game trees."""
