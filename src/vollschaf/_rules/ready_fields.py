"""Ready fields. Each letter is a tile."""

from vollschaf._base.checks import one_of
from vollschaf._rules.tiles import Tile
from vollschaf.hexes import Hex

FIELD_NAMES = ("meadow", "pond", "clover")

_PLANS = {
    ("meadow", 2): """
         a a b b
        a a c b b d
         e c c f d d
        e e c f f d
         e g g f h h
            g g h h
    """,
    ("meadow", 3): """
           a a b b
          a a c b b d
         e e c c f d d
        e e g c f f d
         h g g i f j j
        h h g i i j j
         h k k i l l
            k k l l
    """,
    ("meadow", 4): """
           a a b b c c
          a a b b c c d d
         e f f g g h h d d
        e e f f g g h h i
         e j j k k l l i i
        m m j j k k l l i
         m m n n o o p p
            n n o o p p
    """,
    ("pond", 2): """
               a a
        b b c c a a
         b b c c d d
        e e       d d
         e e f f g g
          h h f f g g
           h h
    """,
    ("pond", 3): """
                 a a
            b c c a a d d
         e b b c c f f d d
        e e b       f f g
         e h h       i g g
        j j h h k k i i g
         j j l l k k i
              l l
    """,
    ("pond", 4): """
                   a b b
          c c d d a a b b e
         f c c d d a g g e e
        f f h h       g g e
         f h h         i i j
          k l l       i i j j
         k k l l m n n o o j
          k p p m m n n o o
             p p m
    """,
    ("clover", 2): """
            a a       b
         c a a d   e b b f
        c c g d d e e b f f
         c g g d   e h h f
            g       h h
    """,
    ("clover", 3): """
                          a
         b b c c     d d a a
        b b e c c   f d d a
           e e g g f f h h
            e g g   f h h
                 i i
                j i i
               j j k k
                j k k
                 l l
                  l l
    """,
    ("clover", 4): """
           a a         b b
          a a c       b b d
         e e c c     f f d d
          e e c g     f f d
           h h g g i j j
            h h g i i j j
         k l l     i m n n
        k k l l     m m n n
         k o o       m p p
          o o         p p
    """,
}


def ready_tiles(name: str, players: int) -> tuple[Tile, ...]:
    rows = _PLANS[one_of("field named", name, FIELD_NAMES), players].strip("\n").rstrip().splitlines()
    spots = [(column, r, letter) for r, row in enumerate(rows) for column, letter in enumerate(row) if letter != " "]
    middle_column, middle_row, _ = spots[len(spots) // 2]
    tiles: dict[str, list[Hex]] = {}
    for column, row, letter in spots:
        r = row - middle_row
        tiles.setdefault(letter, []).append(Hex((column - middle_column - r) // 2, r))
    return tuple(tuple(sorted(cells)) for cells in tiles.values())
