"""One shard's websocket."""

import asyncio
import contextlib
from collections import deque

from aiohttp import WSMsgType, web
from pydantic_core import to_json

from . import payloads
from .answer import PATIENCE
from .world import APPLICATION, BOT, TOKEN, snowflake

_HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _INVALID_SESSION, _HELLO, _ACK = 1, 2, 6, 7, 9, 10, 11
_RESUMABLE = 2000  # events kept for a bot that resumes


class Gateway:
    def __init__(self, url, guilds):
        self.url = url
        self.guilds = set(guilds)
        self.unavailable = set()
        self.intents = None
        self.identifies = 0
        self.resumes = 0
        self.session = None
        self._socket = None
        self._sequence = 0
        self._recent = deque(maxlen=_RESUMABLE)
        self._connected = asyncio.Event()

    def routes(self):
        return [web.get("/gateway", self._serve)]

    async def connected(self, within=PATIENCE):
        await asyncio.wait_for(self._connected.wait(), within)

    async def dispatch(self, name, data):
        """Send an event. While the bot is away it is kept, and sent if the bot resumes."""
        self._sequence += 1
        frame = to_json({"op": 0, "t": name, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self._socket is not None:
            await _send(self._socket, frame)

    async def reconnect(self, how="ask", within=PATIENCE):
        """Make the bot reconnect, and wait until it has.

        After "ask" (opcode 7) or "drop" (a closed socket) it resumes at once. After "invalidate"
        events are lost until it identifies again, which discord.py puts off for 5 seconds.
        """
        socket = self._detach()
        if how == "drop":
            await socket.close(code=4000)
        elif how == "invalidate":
            self.session = None
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
        else:
            await socket.send_json({"op": _RECONNECT, "d": None})
        await self.connected(within)

    async def join(self, guild):
        """Add the bot to a guild, or end the guild's outage."""
        returning = {"unavailable": False} if guild in self.guilds else {}
        self.guilds.add(guild)
        self.unavailable.discard(guild)
        await self.dispatch("GUILD_CREATE", payloads.guild(guild) | returning)

    async def remove(self, guild):
        self.guilds.discard(guild)
        await self.dispatch("GUILD_DELETE", {"id": str(guild)})

    async def outage(self, guild):
        self.unavailable.add(guild)
        await self.dispatch("GUILD_DELETE", {"id": str(guild), "unavailable": True})

    def end_session(self):
        self.session = None
        self._detach()

    def _detach(self):
        socket, self._socket = self._socket, None
        self._connected.clear()
        return socket

    async def _serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        await _send(socket, to_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}}))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json())
        finally:
            if self._socket is socket:
                self._detach()
        return socket

    async def _receive(self, socket, frame):
        op, data = frame["op"], frame["d"]
        if op == _HEARTBEAT:
            await _send(socket, to_json({"op": _ACK}))
        elif op in (_IDENTIFY, _RESUME) and data["token"] != TOKEN:
            await socket.close(code=4004)
        elif op == _IDENTIFY:
            await self._identify(socket, data)
        elif op == _RESUME:
            await self._resume(socket, data)

    async def _identify(self, socket, data):
        self.identifies += 1
        self.intents = data.get("intents")
        self.session = str(snowflake())
        self._socket = socket
        self._sequence = 0
        self._recent.clear()
        ready = {
            "v": 10,
            "user": payloads.user(BOT),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.guilds],
            "session_id": self.session,
            "resume_gateway_url": self.url,
            "shard": data.get("shard", [0, 1]),
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild in self.guilds - self.unavailable:
            await self.join(guild)
        self._connected.set()

    async def _resume(self, socket, data):
        seen = data["seq"]
        if data["session_id"] != self.session or self._sequence - seen > len(self._recent):
            await _send(socket, to_json({"op": _INVALID_SESSION, "d": False}))
            return
        # More may be dispatched while we catch up.
        while missed := [event for event in self._recent if event[0] > seen]:
            for _, frame in missed:
                await _send(socket, frame)
            seen = missed[-1][0]
        self.resumes += 1
        self._socket = socket
        await self.dispatch("RESUMED", {})
        self._connected.set()


async def _send(socket, frame):
    # Tests kill the bot at any moment.
    with contextlib.suppress(ConnectionError):
        await socket.send_frame(frame, WSMsgType.TEXT)
