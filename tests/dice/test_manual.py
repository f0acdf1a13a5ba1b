"""The examples in docs/dice.md are true."""

import re
from pathlib import Path

import pytest

from bot.dice import parse, roll
from bot.refusal import Refusal
from tests.scripted import ScriptedDice

MANUAL = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
ROWS = [line[2:-2].split(" | ") for line in MANUAL.splitlines() if line.startswith("| `")]
ROLLED = [row[:3] for row in ROWS if len(row) == 4]
REFUSED = [(row[0], row[2]) for row in ROWS if len(row) == 3]


def test_the_examples_were_found():
    assert ROLLED and REFUSED
    assert len(ROLLED) + len(REFUSED) == len(ROWS)


@pytest.mark.parametrize(("text", "faces", "totals"), ROLLED)
def test_an_example_rolls_as_shown(text, faces, totals):
    dice = ScriptedDice(*map(int, faces.split()))
    rolled = roll(parse(text.strip("`")), dice, {"dex": 2})
    assert ", ".join(map(str, rolled.totals)) == totals
    assert not dice.faces


@pytest.mark.parametrize(("text", "fixes"), REFUSED)
def test_a_refused_example_is_refused_and_its_fixes_are_not(text, fixes):
    with pytest.raises(Refusal):
        parse(text.strip("`"))
    for fix in re.findall("`(.+?)`", fixes):
        parse(fix)
