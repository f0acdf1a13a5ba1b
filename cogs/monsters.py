"""/monster."""

from typing import Annotated

from discord.app_commands import Group, Namespace, Range

from bot.client import Cog
from bot.rules import limits
from bot.rules.monsters import Monster, MonsterAttack, by_hit_dice
from bot.rules.names import find, key, named
from bot.store.table import Table
from bot.ui.actions import looks, plays
from bot.ui.fight import stat_block
from bot.ui.options import DiceText, MonsterName, Name, Phrase, Suggested
from bot.ui.reply import Reply
from bot.ui.text import escape


def _own(table: Table, filled: Namespace) -> list[str]:
    table.require_gm()
    return [monster.name for monster in table.all(Monster)]


class Monsters(Cog):
    """The bestiary"""

    monster = Group(name="monster", description="Look up the bestiary, and add your own")

    @monster.command()
    @looks(gm=True, private=True)
    def show(self, table: Table, name: MonsterName) -> Reply:
        """Look up a monster.

        Args:
            name: From the bestiary or your own
        """
        return Reply(stat_block(table.monster(name)))

    @monster.command()
    @plays(gm=True, private=True)
    def add(
        self,
        table: Table,
        name: Name,
        hit_dice: Range[str, 1, 10] = "1",
        ac: Range[int, 0, 40] = 11,
        damage: DiceText = "1d6",
        morale: Range[int, 2, 12] = 7,
        xp: Range[int, 0, 1_000_000] | None = None,
        note: Phrase | None = None,
    ) -> Reply:
        """Add a monster to this campaign, or replace one of that name.

        Args:
            name: In the singular, such as bandit
            hit_dice: Such as 3, 3+1, 1-1 or 1/2 (default: 1). They set its HP, attack and XP
            ac: Its AC (default: 11)
            damage: Its damage (default: 1d6)
            morale: Its morale rating (default: 7)
            xp: XP in place of the usual for its hit dice
            note: Anything to remember
        """
        own = table.all(Monster)
        id = next((m.id for m in own if key(m.name) == key(name)), table.request.id)
        attacks = [MonsterAttack(name="attack", damage=damage)]
        facts = {
            "id": id,
            "name": name,
            "ac": ac,
            "attacks": attacks,
            "morale": morale,
            "note": note or "",
        }
        monster = Monster.model_validate(
            by_hit_dice(hit_dice) | facts | ({} if xp is None else {"xp": xp})
        )
        table.put(monster)
        limits.at_most(limits.MONSTERS, len(table.records(Monster)), "monsters in a campaign")
        return Reply(stat_block(monster))

    @monster.command()
    @plays(gm=True, private=True)
    def remove(self, table: Table, name: Annotated[str, Suggested(_own)]) -> Reply:
        """Remove one of this campaign's own monsters.

        Args:
            name: Which monster
        """
        monster = find(
            name, named(table.all(Monster)), "This campaign has no monster of its own called"
        )
        table.remove(Monster, monster.id)
        return Reply(f"Removed {escape(monster.name)}")
