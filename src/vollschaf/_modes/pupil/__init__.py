"""A pupil's screen when there is no game or quiz on it."""
