"""The parts of find_cases.py."""
