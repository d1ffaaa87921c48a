"""Leads a child through one of the quiz lessons."""
