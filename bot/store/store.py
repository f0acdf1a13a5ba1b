"""Running commands: each one atomic, and on disk before it returns.

Commands run one after another on the event loop, against immutable shelves. Those that arrive
while a commit is syncing wait, and then share the next one.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from cachetools import LRUCache

from bot.dice import Dice
from bot.store import sql
from bot.store.history import History
from bot.store.records import Shelf
from bot.store.request import Request
from bot.store.table import Table

T = TypeVar("T")
Work = Callable[[Table], T]

CACHE_BYTES = 8_000_000
"""How much stored JSON is kept at hand, for the homes in use most lately."""
BATCH = 128
"""The most commands in one commit, so that a flood cannot hog the event loop."""


StoreError = sqlite3.Error
"""The disk is full, or the file is locked or damaged."""


class Replayed(Exception):
    """Discord sent this interaction before, and it has already had its effect."""


@dataclass(slots=True)
class Job:
    request: Request
    work: Work[Any]
    done: asyncio.Future[Any] = field(default_factory=asyncio.Future)

    def finish(self, outcome: object) -> None:
        if self.done.cancelled():
            return
        if isinstance(outcome, Exception):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class Store:
    """The only writer of its file: `bot.store.database.claim` sees to that."""

    def __init__(self, path: Path, dice: Dice) -> None:
        self.path = path
        self._dice = dice
        self._shelves = LRUCache[int, Shelf](CACHE_BYTES, getsizeof=_weight)
        self._connections = AsyncExitStack()
        self._commits = 0
        self._waiting: list[Job] = []
        self._clerk: asyncio.Task[None] | None = None
        self._pen = asyncio.Lock()
        self._writer: asyncio.Task[Any] | None = None

    async def open(self) -> None:
        self._db = await self._connections.enter_async_context(sql.connect(self.path))
        self.reader = await self._connections.enter_async_context(sql.connect(self.path))
        self.history = History(self.reader)

    async def close(self) -> None:
        if self._clerk:
            await self._clerk
        async with self.alone():
            await self._connections.aclose()

    async def look(self, request: Request, work: Work[T]) -> T:
        """Read what is committed. This never waits for a write."""
        shelves = await self._load(self.reader, (request.home, request.user))
        return work(Table(request, shelves, self._dice))

    async def change(self, request: Request, work: Work[T]) -> T:
        """Run the work and commit what it puts. If this raises, nothing has changed."""
        job = Job(request, work)
        if self._writer is asyncio.current_task():
            await self._settle([job])
        else:
            self._waiting.append(job)
            self._clerk = self._clerk or asyncio.create_task(self._serve())
        result: T = await job.done
        return result

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Hold off every other writer: for a change that depends on what the log says."""
        if self._writer is asyncio.current_task():
            yield
            return
        async with self._pen:
            self._writer = asyncio.current_task()
            try:
                yield
            finally:
                self._writer = None

    @asynccontextmanager
    async def transaction(self, *homes: int) -> AsyncIterator[aiosqlite.Connection]:
        """Plain SQL, atomically. Name the homes whose records it changes."""
        async with self.alone():
            try:
                yield self._db
                await self._db.commit()
            except BaseException:
                await self._db.rollback()
                raise
            finally:
                self._commits += 1
                for home in homes:
                    self._shelves.pop(home, None)

    async def flush(self) -> None:
        """Empty the write-ahead log, where what was deleted can still be read."""
        async with self.alone():
            # The deletion stands even if this fails, and later commits write over the log.
            with suppress(StoreError):
                await self._db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _serve(self) -> None:
        while self._waiting:
            async with self.alone():
                batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
                await self._settle(batch)
        self._clerk = None

    async def _settle(self, batch: list[Job]) -> None:
        try:
            outcomes = await self._commit(batch)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, sqlite3.OperationalError):
                # Not the disk but one command's data. Alone, it spoils only itself.
                for job in batch:
                    await self._settle([job])
                return
            outcomes = [error] * len(batch)
        for job, outcome in zip(batch, outcomes, strict=True):
            job.finish(outcome)

    async def _commit(self, batch: list[Job]) -> list[object]:
        requests = [job.request for job in batch]
        seen = await sql.logged(self._db, [request.id for request in requests])
        shelves = await self._load(self._db, {id for r in requests for id in (r.home, r.user)})
        writes = sql.Writes()
        outcomes: list[object] = []
        for job in batch:
            try:
                if job.request.id in seen:
                    raise Replayed
                seen.add(job.request.id)
                table = Table(job.request, shelves, self._dice)
                result = job.work(table)
                writes.add(table.ledger)
            except Exception as error:
                outcomes.append(error)
            else:
                shelves[job.request.home] = table.draft.shelf
                outcomes.append(result)
        if writes:
            async with self.transaction(*writes.homes) as db:
                await writes.execute(db)
            self._shelves.update({home: shelves[home] for home in writes.homes})
        return outcomes

    async def _load(self, db: aiosqlite.Connection, homes: Collection[int]) -> dict[int, Shelf]:
        shelves = {home: self._shelves[home] for home in homes if home in self._shelves}
        if missing := {home for home in homes if home not in shelves}:
            commits = self._commits
            loaded = await sql.shelves(db, missing)
            # A commit in the meantime may have made these stale.
            if commits == self._commits:
                self._shelves.update(loaded)
            shelves |= loaded
        return shelves


def _weight(shelf: Shelf) -> int:
    size = sum(len(record.body) for row in shelf.values() for record in row.values())
    return min(size, CACHE_BYTES // 2)
