"""The REST routes that need the bot's token: logging in, and registering commands."""

import asyncio

from aiohttp import web

from . import payloads
from .web import refuse, respond
from .world import APPLICATION, BOT, TOKEN, snowflake


def _authorized(handler):
    async def checked(request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return refuse(401)
        body = await handler(request)
        return refuse(50001) if body is None else respond(body)

    return checked


def _constant(body):
    async def handler(_):
        return body

    return _authorized(handler)


class Application:
    def __init__(self, gateway):
        self._gateway = gateway
        self.commands = {}  # guild id, or None for global: {name: command}
        self.syncs = []  # the guild id, or None, of each PUT
        self.installs = {0, 1}  # those switched on in the portal: to servers, and to users
        self.open = asyncio.Event()  # clear it to keep a sync waiting
        self.open.set()
        self.waiting = False

    def routes(self):
        limit = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": self._gateway.url, "shards": 1, "session_start_limit": limit}
        routes = [
            web.get("/api/v10/users/@me", _constant(payloads.user(BOT))),
            web.get("/api/v10/oauth2/applications/@me", _authorized(self._describe)),
            web.get("/api/v10/gateway/bot", _constant(gateway)),
        ]
        for scope in ("", "/guilds/{guild}"):
            path = f"/api/v10/applications/{APPLICATION}{scope}/commands"
            routes += web.put(path, _authorized(self._put)), web.get(path, _authorized(self._get))
        return routes

    def find(self, name, guild):
        for scope in (guild, None):
            if command := self.commands.get(scope, {}).get(name):
                return command
        raise LookupError(f"the bot has not registered /{name}")

    async def _describe(self, _):
        config = {str(install): {} for install in self.installs}
        return payloads.application() | {"integration_types_config": config}

    def _out_of_reach(self, guild):
        return guild is not None and guild not in self._gateway.guilds

    async def _get(self, request):
        guild = _guild_of(request)
        return None if self._out_of_reach(guild) else list(self.commands.get(guild, {}).values())

    async def _put(self, request):
        self.waiting = not self.open.is_set()
        await self.open.wait()
        guild = _guild_of(request)
        if self._out_of_reach(guild):
            return None
        added = {"application_id": str(APPLICATION), "version": "1", "description": ""}
        if guild:
            added["guild_id"] = str(guild)
        self.commands[guild] = {
            command["name"]: added | command | {"id": str(snowflake())}
            for command in await request.json()
        }
        self.syncs.append(guild)
        return await self._get(request)


def _guild_of(request):
    return int(request.match_info.get("guild", 0)) or None
