"""The teacher's board."""
