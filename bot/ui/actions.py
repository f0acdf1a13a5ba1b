"""Decorators that turn a plain function of the table into a command that a button can run too.

@hp.command()
@plays()
def heal(self, table: Table, amount: Amount, who: Who | None = None) -> Reply: ...
"""

import functools
import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypedDict, Unpack, cast

import discord
from discord import app_commands

from bot.refusal import Refusal
from bot.rules.names import tidy
from bot.store.changes import Json
from bot.ui.buttons import unlogged
from bot.ui.reply import Reply
from bot.ui.turn import Turn

Callback = Any
"""discord.py reads a callback's signature at run time, through `functools.wraps`."""

SHARED_DESCRIPTIONS = {
    "who": "A character or follower (default: your active character)",
    "mod": "A number to add to the roll",
    "vs": "A target in place of the usual one",
    "visibility": "Who sees it: public, private (only you) or blind (only a GM)",
    "expression": "Dice, such as d20+5 or 4d6kh3, or a macro",
    "label": "What the roll is for",
    "against": "death (the default), poison, wands, paralysis, breath, spells, illusion or charm",
    "amount": "A number or a roll, such as 3 or 1d6+1",
    "item": "Something in the pack",
    "quantity": "How many single things (default: one, or one pack)",
    "to": "Who gets it",
    "class_": "fighter, thief, cleric, mage, or any other name",
    "scores": "STR DEX CON INT WIS CHA, such as 15 9 13 8 10 11 (default: rolled)",
    "ancestry": "Such as human, elf or dwarf",
    "alignment": "Which side, if any",
    "advances_as": "Whose hit dice, saves and XP the class uses",
    "page": "Which page",
    "share": "Show it to the whole table",
    "confirm": "Go ahead without being asked again",
}


class Reach(TypedDict):
    allowed_contexts: app_commands.AppCommandContext
    allowed_installs: app_commands.AppInstallationType


EVERYWHERE = Reach(
    allowed_contexts=app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=True
    ),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
)
"""Offers a group in DMs and as a user-installed app. By default, only servers get a command."""


def everywhere(callback: Callback) -> Callback:
    """`EVERYWHERE`, for a command that is in no group."""
    callback = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(callback)
    return app_commands.allowed_installs(guilds=True, users=True)(callback)


class Host(Protocol):
    """What an action needs of the client."""

    async def attend(
        self, interaction: discord.Interaction[Any], work: Callable[[Turn], Awaitable[Reply]]
    ) -> None: ...

    def ration(self, user: int) -> None: ...


def host(interaction: discord.Interaction[Any]) -> Host:
    return cast(Host, interaction.client)


class Traits(TypedDict, total=False):
    gm: bool
    """For GMs only."""
    private: bool
    """The reply is for the asker alone, unless they `share` it."""
    anywhere: bool
    """Works without a server."""
    personal: bool
    """Works on what is the user's own, wherever it is typed."""
    costly: bool
    """Rationed."""


@dataclass(frozen=True)
class Action:
    body: Callable[..., Awaitable[Reply]]
    traits: Traits

    async def run(self, cog: object, turn: Turn, name: str, options: Json) -> Reply:
        traits, request = self.traits, turn.request
        request.command = name
        if traits.get("personal"):
            request.home = request.user
        elif not request.in_server and not traits.get("anywhere"):
            raise Refusal(f"/{name} needs a server that I have joined. Here, try /r or /odds.")
        if traits.get("costly"):
            host(turn.interaction).ration(request.user)
        turn.gm_only = traits.get("gm", False)
        private = traits.get("private", False) and not options.get("share")
        turn.courier.private = private or options.get("visibility") == "private"
        return await self.body(cog, turn, private, options)


def action_of(callback: object) -> Action | None:
    return getattr(callback, "action", None)


def for_gms(command: app_commands.Command[Any, ..., Any]) -> bool:
    action = action_of(command.callback)
    return action is not None and action.traits.get("gm", False)


def _command(function: Callable[..., Any], action: Action) -> Callback:
    parameters = inspect.signature(function).parameters

    @functools.wraps(function)
    async def callback(cog: object, interaction: discord.Interaction[Any], **options: Any) -> None:
        name = interaction.command.qualified_name if interaction.command else ""
        await host(interaction).attend(
            interaction, lambda turn: action.run(cog, turn, name, _tidied(options))
        )

    vars(callback)["action"] = action
    if action.traits.get("gm") and function.__doc__:
        callback.__doc__ = f"GM: {function.__doc__}"
    described = function.__doc__ or ""
    shared = {
        name: description
        for name, description in SHARED_DESCRIPTIONS.items()
        if name in parameters and f" {name}: " not in described
    }
    keywords = {name: name.removesuffix("_") for name in parameters if name.endswith("_")}
    return app_commands.rename(**keywords)(app_commands.describe(**shared)(callback))


def _tidied(options: Json) -> Json:
    tidied = {name: tidy(v) if isinstance(v, str) else v for name, v in options.items()}
    for name, value in tidied.items():
        if value == "":
            raise Refusal(f"The {name.removesuffix('_')} option is blank. Type something in it.")
    return tidied


def _kept(reply: Reply, private: bool) -> Reply:
    reply.private = reply.private or private
    return reply


def plays(**traits: Unpack[Traits]) -> Callable[[Callable[..., Reply]], Callback]:
    """For `(self, table, …)` that may roll or change things: one atomic, logged change."""

    def decorate(function: Callable[..., Reply]) -> Callback:
        async def body(cog: object, turn: Turn, private: bool, options: Json) -> Reply:
            return await turn.play(lambda table: _kept(function(cog, table, **options), private))

        return _command(function, Action(body, traits))

    return decorate


def looks(**traits: Unpack[Traits]) -> Callable[[Callable[..., Reply]], Callback]:
    """For `(self, table, …)` that only reads."""

    def decorate(function: Callable[..., Reply]) -> Callback:
        async def body(cog: object, turn: Turn, private: bool, options: Json) -> Reply:
            reply = await turn.look(lambda table: function(cog, table, **options))
            return unlogged(_kept(reply, private))

        return _command(function, Action(body, traits))

    return decorate


def attends(**traits: Unpack[Traits]) -> Callable[[Callable[..., Awaitable[Reply]]], Callback]:
    """For `async (self, turn, …)` that must wait on something: a file, the log, the odds."""

    def decorate(function: Callable[..., Awaitable[Reply]]) -> Callback:
        async def body(cog: object, turn: Turn, private: bool, options: Json) -> Reply:
            if turn.gm_only:
                await turn.reader()
            return unlogged(_kept(await function(cog, turn, **options), private))

        return _command(function, Action(body, traits))

    return decorate
