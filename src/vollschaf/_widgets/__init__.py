"""The Jupyter widgets, and the functions that make them. Each module is imported only when it is used."""
