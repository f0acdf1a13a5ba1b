"""The odds against a naive oracle: the roller, run over every sequence of faces."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import parse, roll
from bot.dice.odds import odds
from bot.dice.workload import question
from bot.refusal import Refusal

STATS = {"dex": -2}


class OutOfFaces(Exception):
    pass


class Replay:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        if (face := next(self.faces, None)) is None:
            raise OutOfFaces(sides)
        return face


def every_roll(expression, most_dice=20):
    """The chance of each total, and of success, over all sequences of up to so many faces."""
    totals, success, paths = Counter(), 0, [((), 1)]
    while paths:
        faces, ways = paths.pop()
        try:
            result = roll(expression, Replay(faces), STATS).results[0]
        except OutOfFaces as wanted:
            if len(faces) < most_dice:
                sides = wanted.args[0]
                paths += [((*faces, face + 1), ways * sides) for face in range(sides)]
        else:
            totals[result.total] += Fraction(1, ways)
            success += Fraction(bool(result.success), ways)
    return totals, success


def reckon(expression, vs=None):
    return odds(question(expression, STATS, vs), STATS)


def chances(found):
    return {total: Fraction(weight, found.whole) for total, weight in found.weights.items()}


def one_of(words):
    return st.sampled_from(words.split("|"))


small_expressions = st.tuples(
    one_of("d4|2d3|3d2|2dF|(d2)d3|-2d3"),
    one_of("|r1|ro>1"),
    one_of("|min2|max2"),
    one_of("|kh1|kl2|kh2kl1"),
    one_of("|t2|cs2"),
    one_of("|+dex|*d2|/2|-dF|/(d2-3)"),
    one_of("|>=2|<d2|=1"),
).map("".join)


def assert_agree(expression):
    totals, success = every_roll(expression)
    found = reckon(expression)
    assert chances(found) == totals
    assert found.mean == sum(total * chance for total, chance in totals.items())
    assert (found.chance or 0) == success


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(small_expressions)
def test_odds_equal_the_roller_over_every_sequence_of_faces(text):
    assert_agree(parse(text))


@pytest.mark.parametrize(
    "text", ["d66", "d%", "0d6", "d20+1 adv", "2d3 dis", "(d2)d3 adv", "(d3-1)d3dl1", "4d3dl1dh1"]
)
def test_so_do_the_rarer_forms(text):
    assert_agree(parse(text))


@pytest.mark.parametrize(
    "text", ["d4!", "2d4!", "2d4!kh2", "2d4!dl1", "2d4e1kl1", "2d4!t3", "2d4rr1", "d5r1!max3"]
)
def test_endless_dice_agree_as_far_as_the_roller_is_followed(text):
    totals, _ = every_roll(parse(text), most_dice=9)
    unfollowed, found = 1 - sum(totals.values()), chances(reckon(parse(text)))
    assert unfollowed < 0.001
    for total in {*totals, *found}:
        assert -1e-9 <= found.get(total, 0) - totals[total] <= unfollowed + 1e-9


def test_only_explosions_cut_a_tail():
    assert reckon(parse("d6!")).tail_cut
    assert float(reckon(parse("d6!")).mean) == pytest.approx(4.2, abs=1e-6)
    assert not reckon(parse("d6rr1")).tail_cut


def test_vs_is_a_total_to_reach():
    assert reckon(parse("2d6"), vs=8).chance == Fraction(15, 36)
    assert reckon(parse("dF"), vs=-1).chance == 1


@pytest.mark.parametrize(
    ("text", "vs", "reason"),
    [
        ("d6;d8", None, "one roll at a time"),
        ("d6>3", 4, "already has a target"),
        ("d20+wis", None, "WIS"),
        ("6/(d3-2)", None, "zero"),
        ("(d3-2)d6", None, "below 0"),
    ],
)
def test_refusals(text, vs, reason):
    with pytest.raises(Refusal, match=reason):
        reckon(parse(text), vs)
