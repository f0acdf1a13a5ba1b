"""A character's attack, at the table: its target, its ammunition, and the fight's count of both."""

from bot.rules.attacks import Attack, Strike, attack
from bot.rules.character import Character
from bot.rules.fight import record_shot
from bot.rules.gear import listing
from bot.rules.names import counted
from bot.store.table import Table
from bot.ui import gear, rolls
from bot.ui.reply import Reply, Visibility, veiled
from bot.ui.text import escape


def resolve(
    table: Table,
    hero: Character,
    strike: Strike,
    target: str | None,
    ac: int | None,
    mod: int,
    visibility: Visibility,
) -> Reply:
    victim = table.scene.target(target) if target else None
    to_beat = table.scene.ac_of(victim, missile=strike.missile) if victim and ac is None else ac
    after, result = attack(hero, strike, to_beat, table.rules, table.dice, mod)
    table.put(after)
    notes = [
        _count_shot(table, hero, strike, result),
        gear.changed("", hero, after, table.rules, brief=True),
    ]
    if spent := result.spent:
        notes.insert(0, f"{escape(counted(spent.quantity - 1, spent.name))} left")
    title = rolls.attack_title(hero.name, victim)
    ac_known = ac is not None or isinstance(victim, Character)
    text = rolls.attack(title, result, *notes, ac_known=ac_known)
    return veiled(Reply(text, rolls.apply_offers(result, victim)), visibility, table, title)


def _count_shot(table: Table, hero: Character, strike: Strike, result: Attack) -> str:
    """Note an arrow or a spent crossbow in the fight, and warn if it was not yet loaded."""
    fight, spent, reloads = table.scene.fight, result.spent, strike.gear.reloads
    arrow = spent.name if spent and listing(spent, table.rules).recoverable else None
    if fight is None or not (arrow or reloads):
        return ""
    table.put(record_shot(fight, hero, arrow, reloads))
    early = reloads and fight.round < fight.archer(hero.id).reloading_until
    return "Not reloaded yet" if early else ""
