"""Serves uploaded files."""

from collections import deque

from aiohttp import web

from . import payloads
from .world import snowflake

_KEPT = 256  # the oldest go, so that a long run's memory stays flat


class Cdn:
    def __init__(self, url):
        self._url = url
        self._files = {}
        self._order = deque()

    def routes(self):
        return [web.get("/attachments/{id}", self._download)]

    def add(self, filename, data):
        """Keep a file, and return its attachment payload."""
        file_id = str(snowflake())
        self._files[file_id] = data
        self._order.append(file_id)
        if len(self._order) > _KEPT:
            del self._files[self._order.popleft()]
        url = f"{self._url}/attachments/{file_id}"
        return payloads.attachment(file_id, filename, len(data), url)

    async def _download(self, request):
        data = self._files.get(request.match_info["id"])
        return web.Response(body=data, status=404 if data is None else 200)
