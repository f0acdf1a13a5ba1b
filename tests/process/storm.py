"""Many players writing at once, and an audit of what came of it. The soak benchmark runs it too."""

import asyncio
from collections import Counter

from tests.loopback import ALICE, BOB, Unanswered
from tests.process.venue import Venue, sql

IN_FLIGHT = 32
HOARD = 100_000_000
COMMANDS = {
    "coins give": {"amount": "1 cp", "to": "Pip", "user": ALICE},
    "coins add": {"amount": "1 gp", "user": BOB},
    "r": {"expression": "4d6kh3"},
}


class Storm:
    def __init__(self, venues, random):
        self._venues, self._random = venues, random
        self._bot = venues[0].bot
        self._sent, self._acknowledged = set(), set()
        self._progress = asyncio.Event()
        self._applied = Counter()
        self.acknowledged = self.cut_off = 0

    @classmethod
    async def brewed(cls, discord, bot, random, servers=4):
        venues = [await Venue.opened(discord, bot) for _ in range(servers)]
        for venue in venues:
            await venue("coins add", amount=f"{HOARD} cp")
        return cls(venues, random)

    async def blow(self, commands):
        """Send that many, or as many as the bot lives for."""
        turns = iter(range(commands))
        await asyncio.gather(*(self._play(turns) for _ in range(IN_FLIGHT)))

    async def interrupt(self, stop, most=200):
        """Call `stop` at a random moment of a storm, and return what it does."""
        blowing = asyncio.create_task(self.blow(most + 20_000))
        enough = self.acknowledged + self._random.randint(1, most)
        while self.acknowledged < enough and not blowing.done():
            self._progress.clear()
            await self._progress.wait()
        # Or the moment would always be just after a commit.
        await asyncio.sleep(self._random.uniform(0, 0.02))
        outcome = await stop()
        await blowing
        return outcome

    async def _play(self, turns):
        for _ in turns:
            command = self._random.choice([*COMMANDS])
            try:
                answer = await self._random.choice(self._venues).send(command, **COMMANDS[command])
                self._sent.add(answer.id)
                await answer.wait(within=60)
                assert not answer.private, answer
                self._acknowledged.add(answer.id)
                self.acknowledged += 1
            except Unanswered as unanswered:
                if self._bot.running:
                    raise
                self.cut_off += unanswered.answer.id in self._sent
                return
            finally:
                self._progress.set()

    def audit(self):
        """Each acknowledged command is logged, and the purses show just what is logged.

        Returns how many took effect without their reply getting out.
        """
        select = "SELECT id, home, command FROM log WHERE id >= ?"
        rows = sql(self._bot.database, select, min(self._sent))
        logged = {id for id, _, _ in rows}
        assert not self._acknowledged - logged, "an acknowledged command was lost"
        assert not logged - self._sent, "the log has a command that nobody sent"
        self._applied.update((home, command) for _, home, command in rows)
        for venue in self._venues:
            given, added = (self._applied[venue.guild, c] for c in ("coins give", "coins add"))
            giver, taker = (Counter(venue.sheet(name)["purse"]) for name in ("Brakka", "Pip"))
            assert giver == Counter(cp=HOARD - given), "a change was half applied"
            assert taker == Counter(cp=given, gp=added), "a change was half applied"
        unanswered = len(logged - self._acknowledged)
        self._sent, self._acknowledged = set(), set()
        return unanswered

    async def crash(self):
        """The audit comes after the restart, so that it is the bot that recovers the file."""
        await self.interrupt(self._bot.kill)
        assert " ERROR " not in self._bot.log, self._bot.log
        await self._bot.start()
        return self.audit()
