"""Odds as a message and a chart, worked out in other processes."""

from bot.ui.odds.oddsmaker import Oddsmaker

__all__ = ["Oddsmaker"]
