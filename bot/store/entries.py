"""An entry in the log: what one command said, offered and changed."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json, to_json

from bot.store.changes import Change, Json


class Offer(NamedTuple):
    """A button: the command that it runs, and with what."""

    label: str
    command: str
    options: Json
    once: bool = False
    in_place: bool = False
    """Whether its reply rewrites the message that it is on."""
    shown: Literal["always", "with the result", "aside"] = "always"


@dataclass(slots=True)
class Entry:
    id: int
    home: int
    campaign: int
    session: int
    user: int
    at: int
    command: str
    by_gm: bool
    dice: int
    twenties: int
    ones: int
    about: str
    """Tags, each between spaces, for all that it concerns. See `bot.store.tags`."""
    text: str
    """What the table saw."""
    secret: str
    """What only the GMs may see or, if it is `private`, only the user."""
    unveiled: str
    """What Reveal would show the table, if it is a hidden roll."""
    private: bool
    undone: bool
    offers: Sequence[Offer]
    changes: Sequence[Change]

    @property
    def tags(self) -> list[str]:
        return self.about.split()

    def shows_secret_to(self, user: int, gm: bool) -> bool:
        return bool(self.secret) and (user == self.user if self.private else gm)

    def seen_by(self, user: int, gm: bool) -> str:
        return self.secret if self.shows_secret_to(user, gm) else self.text

    def row(self) -> tuple[object, ...]:
        return *_plain_columns(self), _packed(self.offers), _packed(self.changes)

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Entry":
        *plain, offers, changes = row
        plain.append([Offer(*offer) for offer in from_json(offers or "[]")])
        plain.append([Change(*change) for change in from_json(changes or "[]")])
        return cls(*plain)


def _packed(items: Sequence[Offer | Change]) -> str | None:
    return to_json(items).decode() if items else None


COLUMNS = [field.name for field in fields(Entry)]
_plain_columns = attrgetter(*COLUMNS[:-2])
