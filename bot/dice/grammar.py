"""The words of the notation, as patterns over folded text.

Repetition is possessive (`*+`, `++`) throughout, so that no input makes a match slow.
"""

import re

STATS = ("str", "dex", "con", "int", "wis", "cha", "level")

_LETTER = r"[^\x00-^`{-\x7f≥≤]"  # a to z, the underscore, and every other script
_WORD = rf"(?:{_LETTER}|[\d'])++"
_WORD_END = rf"(?!{_LETTER}|\d)"
_NAME = rf"(?={_LETTER}){_WORD}"
_SIGN = r"(?:[<>=]=?|[≥≤])"
_SIDES = r"(?:\d++|%|f)"
_ADVANTAGE = rf"(?:adv(?:antage)?|dis(?:adv(?:antage)?)?){_WORD_END}"
_STAT = rf"(?:{'|'.join(STATS)}){_WORD_END}"
_TIMES = rf"x(?:(?!{_LETTER})|(?=[dw]{_SIDES}))"

_MODIFIER = rf"""
      \s*+ (?:rr|ro|r|e|cs) \s*+ {_SIGN}? \s*+ \d++
    | \s*+ (?:k[hl]?|[dp][hl]|min?|max?|t) \s*+ \d++
    | \s*+ [kdp][hl] {_WORD_END}
    | d\d++                                  # after a space it could be a die
    | \s*+ !(?!=) {_SIGN} \s*+ \d++
    | !(?!{_SIGN}) \d*+                      # after a space it could begin a label
"""
_DIE = rf"[dw] (?P<inner_gap>\s*+) (?P<sides>{_SIDES}) (?P<modifiers>(?:{_MODIFIER})*+)"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.ASCII)


DIE = _pattern(_DIE)
MODIFIER = _pattern(rf"(?P<word>[a-z]++|!) \s*+ (?P<sign>{_SIGN})? \s*+ (?P<number>\d*+)")
NAME = _pattern(rf"{_NAME} (?:(?:\s++|-){_WORD})*+")
WORD = _pattern(_WORD)
RESERVED = _pattern(rf"[dw]\s*+{_SIDES} | {_STAT} | {_ADVANTAGE} | {_TIMES}")

REPEAT = _pattern(
    rf"""\s*+ (?P<times>\d++)
    (?: \s*+\# | \s++ (?= \d++\s*+[dw]\s*+{_SIDES} | (?!{RESERVED.pattern}){_LETTER} ) )"""
)
OPERAND = _pattern(
    rf"""\s*+ (?:
          (?P<pool> (?:(?P<count>\d++)(?P<gap>\s*+))? {_DIE} )
        | (?P<number>\d++) | (?P<stat>{_STAT}) | (?P<name>{_NAME}) | (?P<sign>[-+]) | (?P<open>\()
    )"""
)
JOINT = _pattern(
    rf"""\s*+ (?:
          (?P<operator>[-+*/]|{_TIMES}) | (?P<comparison>{_SIGN})
        | (?P<advantage>{_ADVANTAGE}) | \[(?P<tag>[^\[\]]*+)\]
    )"""
)
CLOSE = _pattern(r"\s*+\)")
NEXT_ROLL = _pattern(r"\s*+;")

# Words that would be a label, were they not so like a slip in the notation.
LIKE_A_MODIFIER = _pattern(rf"[a-z]{{1,2}}{_SIGN}?\d | m(?:in|ax)\s*+\d | [kdp][hl]{_WORD_END}")
LIKE_NOTATION = _pattern(
    rf"""^{_STAT}\s*+$
    | [-+*/;<>=≥≤] \s*+ (?:[\d(]|{_STAT})
    | (?<!{_LETTER})(?<!\d) (?: \d*+[dw](?:\d|%|f{_WORD_END}) | x\s*+\d | {_ADVANTAGE}\s*+$ )"""
)

SIGNS = {"x": "*", "==": "=", "≥": ">=", "≤": "<="}
