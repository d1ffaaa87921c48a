"""Computer players. A bot is any function from a position to a move."""

from vollschaf._bots.levels import LEVELS, RUNGS, Bot, bot, bot_steps, is_level, is_timed, read_bot, write_bot

__all__ = ["LEVELS", "RUNGS", "Bot", "bot", "bot_steps", "is_level", "is_timed", "read_bot", "write_bot"]
