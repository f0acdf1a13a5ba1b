"""The sizes beyond which Discord refuses a reply."""

from .answer import embed_texts, walk
from .payloads import FILE_LIMIT

_COMPONENTS_V2 = 1 << 15


def _sizes(data, files):
    yield "content", len(data.get("content") or ""), 2000
    for body in files.values():
        yield "file", len(body), FILE_LIMIT
    if embeds := data.get("embeds"):
        yield "embeds", len(embeds), 10
        yield "embed text", sum(len(text) for one in embeds for text in embed_texts(one)), 6000
        for embed in embeds:
            yield "embed title", len(embed.get("title", "")), 256
            yield "embed author", len(embed.get("author", {}).get("name", "")), 256
            yield "embed description", len(embed.get("description", "")), 4096
            yield "embed footer", len(embed.get("footer", {}).get("text", "")), 2048
            yield "embed fields", len(embed.get("fields", ())), 25
            for field in embed.get("fields", ()):
                yield "field name", len(field["name"]), 256
                yield "field value", len(field["value"]), 1024
    if rows := data.get("components"):
        if not data.get("flags", 0) & _COMPONENTS_V2:
            yield "rows", len(rows), 5
        for part in walk(rows):
            yield "custom_id", len(part.get("custom_id", "")), 100
            yield "label", len(part.get("label") or ""), 80
            yield "select options", len(part.get("options", ())), 25
            if part["type"] == 1:
                yield "row", len(part["components"]), 5
    if choices := data.get("choices"):
        yield "choices", len(choices), 25
        for choice in choices:
            yield "choice", max(len(choice["name"]), len(str(choice["value"]))), 100


def excess(data, files):
    """What is too big in a reply, or None."""
    for what, size, limit in _sizes(data, files):
        if size > limit:
            return f"{what} is {size}, over {limit}"
    return None
