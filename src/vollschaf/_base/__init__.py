"""Helpers that know nothing of the game: checks, locks, files, texts, tables and progress bars."""
