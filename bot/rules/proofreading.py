"""Checking a sheet that may have been edited by hand against the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.refusal import Refusal
from bot.rules.character import Item, Sheet
from bot.rules.checks import skill_named
from bot.rules.gear import in_catalogue, traits
from bot.rules.inventory import catalogued
from bot.rules.names import key
from bot.rules.ruleset import RuleSet

S = TypeVar("S", bound=Sheet)


def proofread(sheet: S, rules: RuleSet, path: str) -> S:
    """The sheet with the rules' own spellings: `Torches` must weigh what `torch` does."""
    with _field(f"{path}.skills"):
        skills = dict.fromkeys(skill_named(name, rules).name for name in sheet.skills)
    items: dict[str, Item] = {}
    filled = set()
    for number, item in enumerate(sheet.items):
        with _field(f"{path}.items[{number}]"):
            item = _respelt(item, rules)
            if key(item.name) in items:
                raise Refusal(f"“{item.name}” is listed twice. Give it once, with a quantity.")
            if slot := item.equipped and traits(item, rules).slot:
                if slot in filled:
                    raise Refusal(f"Only one {slot} can be equipped.")
                filled.add(slot)
            items[key(item.name)] = item
    return sheet.but(
        skills=list(skills),
        items=list(items.values()),
        debilities=list(dict.fromkeys(sheet.debilities)),
    )


def _respelt(item: Item, rules: RuleSet) -> Item:
    gear = in_catalogue(item.name, rules)
    name = gear.name if gear else item.name
    like = item.like and catalogued(item.like, rules).name
    return item if (name, like) == (item.name, item.like) else item.but(name=name, like=like)


@contextmanager
def _field(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"In that file, {path}: {refusal}") from None
