"""Getting a reply to Discord in time, to the right eyes."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Iterator
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.ui.reply import Reply
from bot.ui.text import MESSAGE_LIMIT, batches, length

log = logging.getLogger(__name__)

PATIENCE = 1.5
"""Seconds before a slow command is deferred. Discord allows 3, the journeys included."""
ALREADY_ACKNOWLEDGED = 40060

# Rewrites of one message must reach Discord in order, or an older one could win.
_rewriting = WeakValueDictionary[int, asyncio.Lock]()


class Courier:
    """One interaction's answer. If it is slow in coming, Discord is told to wait."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self.private = False
        """Whether the reply is expected to be private: a deferral has to say."""
        self.in_place = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer)

    def _defer(self) -> None:
        response = self._interaction.response
        ask: Awaitable[object]
        if self._interaction.type is discord.InteractionType.autocomplete:
            ask = response.autocomplete([])
        else:
            ask = response.defer(ephemeral=self.private, thinking=not self.in_place)
        self._deferral = asyncio.create_task(_acknowledged(ask))

    async def _deferred(self) -> bool:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return self._deferral is not None

    async def send(self, reply: Reply, *, refusal: bool = False) -> None:
        interaction = self._interaction
        if interaction.type is discord.InteractionType.autocomplete:
            if not await self._deferred():
                await _acknowledged(interaction.response.autocomplete(reply.choices))
            return
        first, *rest = _messages(reply)
        if self.in_place and not refusal and interaction.message:
            async with _rewriting.setdefault(interaction.message.id, asyncio.Lock()):
                await self._rewrite(first)
        else:
            await self._answer(first)
        for message in rest:
            await interaction.followup.send(**_payload(message))

    async def _rewrite(self, reply: Reply) -> None:
        edit: dict[str, Any] = {"content": reply.text, "view": _view(reply)}
        if await self._deferred():
            await self._interaction.edit_original_response(**edit)
        else:
            await _acknowledged(self._interaction.response.edit_message(**edit))

    async def _answer(self, reply: Reply) -> None:
        interaction = self._interaction
        deferred = await self._deferred()
        if not deferred and not interaction.response.is_done():
            if reply.modal:
                await _acknowledged(interaction.response.send_modal(reply.modal))
            else:
                await _acknowledged(interaction.response.send_message(**_payload(reply)))
        elif deferred and not self.in_place and reply.private != self.private:
            # The first follow-up would take over the placeholder, and its privacy with it.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(**_payload(reply))
            await interaction.delete_original_response()
        else:
            await interaction.followup.send(**_payload(reply))

    def dismiss(self) -> None:
        self._timer.cancel()


async def _acknowledged(response: Awaitable[object]) -> None:
    try:
        await response
    except discord.HTTPException as error:
        # After a 5xx discord.py tries again, and may find that the first try landed.
        if error.code != ALREADY_ACKNOWLEDGED:
            raise
        log.info("An interaction was already acknowledged")


def _messages(reply: Reply) -> Iterator[Reply]:
    """The reply, in as many messages as it needs, and then its asides."""
    if length(reply.text) <= MESSAGE_LIMIT:
        yield reply
    else:
        *opening, last = map("\n".join, batches(reply.text.split("\n"), MESSAGE_LIMIT))
        yield from (Reply(text, private=reply.private) for text in opening)
        yield replace(reply, text=last)
    for aside in reply.asides:
        yield from _messages(aside)


def _payload(reply: Reply) -> dict[str, Any]:
    payload: dict[str, Any] = {"content": reply.text or None, "ephemeral": reply.private}
    if reply.buttons:
        payload["view"] = _view(reply)
    if reply.embed:
        payload["embed"] = reply.embed
    if reply.file:
        payload["file"] = discord.File(io.BytesIO(reply.file.data), reply.file.name)
    return payload


def _view(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for label, custom_id in reply.buttons:
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    # Taps are found by their ids. Stopped, the view is not kept in memory for every message.
    view.stop()
    return view
