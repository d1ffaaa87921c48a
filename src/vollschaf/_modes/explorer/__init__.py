"""The hex-grid explorer."""
