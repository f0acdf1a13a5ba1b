"""Tags say what a log entry concerns, so that one query finds what has built on it.

`character:7`      it concerns this record
`character:7.hp`   it changed this field
`character:7.hp?`  it relied on this field
`character:7.*`    it made or removed the record
`user:9`           it concerns something of this user's
"""

from collections.abc import Iterator

from bot.store.entries import Change, Entry
from bot.store.records import KINDS, Kept


def of(model: Kept) -> str:
    return f"{KINDS[type(model)]}:{model.id}"


def relying_on(model: Kept, field: str) -> str:
    return f"{of(model)}.{field}?"


def of_change(change: Change) -> Iterator[str]:
    yield (record := f"{change.kind}:{change.id}")
    for field in change.after if change.before and change.after else "*":
        yield f"{record}.{field}"


def clashing_with(entry: Entry) -> Iterator[str]:
    """A later change with any of these tags stands in the way of undoing the entry."""
    for tag in entry.about.split():
        record, _, field = tag.partition(".")
        if field == "*":
            yield record
        elif field.endswith("?"):
            yield from (tag.removesuffix("?"), f"{record}.*")
        elif field:
            yield from (tag, f"{tag}?", f"{record}.*")
