"""The sizes of the boxed game, and the limits of what this package accepts."""

COLOURS = ("red", "blue", "black", "white")
FLOCK = 16
TILES_EACH = 4
TILE_SIZE = 4

MAX_PASTURES = 1024
MAX_COORDINATE = 1000
MAX_SHEEP = 999
MAX_TILES_EACH = MAX_PASTURES // TILE_SIZE // len(COLOURS)
