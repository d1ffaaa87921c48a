"""Solving puzzles."""
