"""Odds in words."""

from fractions import Fraction

from bot.dice.odds import Odds
from bot.dice.tree import Roll, Scribe, signed
from bot.ui.dice import clipped
from bot.ui.odds.worker import Question

_GOALS = {
    ">=": "{} or more",
    ">": "more than {}",
    "<=": "{} or less",
    "<": "less than {}",
    "=": "exactly {}",
}
_ROOM = 200
_READABLE_DENOMINATOR = 10**6


def show_odds(odds: Odds, question: Question) -> str:
    roll = question.roll
    heading = (clipped(words, _ROOM) for words in (Scribe().write(roll.term), question.label))
    outcome = f"{' · '.join(filter(None, heading))}: mean **{decimal(odds.mean)}**"
    details = [f"range {signed(min(odds.weights))} to {signed(max(odds.weights))}"]
    if roll.comparison:
        outcome += f" · **{percent(odds)}** chance of {clipped(goal(roll, Scribe()), _ROOM)}"
    if odds.tail_cut:
        details.append("exploding dice have no end: a tail rarer than 1 in a billion is cut")
    else:
        for name, value in (("mean", odds.mean), ("chance", odds.chance)):
            if value is not None and 1 < value.denominator <= _READABLE_DENOMINATOR:
                details.append(f"{name} exactly {signed(value.numerator)}/{value.denominator}")
    details += [f"{name.upper()} {signed(n)}" for name, n in question.stats.items()]
    if roll.times > 1:
        details.append(f"for each of the {roll.times} rolls")
    return f"{outcome}\n-# {' · '.join(details)}"


def goal(roll: Roll, scribe: Scribe) -> str:
    if roll.comparison is None:
        return ""
    sign, target = roll.comparison
    return _GOALS[sign].format(scribe.write(target))


def decimal(value: Fraction, places: int = 4) -> str:
    """Rounded without passing through a float, and with no trailing zeros."""
    scaled = int(abs(value) * 10**places + Fraction(1, 2))
    whole, part = divmod(scaled, 10**places)
    sign = "−" if value < 0 and scaled else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def percent(odds: Odds) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    chance = odds.chance or Fraction(0)
    shown = decimal(chance * 100, places=2)
    if 0 < chance < 1 or odds.tail_cut:
        shown = {"0": "under 0.01", "100": "over 99.99"}.get(shown, shown)
    return f"{shown}%"
