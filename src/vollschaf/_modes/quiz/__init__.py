"""Answering tasks by tapping."""
