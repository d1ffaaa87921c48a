"""Finds each student's files in a download, and runs them as Jupyter would. Grading and tournaments share this."""
