"""/privacy."""

import asyncio
import gzip

from discord.app_commands import Group

from bot.client import Cog
from bot.refusal import Refusal
from bot.store import backups, privacy
from bot.store.entries import Offer
from bot.ui.actions import attends
from bot.ui.files import FILE_LIMIT
from bot.ui.listing import EVERYWHERE
from bot.ui.reply import File, Reply
from bot.ui.text import small
from bot.ui.turn import Turn


class Privacy(Cog):
    """Your data"""

    group = Group(name="privacy", description="See or erase all that is kept on you", **EVERYWHERE)

    @group.command()
    @attends(personal=True, private=True, costly=True)
    async def export(self, turn: Turn) -> Reply:
        """Get everything that is kept on you, from every server."""
        data = await privacy.export(turn.store, turn.request.user)
        file = File("your-data.json", data)
        if len(data) > FILE_LIMIT:
            file = File(f"{file.name}.gz", await asyncio.to_thread(gzip.compress, data))
        if len(file.data) > FILE_LIMIT:
            raise Refusal("There is more than Discord will carry in one file. Ask the host for it.")
        return Reply("Your sheets, macros and history", file=file)

    @group.command()
    @attends(personal=True, private=True, costly=True)
    async def delete(self, turn: Turn, confirm: bool = False) -> Reply:
        """Erase your sheets, macros and history, in every server, for good."""
        if not confirm:
            question = "Erase your sheets, followers, macros and history in **every** server?"
            warning = small("This cannot be undone. /sheet export saves a character first")
            return Reply(
                question + warning, [Offer("Erase for good", "privacy delete", {"confirm": True})]
            )
        await privacy.erase(turn.store, turn.request.user)
        turn.saved = True
        return Reply(
            "Erased." + small(f"The host's backups forget you in {backups.KEEP_DAYS} days")
        )
