"""Reading the log."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import aiosqlite

from bot.store import tags
from bot.store.changes import Change
from bot.store.entries import COLUMNS, Entry

_WHOLE = ", ".join(COLUMNS)
_WITHOUT_CHANGES = ", ".join([*COLUMNS[:-1], "NULL"])
_IN_CAMPAIGN = "home = :home AND campaign = :campaign"
_STANDING = "changes IS NOT NULL AND NOT undone"
_LATER = "seq > (SELECT seq FROM log WHERE id = :id)"


class Reader(NamedTuple):
    """Who is reading which campaign's log."""

    home: int
    campaign: int
    user: int
    gm: bool


class Totals(NamedTuple):
    rolls: int
    twenties: int
    ones: int


class History:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db

    async def _entries(
        self,
        where: str,
        columns: str = _WITHOUT_CHANGES,
        limit: int = 1,
        skip: int = 0,
        **values: object,
    ) -> list[Entry]:
        sql = f"SELECT {columns} FROM log WHERE {where} ORDER BY seq DESC LIMIT :limit OFFSET :skip"
        rows = await self._db.execute_fetchall(sql, {"limit": limit, "skip": skip, **values})
        return [Entry.from_row(row) for row in rows]

    async def entry(self, id: int) -> Entry | None:
        return next(iter(await self._entries("id = :id", _WHOLE, id=id)), None)

    async def page(self, reader: Reader, tag: str | None, limit: int, skip: int) -> list[Entry]:
        """Rolls and changes that the reader may know of, newest first."""
        return await self._entries(
            f"""{_IN_CAMPAIGN} AND instr(about, :tag)
                AND (text != '' OR secret != '' AND iif(private, user = :user, :gm))""",
            limit=limit,
            skip=skip,
            tag=f" {tag} " if tag else " ",
            **reader._asdict(),
        )

    async def unrevealed(self, reader: Reader, limit: int) -> list[Entry]:
        """Hidden rolls that the reader may see."""
        where = f"{_IN_CAMPAIGN} AND unveiled != '' AND iif(private, user = :user, :gm)"
        return await self._entries(where, limit=limit, **reader._asdict())

    async def standing(self, reader: Reader, limit: int) -> list[Entry]:
        """Changes not yet undone: for a GM all of them, and for a player their own open ones."""
        where = f"{_IN_CAMPAIGN} AND {_STANDING} AND (:gm OR user = :user AND secret = '')"
        return await self._entries(where, limit=limit, **reader._asdict())

    async def built_on(self, entry: Entry) -> Entry | None:
        """The latest standing change that depends on this one."""
        later = await self._entries(
            f"""{_IN_CAMPAIGN} AND {_STANDING} AND {_LATER}
                AND EXISTS (SELECT 1 FROM json_each(:tags) WHERE instr(about, value))""",
            **_place_of(entry),
            tags=json.dumps([f" {tag} " for tag in tags.clashing_with(entry)]),
        )
        return later[0] if later else None

    async def used(self, entry: Entry, slot: int) -> bool:
        """Whether a button has been tapped, and what that did has not been undone."""
        where = f"{_IN_CAMPAIGN} AND {_LATER} AND NOT undone AND instr(about, :tag)"
        tag = f" {tags.of_button(entry, slot)} "
        return bool(await self._entries(where, tag=tag, **_place_of(entry)))

    async def recent(self, user: int, commands: Iterable[str], limit: int) -> list[Entry]:
        where = "user = :user AND command IN (SELECT value FROM json_each(:commands))"
        return await self._entries(where, limit=limit, user=user, commands=json.dumps([*commands]))

    async def session_totals(self, reader: Reader, session: int) -> Totals:
        """Hidden rolls are counted, but not how they fell."""
        (row,) = await self._db.execute_fetchall(
            f"""SELECT count(*), total(twenties * (unveiled = '')), total(ones * (unveiled = ''))
                FROM log WHERE {_IN_CAMPAIGN} AND session = :session AND dice""",
            {"session": session, **reader._asdict()},
        )
        return Totals(*map(int, row))

    async def session_earnings(self, reader: Reader, session: int) -> list[Change]:
        """The session's standing changes to purses and XP, but for starting kits and gold."""
        entries = await self._entries(
            f"""{_IN_CAMPAIGN} AND {_STANDING} AND session = :session AND command NOT LIKE '%import'
                AND (instr(about, '.purse ') OR instr(about, '.xp '))
                AND NOT instr(about, '.outfitted ')""",
            _WHOLE,
            limit=-1,
            session=session,
            **reader._asdict(),
        )
        return [change for entry in entries for change in entry.changes]


def _place_of(entry: Entry) -> dict[str, Any]:
    return {"home": entry.home, "campaign": entry.campaign, "id": entry.id}
