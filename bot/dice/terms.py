"""Reading one total: dice, numbers and stats, and the signs between them."""

import re
from collections.abc import Callable

from bot.dice import grammar, limits
from bot.dice.cursor import Cursor
from bot.dice.die import read_die
from bot.dice.keyboard import one_line
from bot.dice.shaping import by_precedence, pools, with_edge
from bot.dice.tree import Bracket, Negative, Node, Pool, Roll, Stat, Step, Tagged
from bot.refusal import Refusal


class TermReader:
    def __init__(self, read_macro: Callable[[Cursor, int], Node]) -> None:
        self.read_macro = read_macro
        self.stats: set[str] = set()
        self.dice = 0
        self.depth = 0

    def roll(self, cursor: Cursor, first: "Node | None" = None) -> Roll:
        steps, split = self.run(cursor, self.operand(cursor) if first is None else first)
        if not split:
            return Roll(by_precedence(steps))
        term, sign = by_precedence(steps[:split]), steps[split][0]
        if sign[0] == "<" and any(pool.edge for pool in pools(term)):
            raise cursor.refuse(
                "Rolling under, adv and dis are ambiguous. "
                "Write 2d20kl1 to keep the lower die, or 2d20kh1 for the higher."
            )
        return Roll(term, (sign, by_precedence(steps[split:])))

    def run(self, cursor: Cursor, first: Node, bracketed: bool = False) -> tuple[list[Step], int]:
        """Terms with the sign before each, and which of them begins a target (0 for none)."""
        steps: list[Step] = [("+", first)]
        split = 0
        while joint := cursor.take(grammar.JOINT):
            kind = joint.lastgroup or ""
            word, at = joint[kind], joint.start(kind)
            if kind == "tag":
                steps[-1] = steps[-1][0], _tagged(cursor, steps[-1][1], joint)
            elif kind == "advantage":
                try:
                    steps = with_edge(steps, "adv" if word[0] == "a" else "dis")
                except Refusal as refusal:
                    raise cursor.refuse(refusal, at) from None
            else:
                if kind == "comparison":
                    if split or bracketed:
                        raise cursor.refuse("Compare once, outside brackets, like 2d6>=8.", at)
                    split = len(steps)
                term = self.operand(cursor)
                if word == "/" and term == 0:
                    raise cursor.refuse(limits.BY_ZERO, at)
                steps.append((grammar.SIGNS.get(word, word), term))
        return steps, split

    def operand(self, cursor: Cursor) -> Node:
        if not (match := cursor.take(grammar.OPERAND)):
            raise cursor.refuse("Dice or a number should come here, like d20 or 3.")
        kind = match.lastgroup or ""
        at = match.start(kind)
        if kind == "pool":
            if match["gap"] and not match["inner_gap"]:
                _check_gap(cursor, match)
            count = match["count"]
            return self.pool(cursor, int(count) if count else None, match, at)
        if kind == "number":
            if (number := int(match[kind])) > limits.NUMBER:
                raise cursor.refuse(limits.TOO_BIG, at)
            return number
        if kind == "stat":
            self.stats.add(match[kind])
            return Stat(match[kind])
        if kind == "name":
            return self.read_macro(cursor, at)
        self.descend(cursor, at)
        node = self.bracket(cursor, at) if kind == "open" else self.operand(cursor)
        self.depth -= 1
        return Negative(node) if match[kind] == "-" else node

    def bracket(self, cursor: Cursor, at: int) -> Node:
        steps, _ = self.run(cursor, self.operand(cursor), bracketed=True)
        if not cursor.take(grammar.CLOSE):
            raise cursor.refuse("A sign or a closing bracket should come here.")
        bracket = Bracket(by_precedence(steps))
        die = cursor.take(grammar.DIE)
        return self.pool(cursor, bracket, die, at) if die else bracket

    def pool(self, cursor: Cursor, count: "Node | None", match: re.Match[str], at: int) -> Pool:
        try:
            die = read_die(match["sides"], match["modifiers"])
        except Refusal as refusal:
            raise cursor.refuse(refusal, at) from None
        if count is None or isinstance(count, int):
            known = 1 if count is None else count
            self.count_dice(cursor, known, at)
            if die.keeps and not die.explodes and not die.kept(known):
                raise cursor.refuse("This keeps none of the dice. To add more dice, use +.", at)
        return Pool(count, die)

    def count_dice(self, cursor: Cursor, more: int, at: int) -> None:
        """Refuse what is plainly too many. The roller counts those that depend on a roll."""
        self.dice += more
        if self.dice > limits.DICE:
            raise cursor.refuse(limits.TOO_MANY_DICE, at)

    def descend(self, cursor: Cursor, at: int) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise cursor.refuse(
                f"Brackets, signs and macros can nest {limits.NESTING} deep. Use fewer.", at
            )


def _tagged(cursor: Cursor, node: Node, joint: re.Match[str]) -> Tagged:
    start, end = joint.span("tag")
    if isinstance(node, Tagged):
        raise cursor.refuse("A term takes one tag, like 1d8[magic fire].", start - 1)
    return Tagged(node, one_line(cursor.typed[start:end]))


def _check_gap(cursor: Cursor, match: re.Match[str]) -> None:
    """Refuse `6 d6`, which other rollers read in three different ways."""
    count, die = match["count"][:16], f"d{match['sides'][:16]}"
    if cursor.text[: match.start()].strip()[-1:] not in ("", ";"):
        ways = f"{count}+{die} to add, or a drop right after its dice, like 2d20dl1+5"
    elif count != "1":
        ways = f"or {count}#{die} for separate rolls"
    else:
        return
    raise cursor.refuse(
        f"This is ambiguous. Write {count}{die} for that many dice, {ways}.", match.end("gap")
    )
