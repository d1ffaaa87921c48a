"""Students' files: finding them, and running their bots."""
