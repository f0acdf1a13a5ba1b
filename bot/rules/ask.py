"""One save or check, asked of several characters at once."""

from typing import Literal

from bot.rules.character import Character
from bot.rules.model import Id, Model


class Answer(Model):
    character: Id
    name: str
    own_button: bool = False
    """For one who is nobody's usual character: a follower, or one on loan."""
    line: str | None = None
    """The roll as the table reads it, once it is made."""


class Ask(Model):
    id: Id
    kind: Literal["save", "check"]
    task: str
    mod: int = 0
    vs: int | None = None
    blind: bool = False
    everyone: bool
    answers: tuple[Answer, ...]

    def awaits(self, character: int) -> bool:
        """An ask of everyone also takes those who join late."""
        mine = [answer for answer in self.answers if answer.character == character]
        return mine[0].line is None if mine else self.everyone

    def answered(self, hero: Character, line: str) -> "Ask":
        answers = {answer.character: answer for answer in self.answers}
        blank = answers.get(hero.id) or Answer(character=hero.id, name=hero.name)
        answers[hero.id] = blank.but(line=line)
        return self.but(answers=list(answers.values()))
