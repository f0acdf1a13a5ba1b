"""The bot that one would write first: discord.py, d20, and one durable commit a command.

For reference, BASELINE=locked commits by hand under a lock, and BASELINE=constant only replies.
"""

import asyncio
import os

import aiosqlite
import d20
import discord
from discord import app_commands

STYLE = os.environ.get("BASELINE", "autocommit")
INSERT = "INSERT INTO rolls (guild, user, result) VALUES (?, ?, ?)"


class Baseline(discord.Client):
    db: aiosqlite.Connection

    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(roll)
        self.lock = asyncio.Lock()

    async def save(self, *row: object) -> None:
        if STYLE == "locked":
            async with self.lock:
                await self.db.execute(INSERT, row)
                await self.db.commit()
        else:
            await self.db.execute(INSERT, row)

    async def setup_hook(self) -> None:
        await self.db.executescript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            CREATE TABLE IF NOT EXISTS rolls (
                id INTEGER PRIMARY KEY, guild INTEGER, user INTEGER, result TEXT
            );
            """
        )
        await self.tree.sync()


roll = app_commands.Group(name="roll", description="Roll dice")


@roll.command(description="Roll a dice expression")
async def dice(interaction: discord.Interaction[Baseline], expression: str) -> None:
    if STYLE == "constant":
        await interaction.response.send_message("4")
        return
    try:
        result = str(d20.roll(expression))
    except d20.RollError as error:
        await interaction.response.send_message(str(error), ephemeral=True)
        return
    await interaction.client.save(interaction.guild_id, interaction.user.id, result)
    await interaction.response.send_message(result)


async def serve() -> None:
    # Autocommit, so that each command has a commit of its own. With execute() then commit() on
    # one connection, commands in flight together would share a transaction by accident.
    isolation = "DEFERRED" if STYLE == "locked" else None
    connection = aiosqlite.connect(os.environ["DATABASE_PATH"], isolation_level=isolation)
    async with connection as db, Baseline() as bot:
        bot.db = db
        await bot.start(os.environ["DISCORD_TOKEN"])


def main() -> None:
    discord.utils.setup_logging()
    asyncio.run(serve())


if __name__ == "__main__":
    main()
