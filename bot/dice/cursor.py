"""A place in what was typed, and refusals that point at it."""

import re

from bot.dice.keyboard import fold, one_line
from bot.refusal import Refusal

_EXCERPT = 24


class Cursor:
    def __init__(self, typed: str, macro: str = "") -> None:
        self.typed = typed
        self.text = fold(typed)
        self.macro = macro
        self.at = 0
        self.end = len(self.text.rstrip())

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over the pattern, if it comes next."""
        if self.at < self.end and (match := pattern.match(self.text, self.at)):
            self.at = match.end()
            return match
        return None

    def ahead(self) -> int:
        """Where the next thing after any spaces begins."""
        return len(self.text) - len(self.text[self.at :].lstrip())

    def refuse(self, reason: object, at: int | None = None) -> Refusal:
        at = self.ahead() if at is None else at
        before = "…" * (at > _EXCERPT) + self.typed[:at][-_EXCERPT:]
        after = self.typed[at : at + _EXCERPT] + "…" * (len(self.typed) > at + _EXCERPT)
        where = f"In your macro {self.macro}, at" if self.macro else "At"
        return Refusal(f"{where} “{one_line(f'{before}▶{after}')}”: {reason}")
