"""Dice notation: read it, then roll it.

The odds are in `bot.dice.odds`, which is slow to import and so is left to whoever needs it.
"""

from bot.dice.names import macro_name
from bot.dice.parser import parse
from bot.dice.roller import Rolled, roll
from bot.dice.source import Dice, SecureDice
from bot.dice.tree import Expression

__all__ = ["Dice", "Expression", "Rolled", "SecureDice", "macro_name", "parse", "roll"]
