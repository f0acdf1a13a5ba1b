"""Discord's markup: keeping users' words out of it, and fitting ours into it."""

import re

MESSAGE_LIMIT = 2000

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^ *-|(?<=\d)\.(?= )", re.MULTILINE)
# Mentions and links have no escape; a zero-width space breaks them unseen.
_LIVE = re.compile(r"@|:(?=//)|\.(?=[a-z]+/)", re.IGNORECASE)


def escape(text: str) -> str:
    """Text that shows as typed: no markup, mention, timestamp or link."""
    return _LIVE.sub(lambda m: m[0] + "\u200b", _MARKUP.sub(_backslashed, text))


def _backslashed(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}\\{match[0][-1]}"


def length(text: str) -> int:
    """The length in UTF-16 units, the strictest way that Discord could count it."""
    return len(text.encode("utf-16-le")) // 2
