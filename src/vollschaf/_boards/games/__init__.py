"""What the modes on a table share: play, review and the editor."""
