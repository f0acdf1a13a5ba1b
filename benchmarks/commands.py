"""Every command, button and autocomplete, one at a time, in a usual campaign and a large one."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks import scenarios
from benchmarks.campaign import LARGE, USUAL, Campaign, build
from benchmarks.report import HEADS, at_most, beside, ms, table, times
from benchmarks.rig import Bot, baseline, done, flood, linkboy
from benchmarks.seeding import server
from benchmarks.steps import Scenario
from benchmarks.trial import Checkpoint, attempt, beside_a_roll
from tests.loopback import GUILD

ROUNDS = USUAL.characters - 1
TARGET = 10
SLACK = 1.5
"""How much slower than in proportion still counts as in proportion."""


async def run(folder: Path) -> None:
    guilds = GUILD, server(1)
    async with baseline(folder) as theirs, linkboy(folder, guilds=guilds) as ours:
        every = scenarios.covering(ours.discord.application.commands[None].values())
        usual, large = await build(ours, USUAL), await build(ours, LARGE, guilds[1])
        # Syncs are slower until a new database's write-ahead log has grown to its full size.
        await flood(theirs, theirs.roll, 1200)
        checkpoint, trials = Checkpoint(usual, large), defaultdict(list)
        for number in range(1 + ROUNDS):
            for campaign in usual, large:
                await campaign.warm_up()
            for scenario in every:
                for campaign in usual, large:
                    # A new player each round keeps the costly commands within their ration.
                    trial = await attempt(scenario, campaign.turn(number), theirs)
                    scenarios.require_tapped(trial.buttons)
                    if number:  # the first round warms up
                        trials[scenario, campaign.size].append(trial)
            checkpoint.restore()
        # One reads a single sheet, and the other reads them all.
        firsts = ("save roll", "Save vs"), ("party", "The party")
        cold = [await _cold(large, theirs, *first) for first in firsts]

    roll = median(trial.baseline for laps in trials.values() for trial in laps)
    seconds = {key: median(trial.seconds for trial in laps) for key, laps in trials.items()}
    bulk = {key: median(trial.bulk for trial in laps) for key, laps in trials.items()}
    _report([s for s in every if not scenarios.apart(s)], roll, seconds, bulk)
    apart = [
        [f"{scenario.name}, {name}", *beside(seconds[scenario, size], roll)]
        for name, size in (("large", LARGE), ("usual", USUAL))
        for scenario in sorted(every, key=lambda s, size=size: -seconds[s, size])
        if scenarios.apart(scenario)
    ]
    note = "Odds (with a warm worker), imports, exports, and a server that is not yet in memory."
    table("Timed apart", cold + apart, note)


async def _cold(campaign: Campaign, theirs: Bot, command: str, says: str) -> list[str]:
    laps = []
    for _ in range(ROUNDS):
        copy = await campaign.copy()
        answer, *lap = await beside_a_roll(lambda copy=copy: copy.slash(command), theirs)
        done(answer, says)
        laps.append(lap)
    name = f"`/{command}` as the first command in a large campaign"
    return [name, *beside(*map(median, zip(*laps, strict=True)))]


def _report(every: list[Scenario], roll: float, seconds: dict, bulk: dict) -> None:
    rows = [
        [s.name, ms(seconds[s, USUAL]), ms(roll), *at_most(seconds[s, USUAL] / roll, TARGET)]
        for s in sorted(every, key=lambda s: -seconds[s, USUAL])
    ]
    note = f"{USUAL}. Medians of {ROUNDS}, against the baseline's one roll."
    table("One at a time, in a usual campaign", rows, note)

    rows = []
    for s in sorted(every, key=lambda s: -seconds[s, LARGE]):
        large, usual = seconds[s, LARGE], seconds[s, USUAL]
        allowed = SLACK * max(1, bulk[s, LARGE] / bulk[s, USUAL])
        rows.append(
            [s.name, ms(large), times(large / roll), ms(usual), *at_most(large / usual, allowed)]
        )
    note = (
        f"{LARGE}. The ratio is to the usual campaign. The target is {SLACK} times the growth "
        "in the bytes that the command shows, logs as changed, or erases."
    )
    heads = *HEADS[:2], "Baseline rolls", "Usual", *HEADS[3:]
    table("One at a time, at ten times the size", rows, note, heads)
