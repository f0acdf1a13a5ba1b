"""/undo, /log, and the buttons that look at a hidden roll or reveal it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from discord import app_commands
from discord.utils import format_dt, snowflake_time

from bot.client import Cog
from bot.refusal import Refusal
from bot.rules.character import Character
from bot.store import tags, undo
from bot.store.entries import Entry
from bot.store.handles import handle
from bot.store.history import Reader
from bot.store.table import Table
from bot.ui import gear, rolls
from bot.ui.actions import attends
from bot.ui.buttons import EXPIRED, revealed, uncovered
from bot.ui.listing import everywhere
from bot.ui.options import CHOICES, Anyone, Page, Recalled
from bot.ui.reply import Reply, page_turns
from bot.ui.text import dotted, escape, first_small_print, headline, plain, small
from bot.ui.turn import Turn

LOG_PAGE = 8
_HEADLINE, _WORKING = 120, 80
"""Room for each, so that a page always fits one message."""


def _told(entry: Entry, reader: Reader | None = None) -> str:
    """An entry in one line, as the reader may know it; with no reader, as the table does."""
    text = entry.seen_by(reader.user, reader.gm) if reader else entry.text
    return headline(text, _HEADLINE) or f"/{entry.command}"


def _choices(entries: Iterable[Entry], reader: Reader) -> dict[str, str]:
    return {f"{n}. {plain(_told(e, reader))}": str(e.id) for n, e in enumerate(entries, start=1)}


async def _undoable(turn: Turn) -> dict[str, str]:
    reader = await turn.reader()
    return _choices(await turn.store.history.standing(reader, CHOICES), reader)


async def _revealable(turn: Turn) -> dict[str, str]:
    reader = await turn.reader()
    entries = await turn.store.history.unrevealed(reader, CHOICES)
    return _choices(entries, reader)


async def _entry(turn: Turn, id: str) -> Entry:
    entry = await turn.store.history.entry(int(id)) if id.isdecimal() and int(id) < 2**63 else None
    if entry is None:
        raise Refusal(EXPIRED if turn.tap else "That is not in the log. Pick one from the list.")
    return entry


def _check_sight(table: Table, entry: Entry) -> None:
    if not table.ledger.keeps(entry):
        raise Refusal("That is not in this campaign's log.")
    if not entry.secret:
        raise Refusal("That has already been revealed. It is in /log.")
    if not entry.shows_secret_to(table.request.user, table.is_gm):
        raise Refusal(f"Only {'whoever rolled it' if entry.private else 'a GM'} can see that.")


def _undone(table: Table, entry: Entry, later: Entry | None) -> Reply:
    undo.check_right(table, entry)
    if later:
        raise Refusal(
            f"A later change builds on that: “{plain(_told(later))}”. It must be undone first."
        )
    before = {hero.id: hero for hero in undo.changed_sheets(table, entry)}
    heroes = [model for model in undo.undo(table, entry) if isinstance(model, Character)]
    lines = [_restored(table, before.get(hero.id, hero), hero) for hero in heroes[:10]]
    return Reply("\n".join([f"Undone: ~~{_told(entry)}~~", *filter(None, lines)]))


def _restored(table: Table, before: Character, hero: Character) -> str:
    hp = rolls.standing(hero) if rolls.standing(hero) != rolls.standing(before) else ""
    moved = gear.changed(hp, before, hero, table.rules, brief=True, purse=table.plays(hero))
    return moved and dotted(escape(hero.name), moved)


async def _reveal(turn: Turn, id: str) -> Reply:
    turn.courier.private = False
    async with turn.store.alone():
        entry = await _entry(turn, id)

        def reveal(table: Table) -> Reply:
            _check_sight(table, entry)
            if not entry.unveiled:
                raise Refusal("That is no longer a hidden roll. Pick one from the list.")
            # A monster's working stays the GM's.
            secret = "" if entry.secret == entry.unveiled else entry.secret
            told = replace(entry, text=entry.unveiled, secret=secret, unveiled="", private=False)
            table.ledger.amended.append(told)
            return revealed(entry)

        return await turn.play(reveal)


def _log_line(entry: Entry, reader: Reader) -> str:
    hidden = entry.unveiled and ("private" if entry.private else "blind")
    when = format_dt(snowflake_time(entry.id), "R")
    working = first_small_print(entry.seen_by(reader.user, reader.gm), _WORKING)
    return dotted(_told(entry, reader), hidden, entry.undone and "undone") + small(when, working)


class History(Cog):
    """Undo and the log"""

    @app_commands.command()
    @attends()
    async def undo(
        self, turn: Turn, change: Annotated[str, Recalled(_undoable)] | None = None
    ) -> Reply:
        """Reverse your last change; for a GM, anyone's.

        Args:
            change: An earlier change to reverse instead
        """
        history, reader = turn.store.history, await turn.reader()
        async with turn.store.alone():
            latest = [] if change else await history.standing(reader, 1)
            if not change and not latest:
                raise Refusal("There is nothing to undo. /log shows what has happened.")
            entry = await _entry(turn, change or str(latest[0].id))
            later = await history.built_on(entry)
            return await turn.play(lambda table: _undone(table, entry, later))

    @app_commands.command()
    @everywhere
    @attends(anywhere=True)
    async def log(
        self,
        turn: Turn,
        who: Anyone | None = None,
        page: Page = 1,
        reveal: Annotated[str, Recalled(_revealable)] | None = None,
    ) -> Reply:
        """Show recent rolls and changes.

        Args:
            who: Only those of one character
            reveal: A private or blind roll to show to the table
        """
        if reveal:
            return await _reveal(turn, reveal)
        turn.courier.private = True
        reader = await turn.reader()
        hero = await turn.look(lambda table: table.anyone(who)) if who else None
        skip = (page - 1) * LOG_PAGE
        entries = await turn.store.history.page(
            reader, tags.of(hero) if hero else None, LOG_PAGE + 1, skip
        )
        lines = [_log_line(entry, reader) for entry in entries[:LOG_PAGE]]
        turns = page_turns(page, len(entries) > LOG_PAGE, "log", {"who": hero and handle(hero)})
        return Reply("\n".join(lines) or "Nothing here yet. Try /r d20.", turns, private=True)

    @attends(private=True)
    async def look(self, turn: Turn, entry: int) -> Reply:
        found = await _entry(turn, str(entry))
        await turn.look(lambda table: _check_sight(table, found))
        return uncovered(found)
