"""Setting up a position."""

from vollschaf._modes.editor.mode import Editor

__all__ = ["Editor"]
