"""Campaigns as wholes: turning to another, emptying one, and erasing one."""

from bot.refusal import Refusal
from bot.rules.campaign import Campaign
from bot.rules.names import find, key, named
from bot.store.records import MODELS
from bot.store.table import Table


def campaigns_run(table: Table) -> list[Campaign]:
    return [campaign for campaign in table.campaigns() if table.request.runs(campaign)]


def enter(table: Table, name: str | None) -> Table:
    """Turn to another campaign that the asker runs: its channel may be gone."""
    if name:
        runs = campaigns_run(table)
        found = find(name, named(runs), "You run no campaign called")
        if sum(key(campaign.name) == key(found.name) for campaign in runs) > 1:
            raise Refusal(f"Two campaigns are called {found.name}. Rename one: /campaign set.")
        table.draft.campaign_id = found.id
    return table


def clear(table: Table) -> None:
    for model in MODELS.values():
        for id in table.records(model):
            table.remove(model, id)


def erase(table: Table) -> None:
    """Remove the campaign and its log, leaving nothing to undo."""
    clear(table)
    table.ledger.undoable, table.ledger.erased = False, True
