"""Reversing one whole command, from its before-and-after states."""

from dataclasses import replace

from bot.refusal import Refusal
from bot.rules.character import Character
from bot.store import tags
from bot.store.entries import Entry
from bot.store.records import MODELS, Kept
from bot.store.table import Table


def undo(table: Table, entry: Entry) -> list[Kept]:
    """Put back what the entry changed, and return it. The entry itself stays in the log."""
    restored = [c.reversed_on(table.get(MODELS[c.kind], c.id)) for c in entry.changes]
    # Everything leaves before anything returns, as two sheets may have traded names.
    for change in entry.changes:
        table.remove(MODELS[change.kind], change.id)
    table.ledger.undoable = False
    table.ledger.about.update(tags.people_in(entry))
    table.ledger.amended.append(replace(entry, undone=True))
    return [table.put(model) for model in restored if model]


def changed_sheets(table: Table, entry: Entry) -> list[Character]:
    """The sheets that the entry changed, as they are now."""
    sheets = (table.get(Character, c.id) for c in entry.changes if c.kind == "character")
    return [hero for hero in sheets if hero]


def check_right(table: Table, entry: Entry) -> None:
    """Players undo only their own bookkeeping; a GM undoes anything."""
    if not table.ledger.keeps(entry) or not entry.changes:
        raise Refusal("That is not a change in this campaign. Pick one from the list.")
    if entry.undone:
        raise Refusal("That has already been undone.")
    if table.is_gm:
        return
    if entry.by_gm:
        raise Refusal("That was a GM's action, so only a GM can undo it.")
    if entry.user != table.request.user:
        raise Refusal("That was another player's doing. Only they or a GM can undo it.")
    if tags.DICE in entry.tags:
        raise Refusal(f"The dice decided that /{entry.command}, so only a GM can undo it.")
    if (heroes := changed_sheets(table, entry)) and not any(map(table.plays, heroes)):
        raise Refusal(f"{heroes[0].name} is not yours to play now, so only a GM can undo it.")
