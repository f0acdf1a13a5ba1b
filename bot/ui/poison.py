"""A round of poison, as /fight next and /poison tick both tell it."""

from collections.abc import Container, Iterable

from bot.rules.character import Character
from bot.rules.fight import Foe
from bot.rules.poison import Dose, tick
from bot.store.table import Table
from bot.ui.reply import Reply
from bot.ui.rolls import amount, d20, standing, title
from bot.ui.sheet import last_breath_offers
from bot.ui.text import dotted, escape, small


def poison_round(
    table: Table, victims: Iterable[Character | Foe], paused: Container[int] = ()
) -> Reply:
    ticks = [tick(victim, table.rules, table.dice, paused) for victim in victims]
    lines = [line for victim, doses in ticks for line in _lines(table.scene.keep(victim), doses)]
    return Reply(
        "\n".join(lines), last_breath_offers(*(victim for victim, doses in ticks if doses))
    )


def _lines(creature: Character | Foe, doses: list[Dose]) -> list[str]:
    name, lines = creature.name, []
    for dose in doses:
        if dose.check:
            verdict = "Success: it is over" if dose.check.success else "Failure"
            lines.append(d20(title(name, "CON check vs poison"), dose.check, verdict))
        if dose.damage:
            taken = f"{escape(name)} takes **{max(0, dose.damage.total)}** poison damage"
            after = standing(creature) if dose is doses[-1] else ""
            sums = small(amount(dose.damage), dose.last and "the last dose")
            lines.append(dotted(taken, after) + sums)
    return lines
