"""Reversing one whole command, from its before-and-after states."""

from dataclasses import replace

from bot.refusal import Refusal
from bot.store.entries import Change, Entry, state
from bot.store.records import MODELS, Kept
from bot.store.table import Table


def undo(table: Table, entry: Entry) -> list[Kept]:
    """Put back what the entry changed, and return it. The entry itself stays in the log."""
    restored = [_before(table, change) for change in entry.changes]
    # Everything leaves before anything returns, as two sheets may have traded names.
    for change in entry.changes:
        table.remove(MODELS[change.kind], change.id)
    table.ledger.undoable = False
    table.ledger.about.update(tag for tag in entry.about.split() if "." not in tag)
    table.ledger.amended.append(replace(entry, undone=True))
    return [table.put(model) for model in restored if model]


def check_right(table: Table, entry: Entry) -> None:
    """Players undo only their own bookkeeping; a GM undoes anything."""
    here = (entry.home, entry.campaign) == (table.request.home, table.draft.campaign_id)
    if not here or not entry.changes:
        raise Refusal("That is not a change in this campaign. Pick one from the list.")
    if entry.undone:
        raise Refusal("That has already been undone.")
    if table.is_gm:
        return
    if entry.by_gm:
        raise Refusal("That was a GM's action, so only a GM can undo it.")
    if entry.user != table.request.user:
        raise Refusal("That was another player's doing. Only they or a GM can undo it.")
    if entry.dice:
        raise Refusal(f"The dice decided that /{entry.command}, so only a GM can undo it.")


def _before(table: Table, change: Change) -> Kept | None:
    model = MODELS[change.kind]
    now = table.get(model, change.id)
    partial = change.before is not None and change.after is not None
    # The log can be silent about a later change: /privacy delete takes entries out of it.
    if state(now, set(change.after or ()) if partial else None) != change.after:
        raise Refusal("Something else has changed it since, so it cannot be undone.")
    if change.before is None:
        return None
    return model.model_validate({**(now.__dict__ if now else {}), **change.before})
