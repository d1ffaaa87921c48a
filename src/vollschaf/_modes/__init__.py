"""The modes of the board. Each turns a request into a change and its state into a view, without Jupyter."""
