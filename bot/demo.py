"""The real cogs and store behind simcord's browser page, on a scratch database."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.client import Linkboy


@asynccontextmanager
async def table(bot: Linkboy, port: int | None = None) -> AsyncIterator[str]:
    """A GM and two players, each with a character. Yields the page's address."""
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=30) as env:
            owner = env.create_user("GM")
            server = env.create_guild("Linkboy demo", owner=owner)
            channel = server.create_text_channel("table")
            gm, first, second = (
                server.add_member(user)
                for user in (owner, env.create_user("Player 1"), env.create_user("Player 2"))
            )
            for player, name, class_name, scores, hp in (
                (gm, "Wren", "mage", "7 11 10 12 13 11", 4),
                (second, "Pip", "thief", "8 16 10 12 9 10", 4),
                (first, "Brakka", "fighter", "15 9 13 8 10 11", 8),
            ):
                sheet = {"name": name, "class": class_name, "scores": scores, "hp": hp, "kit": True}
                await player.slash(channel, "sheet create", **sheet)
            viewers = [gm, first, second]
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
                yield page.url
    finally:
        # simcord never closes a bot, and an open database would hang the exit.
        await bot.close()


async def serve(build: Callable[[Path], Linkboy], port: int | None) -> None:
    with TemporaryDirectory() as scratch:
        async with table(build(Path(scratch, "demo.db")), port) as address:
            print(f"Linkboy's demo is at {address}", flush=True)
            print("Type / in the message box, and try /roll check. Ctrl-C stops it.", flush=True)
            await asyncio.Future()
