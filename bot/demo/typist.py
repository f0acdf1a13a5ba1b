"""Commands typed out in full, as the manual writes them."""

import json
import re
from typing import Any

import discord
import simcord
from discord import app_commands


class Typist(simcord.MemberActor):
    """Runs a command that was typed out in full, which the page would post as mere chat."""

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **rest: Any) -> Any:
        if not content.startswith("/"):
            return await super().send(channel, content, **rest)
        try:
            name, options = read_command(content, self._env.bot)
            result = await self.slash(channel, name, **options)
        except (ValueError, simcord.SetupError):
            result = None
        if result and result.response:
            return result.response
        hint = "Type `/`, pick the command from the list, and fill in its options."
        return say(self._env, channel, f"I could not run `{content[:100]}`. {hint}")


def say(env: simcord.Env, channel: simcord.ChannelHandle, text: str) -> object:
    return env.backend.create_message(channel.id, env.backend.bot_user.id, text)


def read_command(line: str, bot: Any) -> tuple[str, dict[str, Any]]:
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
