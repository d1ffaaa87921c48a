"""Serves boards to other devices. docs/devices.md has its limits and what it guards against."""
