"""/fight."""

from typing import Annotated

from discord.app_commands import Group, Namespace, Range

from bot.client import Cog
from bot.refusal import Refusal
from bot.rules import attacks, fight, health, limits
from bot.rules.character import Character
from bot.rules.fight import Fight, Foe
from bot.rules.morale import Encounter
from bot.rules.names import counted, lookup, named, with_count
from bot.store.entries import Offer
from bot.store.handles import handle
from bot.store.table import Table
from bot.ui import fight as show
from bot.ui import rolls
from bot.ui.actions import plays
from bot.ui.options import MaxHp, Mod, MonsterName, Page, Suggested, Target, Vs, foes
from bot.ui.poison import poison_round
from bot.ui.reply import Reply, Visibility, paged, veiled
from bot.ui.text import clipped, escape, shortened, small


def _foe(table: Table, who: str) -> Foe:
    table.scene.require_fight()
    if isinstance(found := table.scene.target(who), Foe):
        return found
    raise Refusal(f"{found.name} is no monster. Use /roll attack with the who option.")


def _attacks(table: Table, filled: Namespace) -> list[str]:
    table.require_gm()
    monster = table.scene.require_fight().group_of(_foe(table, filled.attacker or "")).monster
    return [attack.name for attack in monster.attacks]


def _fighters(table: Table, battle: Fight) -> list[Character]:
    return [hero for hero in table.party() if hero.id not in battle.absent]


def _recoveries(table: Table, battle: Fight) -> list[Offer]:
    return [
        Offer(
            shortened(f"Recover {counted(count, name)}: {hero.name}", 40),
            "inventory add",
            {"item": name, "quantity": count, "who": handle(hero)},
            once=True,
        )
        for archer in battle.archers
        if (hero := table.get(Character, archer.id))
        for name, count in fight.recoverable(archer, table.rules).items()
    ]


class Fights(Cog):
    """Fights"""

    group = Group(name="fight", description="Keep count of a fight in this channel")

    @group.command()
    @plays(gm=True)
    def add(
        self,
        table: Table,
        monster: MonsterName,
        count: Range[int, 1, limits.FOES] | None = None,
        leader: bool = False,
        hp: MaxHp | None = None,
    ) -> Reply:
        """Bring monsters in, starting a fight if there is none.

        Args:
            monster: From the bestiary or your own; or a character who was removed
            count: How many (default: 1)
            leader: The first of them leads
            hp: HP for each (default: rolled)
        """
        battle = table.scene.fight or Fight(id=table.request.channel)
        absent = (hero for hero in table.all(Character) if hero.id in battle.absent)
        if hero := lookup(monster, named(absent)):
            table.put(battle.but(absent=[id for id in battle.absent if id != hero.id]))
            return Reply(f"{escape(hero.name)} is back in the fight")
        monster, count = with_count(monster, count, table.monster_names())
        kind = table.monster(monster)
        battle, arrivals = fight.join(
            battle, kind, count or 1, table.request.id, table.dice, leader=leader, hp=hp
        )
        table.put(battle)
        limits.at_most(limits.FIGHTS, len(table.records(Fight)), "fights at once")
        offers = [] if battle.round else [Offer("Roll initiative", "fight next", {}, once=True)]
        return Reply(show.arrivals(arrivals), offers, secret=show.hit_points(arrivals))

    @group.command()
    @plays(gm=True)
    def next(self, table: Table) -> Reply:
        """Begin the next round: poison works, then all roll initiative."""
        table.scene.require_fight()
        venom = poison_round(table, table.scene.poisoned(), table.scene.other_fights())
        battle = table.scene.require_fight()
        battle = table.put(
            fight.next_round(battle, _fighters(table, battle), table.rules, table.dice)
        )
        text = f"{show.round_and_order(battle)}\n{venom.text}".strip()
        return Reply(text, [Offer("Next round", "fight next", {}, once=True), *venom.offers])

    @group.command()
    @plays(gm=True)
    def attack(
        self,
        table: Table,
        attacker: Annotated[str, Suggested(foes)],
        target: Target | None = None,
        attack: Annotated[str, Suggested(_attacks)] | None = None,
        ac: Vs | None = None,
        missile: bool = False,
        mod: Mod = 0,
        visibility: Visibility = "public",
    ) -> Reply:
        """Roll a monster's attack.

        Args:
            attacker: Which monster
            target: Whom it attacks
            attack: Which of its attacks (default: the first)
            ac: The AC to beat, if there is no target
            missile: It is shot or thrown, which some shields stop better
        """
        foe, victim = _foe(table, attacker), table.scene.target(target) if target else None
        monster = table.scene.require_fight().group_of(foe).monster
        using = monster.attack_named(attack)
        to_beat = table.scene.ac_of(victim, missile=missile) if victim and ac is None else ac
        result = attacks.monster_attack(monster, using, to_beat, table.rules, table.dice, mod)
        title = rolls.attack_title(foe.name, victim)
        # The working would tell the table the monster's statistics.
        text = rolls.attack(title, result, ac_known=not isinstance(victim, Foe), worked=False)
        notes = (
            escape(using.effect),
            f"{using.count} such attacks a round" if using.count > 1 else "",
        )
        secret = rolls.attack(title, result, *notes, ac_known=not isinstance(victim, Foe))
        reply = Reply(text, rolls.apply_offers(result, victim), secret=secret)
        return veiled(reply, visibility, table, title)

    @group.command()
    @plays(gm=True)
    def remove(self, table: Table, who: Target) -> Reply:
        """Take a monster that fled, or a character who is elsewhere, out of the fight.

        Args:
            who: A monster or a character
        """
        battle, leaver = table.scene.require_fight(), table.scene.target(who)
        if isinstance(leaver, Foe):
            table.scene.keep(leaver.but(gone=True))
        else:
            table.put(battle.but(absent=sorted({*battle.absent, leaver.id})))
        return Reply(f"{escape(leaver.name)} is out of the fight")

    @group.command()
    @plays(private=True)
    def show(self, table: Table, page: Page = 1) -> Reply:
        """Show the round, its order and the monsters. Only a GM sees their HP."""
        battle = table.scene.require_fight()
        lines = [show.round_and_order(battle), *show.roster(battle, gm=table.is_gm)]
        return paged("**The fight**", lines, page, "fight show", {})

    @group.command()
    @plays(gm=True)
    def end(self, table: Table) -> Reply:
        """End the fight: total its XP, and offer to recover arrows."""
        battle = table.scene.require_fight()
        table.remove(Fight, battle.id)
        table.remove(Encounter, battle.id)
        fighters = [table.put(health.fresh_wounds(hero)) for hero in _fighters(table, battle)]
        xp, beaten = fight.xp_for(battle), len(fight.defeated(battle))
        text = f"The fight is over · **{xp:,} XP** for {beaten} down or routed"
        if poisoned := [escape(hero.name) for hero in fighters if hero.poisons]:
            text += small(f"Poison runs on in {clipped(poisoned, ', ', 500)}: use /poison tick")
        award = [
            Offer(
                "Award XP", "xp", {"amount": xp, "who": ",".join(map(handle, fighters))}, once=True
            )
        ]
        return Reply(text, (award if xp and fighters else []) + _recoveries(table, battle)[:15])
