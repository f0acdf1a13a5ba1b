"""Buttons that outlive the process: an id holds either its whole offer, or its place in the log."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle
from pydantic_core import from_json, to_json

from bot.refusal import Refusal
from bot.store.entries import Entry, Offer
from bot.store.history import History
from bot.store.table import Table
from bot.ui.reply import Button, Reply
from bot.ui.text import escape

EXPIRED = "That button is too old: its entry has left the log. Use the command instead."
_QUIET = {"undo", "look", "answers", "log", "again", "inventory show"}
_DESTRUCTIVE = {"campaign delete", "privacy delete", "import anyway"}


class Tap(NamedTuple):
    offer: Offer
    entry: Entry | None = None
    slot: int = 0


def _button(offer: Offer, custom_id: str) -> Button:
    """What moves the game on stands out; what only looks or takes back does not."""
    style = ButtonStyle.primary
    if offer.command in _QUIET or "page" in offer.options:
        style = ButtonStyle.secondary
    elif offer.command in _DESTRUCTIVE:
        style = ButtonStyle.danger
    return Button(offer.label, custom_id, style)


def portable_id(offer: Offer) -> str:
    return to_json([offer.command, offer.options, offer.in_place]).decode()


def logged_buttons(
    entry_id: int, offers: Sequence[Offer], wanted: Callable[[Offer], bool]
) -> list[Button]:
    return [_button(o, f"{entry_id}:{slot}") for slot, o in enumerate(offers) if wanted(o)]


async def read_tap(custom_id: str, history: History) -> Tap:
    if custom_id.startswith("["):
        command, options, in_place = from_json(custom_id)
        return Tap(Offer("", command, options, in_place=in_place))
    id, _, slot = custom_id.partition(":")
    entry = await history.entry(int(id)) if id.isdecimal() else None
    if entry is None:
        raise Refusal(EXPIRED)
    return Tap(entry.offers[int(slot)], entry, int(slot))


def take(tap: Tap, entry: Entry | None, table: Table) -> None:
    """Use up a button that works once. `entry` is its entry, read afresh."""
    if entry is None:
        raise Refusal(EXPIRED)
    if entry.campaign != table.draft.campaign_id:
        raise Refusal("That button is from another campaign than this channel's.")
    if entry.undone:
        raise Refusal("What that button belongs to has been undone.")
    if entry.offers[tap.slot].taken:
        raise Refusal("That button has been used already. To do it again, use the command.")
    entry.offers = [o._replace(taken=o.taken or n == tap.slot) for n, o in enumerate(entry.offers)]
    table.ledger.amended.append(entry)


def uncovered(entry: Entry, *, private: bool) -> Reply:
    """An entry's secret, with the buttons that go with it."""

    def wanted(offer: Offer) -> bool:
        spent = offer.command in ("look", "undo") or (offer.command == "log" and not private)
        return offer.shown != "aside" and not spent

    return Reply(
        entry.secret, private=private, buttons=logged_buttons(entry.id, entry.offers, wanted)
    )


def unlogged(reply: Reply) -> Reply:
    reply.buttons = reply.buttons or [_button(o, portable_id(o)) for o in reply.offers]
    return reply


def record(table: Table, reply: Reply) -> Reply:
    """Finish a command: add the buttons and asides that any reply may earn, and log it."""
    told, id = reply.logged or reply, table.request.id
    prompts = table.scene.take_prompts()
    changes = table.ledger.changes()
    if told.secret:
        told.offers.insert(0, Offer("Look", "look", {"entry": id}))
    if changes and told.undo_button and (table.is_gm or not table.dice.count):
        told.offers.append(Offer("Undo", "undo", {"change": str(id)}))
    offers = told.offers + [
        Offer("Morale", "morale", {"target": f"#{prompt.id}"}, once=True, shown="aside")
        for prompt in prompts
    ]
    happened = bool(changes or table.dice.count or not table.ledger.undoable)
    if not happened and not any(offer.once for offer in offers):
        return unlogged(reply)

    text = told.text if happened else ""
    public, secret = ("", text) if told.private else (text, told.secret)
    table.ledger.write_entry(public, secret, told.private, offers, changes)
    shown = ("always",) if told.blind else ("always", "with the result")
    told.buttons = logged_buttons(id, offers, lambda offer: offer.shown in shown)
    if told.blind and table.is_gm and table.ledger.entry:
        reply.asides.append(uncovered(table.ledger.entry, private=True))
    aside_buttons = logged_buttons(id, offers, lambda offer: offer.shown == "aside")
    for prompt, button in zip(prompts, aside_buttons, strict=True):
        text = f"Morale is due · {escape(prompt.reason)}"
        reply.asides.append(Reply(text, private=True, buttons=[button]))
    return unlogged(reply) if reply.logged else reply
