"""Whole game trees of small positions, with minimax values, for teaching."""
