"""What is left when the notation ends: a label, or a slip to be explained."""

import unicodedata

from bot.dice import grammar
from bot.dice.cursor import Cursor
from bot.dice.keyboard import one_line

NO_SIDES = "A die needs a plain number of sides, like d20."
_SLIPS = {
    ")": "This bracket closes nothing. Remove it, or add a ( before it.",
    "[": "A tag needs its closing bracket, like 1d8[fire].",
    ".": "Only whole numbers work. For one and a half times, write *3/2.",
    ",": "Write numbers without commas, and put ; between rolls, like d20+5; d8+3.",
    "(": "A sign is missing. Write * to multiply, 6#(…) to repeat, or # before a label.",
    "!": "To explode, put ! right after the dice, like 1d6!+2. For a label, write # and the words.",
}
_UNEQUAL = (
    "This is ambiguous. To explode on 5, write 1d6!5. To explode and compare the total, "
    "write (1d6!)=5. There is no “not equal”: use 1d6=5 and read it the other way."
)
_UNKNOWN = (
    "This is not notation that I know. Modifiers follow their dice, like 4d6kh3, d20ro1, "
    "3d6! or 6d6cs>=5. For a label, put # before it."
)


def read_label(cursor: Cursor) -> str:
    """The rest of the text as a label, unless it may have been meant as notation."""
    if cursor.at >= cursor.end:
        return ""
    at = cursor.ahead()
    rest = cursor.text[at:]
    spaced = at > cursor.at
    if rest[0] == "#" or (spaced and rest[0] == "!" and _is_remark(rest[1:])):
        return one_line(cursor.typed[at + 1 :])
    if not spaced or not _is_words(rest) or grammar.LIKE_A_MODIFIER.match(rest):
        raise cursor.refuse(_slip(cursor, rest, spaced))
    if stray := grammar.LIKE_NOTATION.search(rest):
        raise cursor.refuse(
            "This could be notation or part of a label. Join it to the roll before any words, "
            "like d20+dex sneak or 1d8[fire]+1d6, or put # before the label.",
            at + stray.start(),
        )
    return one_line(cursor.typed[at:])


def _is_remark(text: str) -> bool:
    """Whether what follows a spaced ! rules out an explosion."""
    words = text.strip()
    if not words or text[0].isdigit() or words[0] in "+-*/<>=≥≤;!":
        return False
    return not grammar.LIKE_A_MODIFIER.match(text)


def _is_words(text: str) -> bool:
    pictured = unicodedata.category(text[0]) == "So" and not any(map(str.isdigit, text))
    return text[0].isalpha() or text[0] in "\"'“‘«„¿¡" or pictured


def _slip(cursor: Cursor, rest: str, spaced: bool) -> str:
    if rest.startswith("!="):
        return _UNEQUAL
    if not spaced and rest[0] in "dw" and not rest[1:2].isalnum():
        return NO_SIDES
    if spaced and (rest[0].isdigit() or grammar.DIE.match(rest)):
        left, right = cursor.text[: cursor.at].strip()[-24:], rest.split()[0][:24]
        drop = f", {left}{right} to drop dice" if right[0] == "d" and left[-1].isdigit() else ""
        return one_line(
            f"This is ambiguous. Write {left}+{right} to add, {left}; {right} for two rolls{drop}, "
            f"or {left} # {right} for a label."
        )
    return _SLIPS.get(rest[0], _UNKNOWN)
