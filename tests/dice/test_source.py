"""The mapping from random bytes to faces is unbiased.

A word gives the face `word % sides + 1` or is thrown away. So the faces are equally likely exactly
when the words that are used form whole laps of the die.
"""

from array import array
from bisect import bisect_left

import pytest

from bot.dice import SecureDice

WORDS = 2**32


def dice_reading(*words):
    supply = iter(words)
    return SecureDice(lambda _: array("I", [next(supply)]).tobytes())


def face_for(word, sides):
    try:
        return dice_reading(word).roll(sides)
    except StopIteration:
        return None


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 7, 20, 100, 233, 65_537, 999_983, 1_000_000])
def test_every_face_has_as_many_words_as_any_other(sides):
    used = bisect_left(range(WORDS), True, key=lambda word: face_for(word, sides) is None)
    assert used % sides == 0
    assert WORDS - used < sides
    for word in [*range(300), *range(300, used, 9_999_991), *range(used - 300, used)]:
        assert face_for(word, sides) == word % sides + 1
    assert all(face_for(word, sides) is None for word in range(used, WORDS)[-300:])


def test_a_word_thrown_away_is_replaced_by_a_fresh_one():
    assert dice_reading(WORDS - 1, WORDS - 2, 8).roll(6) == 3


def test_each_word_of_the_buffer_is_used_once():
    words = iter(range(10**6))
    dice = SecureDice(lambda size: array("I", [next(words) for _ in range(size // 4)]).tobytes())
    assert sorted(dice.roll(10**6) for _ in range(4096)) == list(range(1, 4097))


def test_real_dice_show_every_face_and_no_other():
    dice = SecureDice()
    assert {dice.roll(20) for _ in range(2000)} == set(range(1, 21))
