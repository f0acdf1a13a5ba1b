"""A roll as a message: the outcome, then the working in small print."""

from collections.abc import Mapping
from functools import lru_cache

from bot.dice import Rolled
from bot.dice.die import D20
from bot.dice.keyboard import one_line
from bot.dice.roller import Result, Throw
from bot.dice.tree import Node, Pool, Scribe, Stat, signed
from bot.ui.text import escape, length

# Short of Discord's limit, so that a caller can add a line.
_MESSAGE_ROOM = 1900
_WORKING_ROOM = 300
_LEAST_WORKING = 40
_LABEL_ROOM = 200
_TAG_ROOM = 40
_NATURALS = (1, 20)


def show_roll(rolled: Rolled, who: str, label: str = "") -> str:
    heading = _heading(who, label or rolled.expression.label)
    room = _MESSAGE_ROOM - length(heading) - len(": \n-# ")
    if len(rolled.results) == 1:
        outcome = _outcome(rolled.results[0])
    else:
        outcome = _outcomes(rolled.results, room - _LEAST_WORKING)
    return f"{heading}: {outcome}\n-# {_working(rolled, room - len(outcome))}"


def working(rolled: Rolled) -> str:
    """The small print alone, for a reply that has its own first line."""
    return _working(rolled, _WORKING_ROOM)


def clipped(text: str, room: int) -> str:
    """A user's words on one line, escaped, and no longer than `room` once they are."""
    text = one_line(text)
    shown, keep = escape(text), room
    while (excess := length(shown) - room) > 0:
        keep = min(keep, len(text)) - max(excess // 2, 1)
        shown = escape(text[: max(keep, 0)]) + "…"
    return shown


@lru_cache(maxsize=256)
def _heading(who: str, label: str) -> str:
    return " · ".join(clipped(words, _LABEL_ROOM) for words in (who, label) if words.strip())


def _outcome(result: Result) -> str:
    outcome = f"**{signed(result.total)}**"
    if result.target is not None:
        outcome += f" vs {signed(result.target)} · {'Success' if result.success else 'Failure'}"
    d20s = [
        face
        for throw in result.throws
        if throw.die.faces == D20
        for place, face in enumerate(throw.faces)
        if throw.counts(place)
    ]
    if len(d20s) == 1 and d20s[0] in _NATURALS:
        outcome += f" · Natural {d20s[0]}"
    return outcome


def _outcomes(results: list[Result], room: int) -> str:
    """Every total in bold; failing that, only the first; failing that, as many as fit."""
    verdicts = {None: "", True: " ✓", False: " ✗"}
    bold = [f"**{signed(result.total)}**{verdicts[result.success]}" for result in results]
    plain = bold[:1] + [total.replace("*", "").replace(" ", "") for total in bold[1:]]
    for line in (", ".join(bold), ", ".join(plain), " ".join(plain)):
        if len(line) <= room:
            return line
    while len(line) > room:
        plain.pop()
        line = f"{' '.join(plain)} and {len(results) - len(plain)} more"
    return line


def _working(rolled: Rolled, room: int) -> str:
    """Every face; failing that, each pool's total; failing that, how it was read."""
    for faces_room in (room, 0):
        parts, left = [], room
        for result in rolled.results:
            parts.append(_Working(result, rolled.stats, faces_room).roll(result.roll))
            if (left := left - length(parts[-1])) < 0:
                break
            left -= len(" · ")
        else:
            return " · ".join(parts)
    return clipped(rolled.expression.notation, room)


class _Working(Scribe):
    """The notation with what was rolled written into it."""

    def __init__(self, result: Result, stats: Mapping[str, int], faces_room: int) -> None:
        self.throws = iter(result.throws)
        self.stats = stats
        self.most_faces = faces_room // len("1, ")

    def pool(self, pool: Pool) -> str:
        # A count such as (1d4) takes its own throw first.
        notation = Scribe.pool(self, pool)
        throw = next(self.throws)
        if len(throw.faces) > max(self.most_faces, 1):
            return f"{notation} (= {signed(throw.total)})"
        if pool.edge or pool.die.modified or pool.die.faces == D20 or pool.die.faces[0] < 0:
            faces = [_face(throw, place) for place in range(len(throw.faces))]
            return f"{notation} ({', '.join(faces)})"
        return f"{notation} ({', '.join(map(str, throw.faces))})"

    def step(self, sign: str, node: Node) -> str:
        # "− 1 DEX" reads better than "+ −1 DEX".
        if isinstance(node, Stat) and sign == "+" and self.stats[node.name] < 0:
            return f" − {self.stat(node.name).removeprefix('−')}"
        return Scribe.step(self, sign, node)

    def stat(self, name: str) -> str:
        return f"{signed(self.stats[name])} {'level' if name == 'level' else name.upper()}"

    def tag(self, tag: str) -> str:
        return f"\\[{clipped(tag, _TAG_ROOM)}\\]"


def _face(throw: Throw, place: int) -> str:
    die, face = throw.die, throw.faces[place]
    shown = signed(face)
    if place in throw.rerolled:
        return f"~~{shown}~~↻"
    dropped = place in throw.dropped
    if face in _NATURALS and die.faces == D20 and not dropped:
        shown = f"**{shown}**"
    if face in die.explodes:
        shown += "!"
    if not die.floor <= face <= die.ceiling:
        shown += f"→{signed(die.clamp(face))}"
    if dropped:
        return f"~~{shown}~~"
    return f"{shown}✓" if die.successes and die.worth(face) else shown
