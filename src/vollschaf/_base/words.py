"""Texts about class lists, and about places in a student's code."""

from vollschaf._base.text import Catalogue

_ = Catalogue(__file__)

NO_ROSTER_FILE = _("There is no class list {file}. Give the path of a CSV file, or a list of names.")
NOT_CSV = _("{file} is no CSV file. In your spreadsheet, save the class list as CSV.")
NO_NAME_COLUMN = _("It is not clear which column of {file} holds the names. Give that column the heading Name.")
NO_NAMES = _("The class list has no names in it.")
NOT_NAMES = _("A class list is a list of names, or the path of a CSV file, not {value}.")

CELL = _("cell")
LINE = _("line")
