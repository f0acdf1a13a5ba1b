"""/session."""

from collections import Counter
from collections.abc import Sequence

from discord.app_commands import Group

from bot.client import Cog
from bot.refusal import Refusal
from bot.rules import coins
from bot.rules.character import Character
from bot.rules.names import counted
from bot.store.changes import Change
from bot.store.history import Totals
from bot.store.table import Table
from bot.ui.actions import attends, plays
from bot.ui.files import campaign_file
from bot.ui.reply import Reply
from bot.ui.text import dotted, escape, small
from bot.ui.turn import Turn


def _recap(table: Table, totals: Totals, changes: Sequence[Change]) -> str:
    xp, copper = Counter[int](), Counter[int]()
    for change in changes:
        for sign, state in (-1, change.before or {}), (1, change.after or {}):
            if change.before and change.after:
                xp[change.id] += sign * state.get("xp", 0)
                copper[change.id] += sign * coins.worth(state.get("purse", {}), table.rules)

    def earnings(hero: Character) -> str:
        money = coins.written(coins.in_coins(abs(gain := copper[hero.id]), table.rules))
        return dotted(
            escape(hero.name),
            xp[hero.id] and f"{xp[hero.id]:+,} XP".replace("-", "−"),
            gain and f"{'+' if gain > 0 else '−'}{money}",
        )

    head = f"**Session {table.campaign.session.number} is over** · {counted(totals.rolls, 'roll')}"
    naturals = small(f"Natural 20s: {totals.twenties}", f"natural 1s: {totals.ones}")
    earners = (hero for hero in table.all(Character) if xp[hero.id] or copper[hero.id])
    return "\n".join([head + naturals, *map(earnings, earners)])


class Sessions(Cog):
    """Game sessions"""

    session = Group(name="session", description="Start and end an evening of play")

    @session.command()
    @plays(gm=True)
    def start(self, table: Table) -> Reply:
        """Begin the next session. Everyone's effort is ready again."""
        campaign = table.put(table.campaign.but(session=table.campaign.session.following()))
        effort = table.rules.options.effort and "Effort is ready"
        return Reply(dotted(f"**Session {campaign.session.number}** begins", effort))

    @session.command()
    @attends(gm=True, costly=True)
    async def end(self, turn: Turn) -> Reply:
        """End the session with a recap, and get the campaign as a file."""
        reader, history = await turn.reader(), turn.store.history
        session = await turn.look(lambda table: table.campaign.session)
        totals = await history.session_totals(reader, session.number)
        changes = await history.session_earnings(reader, session.number)

        def close(table: Table) -> Reply:
            if table.campaign.session != session or session.over:
                raise Refusal("That session is already over. /session start begins the next.")
            table.put(table.campaign.but(session=session.but(over=True)))
            return Reply(_recap(table, totals, changes))

        reply = await turn.play(close)
        reply.asides.append(await campaign_file(turn))
        return reply
