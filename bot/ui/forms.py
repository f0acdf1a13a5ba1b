"""Forms. Like buttons, they hold their command in their id, and so outlive the process."""

from typing import Any, NamedTuple

import discord

from bot.store.entries import Json, Offer
from bot.ui.buttons import portable_id
from bot.ui.reply import Reply


class Blank(NamedTuple):
    option: str
    label: str
    value: str
    longest: int
    paragraph: bool = False


def form(title: str, offer: Offer, *blanks: Blank) -> Reply:
    modal = discord.ui.Modal(title=title, custom_id=portable_id(offer))
    for blank in blanks:
        field = discord.ui.TextInput[discord.ui.Modal](
            custom_id=blank.option,
            default=blank.value or None,
            max_length=blank.longest,
            required=not blank.paragraph,
            style=discord.TextStyle.paragraph if blank.paragraph else discord.TextStyle.short,
        )
        modal.add_item(discord.ui.Label(text=blank.label, component=field))
    modal.stop()
    # A form cannot follow a deferral. Then the words go instead.
    return Reply("I was too slow to open the form. Please try again.", private=True, modal=modal)


def submitted(interaction: discord.Interaction[Any]) -> Json:
    """What was typed in each blank; nothing, if it was a button."""
    data: Any = interaction.data
    fields = (label["component"] for label in data.get("components", ()))
    return {field["custom_id"]: field.get("value") or "" for field in fields}
