import pytest

from bot.dice import macro_name, parse
from bot.refusal import Refusal

MACROS = {
    "sword": "d20+str # Sword",
    "sneak": "2d6",
    "sneak attack": "sneak+d6",
    "scores": "6 4d6kh3 new hero",
    "round": "sword; d8",
    "ping": "pong+1",
    "pong": "ping+1",
    "broken": "d20+",
}


@pytest.mark.parametrize(
    ("text", "notation", "label"),
    [
        ("SWORD", "d20 + STR", "Sword"),
        ("sword at the troll", "d20 + STR", "at the troll"),
        ("2*sword", "2 × (d20 + STR)", ""),
        ("sword adv", "(d20 adv + STR)", "Sword"),
        ("d4+Sneak  Attack*2", "d4 + (2d6 + d6) × 2", ""),
        ("sneak-1", "2d6 − 1", ""),
        ("3 sword", "3#d20 + STR", "Sword"),
        ("scores", "6#4d6kh3", "new hero"),
        ("2#round", "d20 + STR; d8; d20 + STR; d8", ""),
        ("d20 sword", "d20", "sword"),
    ],
)
def test_macros_alone_and_inside_more(text, notation, label):
    expression = parse(text, MACROS)
    assert (expression.notation, expression.label) == (notation, label)
    assert parse(text, expression.macros) == expression


def test_an_expression_remembers_only_the_macros_it_used():
    expression = parse("sneak attack + sword", MACROS)
    assert set(expression.macros) == {"sneak attack", "sneak", "sword"}
    assert expression.stats == {"str"}


def test_one_users_macro_is_not_anothers():
    assert parse("hit", {"hit": "d4"}).notation == "d4"
    assert parse("hit", {"hit": "d12"}).notation == "d12"
    with pytest.raises(Refusal):
        parse("hit")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("ping", "ping refers to itself"),
        ("scores+1", "on its own"),
        ("1+round", "on its own"),
        ("17#scores", "1 to 100 rolls"),
        ("broken", "In your macro broken"),
        ("swrod", "Did you mean sword?"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse(text, MACROS)


def test_macros_cannot_double_their_way_past_the_limits():
    doubling = {f"m{n}": f"m{n + 1}+m{n + 1}" for n in range(30)} | {"m30": "1"}
    with pytest.raises(Refusal, match="1,000 characters"):
        parse("m0", doubling)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Sneak   ATTACK ", "sneak attack"),
        ("Fire-Bolt", "fire-bolt"),
        ("dex_save", "dex_save"),
        ("Mira’s bow 2", "mira's bow 2"),
        ("ÉPÉE", "épée"),
        ("dagger", "dagger"),
        ("a" * 32, "a" * 32),
    ],
)
def test_a_name_is_normalised_and_can_be_rolled_as_typed(typed, name):
    assert macro_name(typed) == name
    assert parse(f"1+{typed}", {name: "d4"}).notation == "1 + d4"


@pytest.mark.parametrize(
    "typed",
    ["", "d20", "W6", "dF", "2d6", "dex", "Level", "adv", "x", "hit adv", "hit-1", "a+b", "a" * 33],
)
def test_a_name_that_could_be_misread_is_refused(typed):
    with pytest.raises(Refusal):
        macro_name(typed)
