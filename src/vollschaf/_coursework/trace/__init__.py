"""Stepping through a student's function, with its variables drawn on the grid."""
