"""/save."""

from discord.app_commands import Group

from bot.client import Cog
from bot.rules import inventory, saves
from bot.rules.names import lookup
from bot.store.entries import Offer
from bot.store.handles import handle
from bot.store.table import Table
from bot.ui import rolls
from bot.ui.actions import plays
from bot.ui.options import Against, CarriedOrNot, MaxHp, Mod, Vs, Who
from bot.ui.reply import Reply, Visibility, veiled
from bot.ui.text import dotted, escape


class Saves(Cog):
    """Saving throws"""

    save = Group(name="save", description="Saving throws, effort and Last Breath")

    @save.command()
    @plays()
    def roll(
        self,
        table: Table,
        against: Against = "death",
        mod: Mod = 0,
        vs: Vs | None = None,
        who: Who | None = None,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll a saving throw, with any effort that you put in."""
        hero, kind = table.character(who), saves.kind_named(against, table.rules)
        hero, result = saves.save(
            hero, kind, table.campaign.session, table.rules, table.dice, mod, vs
        )
        title = rolls.save_title(table.put(hero).name, kind)
        return veiled(Reply(rolls.d20(title, result)), visibility, table, title)

    @save.command()
    @plays()
    def effort(
        self, table: Table, points: MaxHp, against: Against = "death", who: Who | None = None
    ) -> Reply:
        """Pay HP for a bonus on your next save, once a session.

        Args:
            points: The HP to pay, and the bonus they buy
            against: The save that the button rolls (default: death)
        """
        kind = saves.kind_named(against, table.rules)
        hero = saves.put_effort(table.character(who), points, table.campaign.session, table.rules)
        table.put(hero)
        table.ledger.rely_on(table.campaign, "session")
        text = dotted(
            f"{escape(hero.name)} puts {points} effort into the next save", rolls.standing(hero)
        )
        return Reply(
            text,
            [Offer("Roll save", "save roll", {"who": handle(hero), "against": kind}, once=True)],
        )

    @save.command()
    @plays()
    def item(
        self,
        table: Table,
        item: CarriedOrNot,
        against: Against = "death",
        mod: Mod = 0,
        who: Who | None = None,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll for a fragile thing, or a whole container, at its bearer's target.

        Args:
            item: What is at risk
        """
        hero, kind = table.character(who), saves.kind_named(against, table.rules)
        carried = lookup(item, inventory.item_names(hero, table.rules))
        title = rolls.save_title(f"{hero.name}'s {carried.name if carried else item}", kind)
        result = saves.item_save(hero, kind, table.rules, table.dice, mod)
        text = rolls.d20(title, result, "Unharmed" if result.success else "Damaged")
        return veiled(Reply(text), visibility, table, title)

    @save.command(name="last-breath")
    @plays()
    def last_breath(
        self, table: Table, who: Who | None = None, visibility: Visibility = "public"
    ) -> Reply:
        """Face Death at 0 HP: a plain 2d6."""
        hero, breath = table.character(who), saves.last_breath(table.rules, table.dice)
        if breath.fate == "doomed":
            table.scene.mourn(hero)
        title = rolls.title(hero.name, "Last Breath")
        return veiled(
            Reply(rolls.last_breath(title, breath, table.rules)), visibility, table, title
        )
