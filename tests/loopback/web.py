"""JSON in and out, the way Discord does it."""

from aiohttp import web

# Several times the speed of json. Not orjson: discord.py would use it too, and skew benchmarks.
from pydantic_core import from_json, to_json

_ERRORS = {
    401: (401, "401: Unauthorized"),
    429: (429, "You are being rate limited."),
    500: (500, "500: Internal Server Error"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50035: (400, "Invalid Form Body"),
}


def respond(body, status=200):
    # discord.py reads JSON only from exactly this type, with no charset, and takes a 429 with no
    # Via for a Cloudflare ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=to_json(body), status=status, headers=headers)


def refuse(code, **more):
    status, message = _ERRORS[code]
    return respond({"message": message, "code": 0 if code == status else code} | more, status)


async def read(request):
    """A request's JSON, and its files by name."""
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        return from_json(await request.read() or "{}"), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = await part.json()
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
