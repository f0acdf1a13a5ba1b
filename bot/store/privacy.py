"""All that is kept on one user: handing it over, and erasing it."""

import asyncio
import json
from collections.abc import Iterable, Iterator
from sqlite3 import Row

from bot.rules.ask import Ask
from bot.rules.campaign import Campaign
from bot.rules.character import Character
from bot.store import sql
from bot.store.changes import Json
from bot.store.entries import COLUMNS, Entry
from bot.store.records import Kept, Record
from bot.store.store import Store

_HOMES = "SELECT home FROM traces WHERE user = :user"
# Their own commands; and others' that concern them, or hold their id or that of a sheet of theirs.
_ENTRIES = f"""
    FROM log WHERE seq IN (
        SELECT seq FROM log WHERE user = :user
        UNION SELECT seq FROM log WHERE home IN ({_HOMES}) AND (
            instr(about, ' user:' || :user || ' ') OR instr(text || secret, :user)
            OR EXISTS (SELECT 1 FROM json_each(:ids) WHERE instr(changes, value))))"""
# Sheets of theirs that are now only in the log: deleted, or made and then undone.
_BYGONE = f"""
    SELECT json_extract(value, '$[1]') FROM log, json_each(changes)
    WHERE home IN ({_HOMES}) AND instr(changes, :user)
        AND json_extract(value, iif(undone, '$[3].owner', '$[2].owner')) = CAST(:user AS TEXT)
        AND json_extract(value, iif(undone, '$[2]', '$[3]')) IS NULL"""


class Footprint:
    """The records of every home where a user has been, and which of them are the user's."""

    def __init__(self, user: int, records: list[tuple[int, Record]], bygone: set[int]) -> None:
        self.user, self.records = user, records
        self.ids = {user, *bygone, *(record.key.id for _, record in records if record.user == user)}
        self._quoted = [f'"{id}"' for id in self.ids]
        self.values = {"user": user, "ids": json.dumps(self._quoted)}

    @classmethod
    async def of(cls, store: Store, user: int) -> "Footprint":
        async def ids(select: str) -> set[int]:
            return {id for (id,) in await store.reader.execute_fetchall(select, {"user": user})}

        shelves = (await sql.shelves(store.reader, await ids(_HOMES))).items()
        records = [(h, r) for h, shelf in shelves for row in shelf.values() for r in row.values()]
        return cls(user, records, await ids(_BYGONE))

    def mentions(self) -> Iterator[tuple[int, Record]]:
        """Others' records that hold one of the user's ids."""
        for home, record in self.records:
            if record.user != self.user and any(id in record.body for id in self._quoted):
                yield home, record


async def export(store: Store, user: int) -> bytes:
    footprint = await Footprint.of(store, user)
    select = f"SELECT {', '.join(COLUMNS)} {_ENTRIES} ORDER BY seq"
    rows = await store.reader.execute_fetchall(select, footprint.values)

    def write() -> bytes:
        # Line by line, since one long call into the encoder would hold up the event loop.
        lines = (json.dumps(line, ensure_ascii=False) for line in _told(footprint, rows))
        return ("[\n" + ",\n".join(lines) + "\n]\n").encode()

    return await asyncio.to_thread(write)


def _told(footprint: Footprint, rows: Iterable[Row]) -> Iterator[Json]:
    """Ids are text, as in the records: many JSON readers would round them."""
    user = footprint.user
    yield {"format": "linkboy-user", "version": 1, "user": str(user)}
    for home, record in footprint.records:
        if record.user == user:
            body = json.loads(record.body) if record.model else record.body
            yield _place(home, record.key.campaign) | {record.key.kind: body}
    for home, record in footprint.mentions():
        place = _place(home, record.key.campaign)
        match record.model:
            case Campaign(gms=gms):
                yield place | {"gm": user in gms}
            case Character(name=name, lent_to=borrower) if borrower == user:
                yield place | {"borrowed": name}
    for entry in map(Entry.from_row, rows):
        # A blind result stays the GM's, and so do the changes that would give it away.
        gm = entry.user == user and entry.by_gm
        changes = entry.changes if not entry.secret or entry.shows_secret_to(user, gm) else ()
        yield _place(entry.home, entry.campaign) | {
            "at": entry.at,
            "command": entry.command,
            "yours": entry.user == user,
            "text": entry.seen_by(user, gm),
            "undone": bool(entry.undone),
            "changes": [
                {"kind": c.kind, "id": str(c.id), "before": c.before, "after": c.after}
                for c in changes
                if c.id in footprint.ids
            ],
        }


def _place(home: int, campaign: int) -> Json:
    return {"home": str(home), "campaign": str(campaign)}


async def erase(store: Store, user: int) -> None:
    async with store.alone():
        footprint = await Footprint.of(store, user)
        writes = sql.Writes()
        for home, record in footprint.records:
            if record.user == user:
                writes.put(home, record.key, None)
        for home, record in footprint.mentions():
            if record.model:
                scrubbed = _without(record.model, footprint.ids)
                writes.put(home, record.key, Record.of(record.key.campaign, scrubbed))
        async with store.transaction(*writes.homes) as db:
            await writes.execute(db)
            await db.execute(f"DELETE {_ENTRIES}", footprint.values)
            await db.execute("DELETE FROM traces WHERE user = ?", [user])
        await store.flush()


def _without(model: Kept, ids: set[int]) -> Kept:
    match model:
        case Campaign():
            return model.but(gms=[gm for gm in model.gms if gm not in ids])
        case Character() if model.lent_to in ids:
            return model.but(lent_to=None)
        case Ask():
            return model.but(answers=[a for a in model.answers if a.character not in ids])
    return model
