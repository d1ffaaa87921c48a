"""For the classroom: self-checking exercises, game trees, worksheets and exports."""

from vollschaf._teaching.exports import to_dataframe, to_networkx, to_numpy

__all__ = ["to_dataframe", "to_networkx", "to_numpy"]
