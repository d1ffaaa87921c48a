"""Computer players. A bot is any function from a position to a move."""

from vollschaf._bots.levels import LEVELS, Bot, bot, bot_steps

__all__ = ["LEVELS", "Bot", "bot", "bot_steps"]
