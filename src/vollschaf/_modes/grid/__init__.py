"""A plain hex grid to build with."""
