"""The real cogs and store behind simcord's browser page, on a scratch database."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import discord
from discord import app_commands

from bot.client import Linkboy
from bot.store.checkup import Unusable

# Importing simcord probes discord.py with a client that has no intents, which draws a warning.
logging.getLogger("discord.state").setLevel(logging.ERROR)
import simcord  # noqa: E402
from simcord.preview._server import PreviewServer  # noqa: E402

CAST = {
    "GM": {"name": "Wren", "class": "mage", "scores": "7 11 10 12 13 11", "hp": 4},
    "Player 1": {"name": "Brakka", "class": "fighter", "scores": "15 9 13 8 10 11", "hp": 8},
    "Player 2": {"name": "Pip", "class": "thief", "scores": "8 16 10 12 9 10", "hp": 4},
}
WELCOME = """\
You are the GM, and play Wren. Type `/roll check dex`, `/sheet show`, `/save effort 3` or \
`/morale goblins`, and press Enter until it is sent. `/` lists all the commands.
**Viewing as**, at the top, changes seats: Player 1 has Brakka, and Player 2 has Pip."""

# simcord's page is made for inspecting a bot, not for playing. These are added to its files.
MENDS = {
    "/preview.css": """
        /* A long description must not push the send button off a phone's screen. */
        .channel-composer { grid-template-columns: minmax(0, 1fr); }""",
    "/app.js": """
        // Follow the conversation.
        let newest;
        setInterval(() => {
            const last = ui.messageList.lastElementChild;
            if (state.ready && last !== newest) {
                newest = last;
                ui.timeline.scrollTop = ui.timeline.scrollHeight;
            }
        }, 20);
        // Enter on a suggestion that is already typed must send, not choose it for ever.
        addEventListener("keydown", event => {
            const chosen = document.querySelector(".command-suggestion[aria-selected=true]");
            const typed = chosen && chosen.dataset.value === event.target.value;
            if (event.key === "Enter" && typed && commandPicker.status().draft.submittable) {
                event.stopPropagation();
                event.preventDefault();
                ui.send.click();
            }
        }, true);""",
}


async def _mended(server: Any, request: Any, serve_file: Any = PreviewServer._static) -> Any:
    response = await serve_file(server, request)
    if request.path in MENDS:
        response.text += MENDS[request.path]
    return response


class Typist(simcord.MemberActor):
    """Runs a command that was typed out in full, which the page would post as mere chat."""

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **rest: Any) -> Any:
        if not content.startswith("/"):
            return await super().send(channel, content, **rest)
        try:
            name, options = _read(content, self._env.bot)
            result = await self.slash(channel, name, **options)
        except (ValueError, simcord.SetupError):
            result = None
        if result and result.response:
            return result.response
        hint = "Type `/`, pick the command from the list, and fill in its options."
        return _say(self._env, channel, f"I could not run `{content[:100]}`. {hint}")


def _say(env: simcord.Env, channel: simcord.ChannelHandle, text: str) -> object:
    return env.backend.create_message(channel.id, env.backend.bot_user.id, text)


def _read(line: str, bot: Any) -> tuple[str, dict[str, Any]]:
    """`/sheet create Pip thief hp:4`: bare words fill the required options, in order."""
    line = " ".join(line[1:].split()) + " "
    for command in bot.tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and line.lower().startswith(f"{name} "):
            break
    else:
        raise ValueError(line)
    kinds = {option.display_name: option.type for option in command.parameters}
    bare, *named = re.split(rf" ({'|'.join(kinds)}):", line[len(name) :])
    typed = dict(zip(named[::2], named[1::2], strict=True))
    wanted = max(1, sum(p.required and p.display_name not in typed for p in command.parameters))
    unnamed = [option for option in kinds if option not in typed]
    typed |= zip(unnamed, bare.split(maxsplit=wanted - 1), strict=False)
    return name, {option: _value(text.strip(), kinds[option]) for option, text in typed.items()}


def _value(text: str, kind: discord.AppCommandOptionType) -> Any:
    is_text = kind is discord.AppCommandOptionType.string
    return text if is_text else json.loads(text.lower().removeprefix("+"))


@asynccontextmanager
async def table(bot: Linkboy, port: int | None = None) -> AsyncIterator[str]:
    """A GM and two players, each with a character. Yields the page's address."""
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=30) as env:
            env.backend.bot_user.name = "Linkboy"
            users = [env.create_user(seat) for seat in CAST]
            server = env.create_guild("Linkboy demo", owner=users[0])
            channel = server.create_text_channel("table")
            seats = [Typist(env, server, server.add_member(user).user) for user in users]
            for seat in seats:
                await seat.slash(channel, "sheet create", kit=True, **CAST[seat.name])
            # From the bot, since the page opens at the bot's last message.
            _say(env, channel, WELCOME)
            with patch.object(PreviewServer, "_static", _mended):
                async with env.preview(channel, viewers=seats, layout="channel", port=port) as page:
                    yield page.url
    except simcord.SetupError as error:
        raise Unusable(f"The demo cannot start: {error}") from error
    finally:
        # simcord never closes a bot, and an open database would hang the exit.
        await bot.close()


async def serve(build: Callable[[Path], Linkboy], port: int | None) -> None:
    # The usual notes on logging in, inviting and backing up are not true of a pretend Discord.
    logging.disable(logging.INFO)
    with TemporaryDirectory() as scratch:
        async with table(build(Path(scratch, "demo.db")), port) as address:
            print(f"Linkboy's demo is at {address}", flush=True)
            print("Open it and type /roll check dex. Reload a page that has been asleep.")
            print("Ctrl-C stops it, and nothing is kept.", flush=True)
            await asyncio.Future()
