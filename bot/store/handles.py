"""What a button calls someone. Unlike a name, a handle cannot come to mean another."""

import re

from bot.rules.character import Character
from bot.rules.fight import Foe

GONE = "Whoever that button was for is no longer here. Use the command instead."


def handle(thing: Character | Foe) -> str:
    return f"#{thing.id}"


def is_handle(who: str) -> bool:
    return re.fullmatch(r"#[0-9]{1,19}(\.[0-9]{1,3})?", who) is not None
